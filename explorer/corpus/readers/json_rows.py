"""Reads JSON Lines, and JSON arrays of any size."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from explorer.corpus.packing import suffix_of
from explorer.corpus.readers.layout import is_blank
from explorer.corpus.readers.pandas_json import pandas_rows
from explorer.corpus.readers.reader import HEAD_CHARACTERS, Reader, Record, TableFile, undecodable
from explorer.corpus.text import MAX_TEXT_BYTES, UNDECODABLE
from explorer.corpus.values import flatten, well_formed
from explorer.errors import FileError
from explorer.translation import _

_DECODER = json.JSONDecoder(strict=False)
_HALF_A_PAIR = re.compile(
    r"\\u[dD](?:[89abAB]..(?!\\u[dD][c-fC-F])|[c-fC-F](?<![^\\]\\u[dD][89abAB]..\\u[dD].))"
)
_PREAMBLE = re.compile(r"\s*(?:(?:```|//|#)[^\r\n]*+\s*)*+")  # a Markdown fence, or comments
_BETWEEN = re.compile(r"[\s,]*(```\s*)?")
_WRAPPER = re.compile(
    r'\{(?:\s*"[^"]*"\s*:\s*(?:"[^"]*"|[\w.+-]+|\{[^{}]*\})\s*,)*'
    r'\s*"(data|rows|records|items|examples|results|train)"\s*:\s*(?=\[)'
)
_FIRST_ROWS = 2000


def is_json(start: str) -> bool:
    """Whether a text begins like JSON rows, whatever its file is called."""
    return re.match(_PREAMBLE.pattern + r'(\[\s*)*\{\s*["}]', start) is not None


class JsonReader(Reader):
    """A row is an object. A string is the column "text", and a list the column "messages".

    The rows are on a line each, in an array, in an array such as {"data": [...]}, or are
    indented objects one after another. Or the file is one object, as pandas writes a table.
    """

    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        self._stream = file.text()
        head = "".join(self.head(self._stream, self._stream.chunks()))
        self._start = _end_of(_PREAMBLE, head, 0)
        first, line_end, rest = head[self._start :].replace("\r", "\n").partition("\n")
        if not first:
            raise file.empty()
        is_whole = _row(_parsed(first)) is not None
        has_more = not is_blank([rest.strip()])
        # The head may end inside a huge first row, whose own list is not the file's rows.
        is_cut = not line_end and len(head) > HEAD_CHARACTERS and suffix_of(file.path) != ".json"
        wrapper = None if (is_whole and has_more) or is_cut else _WRAPPER.match(head, self._start)
        if wrapper:
            self._start = wrapper.end()
            self.notes["wrapper"] = _("The rows are those of “{name}”.").format(name=wrapper[1])
        self._is_array = head[self._start] == "[" and not (is_whole and has_more)
        self._is_wrapped = wrapper is not None
        self._by_line = not self._is_array and not re.fullmatch(r"\{\s*|.*,\s*", first[-200:])
        self._pandas_rows: list[dict[str, Any]] | None = None
        if not self._is_array and not (is_whole and has_more):
            self._pandas_rows = self._only_object_as_rows()
        self.columns = self._column_names()

    def records(self) -> Iterator[Record]:
        if self._pandas_rows:
            return enumerate(self._pandas_rows, 1)
        return self._lines(self._stream.lines()) if self._by_line else self._values()

    def _only_object_as_rows(self) -> list[dict[str, Any]] | None:
        records = self.records()
        _line, first = next(records, (1, None))
        rows = pandas_rows(first, self.file.data.fields) if isinstance(first, dict) else None
        if not rows or next(records, None):
            return None
        self.notes["pandas"] = _("It is read as a table that pandas saved.")
        return rows

    def _column_names(self) -> tuple[str, ...]:
        names: dict[str, None] = {}
        broken = None
        for _line, row in islice(self.records(), _FIRST_ROWS):
            if isinstance(row, FileError):
                broken = broken or row
            else:
                names |= {name: None for name, _value in flatten(row)}
            if self._stream.position > 4 << 20 and names and not self._pandas_rows:
                break
        if not names:
            raise broken or self.file.empty()
        return tuple(names)

    def _lines(self, lines: Iterable[str]) -> Iterator[Record]:
        for number, line in enumerate(lines, 1):
            value = _parsed(line)
            if value is not None or not _PREAMBLE.fullmatch(line):
                yield self._record(number, value, line)

    def _values(self) -> Iterator[Record]:
        chunks = self._stream.chunks()
        text = ""
        while len(text) <= self._start:
            text += next(chunks, " ")
        at = self._start + self._is_array
        line, counted = 1, 0
        is_open = self._is_array
        while True:
            at = _end_of(_BETWEEN, text, at)
            line, counted = line + text.count("\n", counted, at), at
            if self._is_array and text.startswith("]" if is_open else "[", at):
                if self._is_wrapped:
                    return
                at, is_open = at + 1, not is_open
                continue
            try:
                value, end = _DECODER.raw_decode(text, at)
            except (ValueError, RecursionError):
                # The row may only be cut by the chunk's end. Doubling keeps a long one linear.
                text, at, counted, before = text[at:], 0, 0, len(text) - at
                while len(text) <= 2 * before and (chunk := next(chunks, None)) is not None:
                    text += chunk
                if not text and not is_open:
                    return
                if len(text) == before or before > MAX_TEXT_BYTES:
                    cause = _("the JSON is broken or cut off in the row at line {line}")
                    remedy = _("Mend that row, or copy the file again.")
                    raise FileError(self.file.path, cause.format(line=line), remedy) from None
            else:
                yield self._record(line, value, text[at:end])
                at = end

    def _record(self, line: int, value: Any, written: str) -> Record:
        if UNDECODABLE in written:
            return line, undecodable(self._stream, line)
        row = value if type(value) is dict else _row(value)
        if row is None:
            cause = _("line {line} is not a JSON object").format(line=line)
            return line, FileError(self.file.path, cause, _("Mend or remove that line."))
        if _HALF_A_PAIR.search(written) and (mended := well_formed(row)) != row:
            note = _("Line {line} holds half of a surrogate pair, which is read as U+FFFD.")
            self.notes.setdefault("surrogate", note.format(line=line))
            row = mended
        return line, row


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _parsed(line: str) -> Any:
    try:
        return _DECODER.decode(line)
    except (ValueError, RecursionError):
        return None


def _row(value: Any) -> dict[str, Any] | None:
    if isinstance(value, str):
        return {"text": value}
    if isinstance(value, list):
        return {"messages": value}
    return value if isinstance(value, dict) else None
