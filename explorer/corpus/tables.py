"""CSV, TSV and JSON Lines, told apart by content and read a row at a time."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from explorer.corpus.layout import find_layout, is_blank
from explorer.corpus.text import TextStream
from explorer.errors import FileError

SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson")
_HEAD_CHARACTERS = 1 << 19
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_table(path: Path) -> bool:
    """Whether the file's name says that it is a table."""
    return path.name.lower().removesuffix(".gz").endswith(SUFFIXES)


@dataclass(frozen=True)
class Row:
    line: int  # Where it starts, counted from 1.
    cells: tuple[str, ...]  # One for each column, empty where the file has none.


class Table:
    """A table of text. Empty rows, and title rows above the header, are left out.

    Nested JSON fields are columns such as "translation.en". With `header=False` the first row
    of a CSV or TSV file is data, and the columns are called "1", "2" and so on.
    """

    def __init__(self, path: Path | str, encoding: str | None = None, header: bool = True) -> None:
        self.path = Path(path)
        self._stream = TextStream(path, encoding)
        self._notes: dict[str, str] = {}
        head = self._head()
        first = next((line.strip() for line in head if not is_blank([line.strip()])), None)
        if first is None:
            raise FileError(path, "it is empty", "Choose a table that has rows.")
        if re.match(r"\[\s*(\{|$)|\{$", first):
            raise FileError(path, "it is JSON, not JSON Lines", "Save it with an object a line.")
        self._header = header
        self._layout = None
        if re.match(r'\{\s*["}]', first) or ".jsonl" in self.path.suffixes:
            records = self._records(iter(head))
            self.columns = tuple({name: None for _, record in records for name in record})
        else:
            self._layout = find_layout(head, ".tsv" in self.path.name.lower())
            self.columns = self._column_names()
            if count := self._layout.title_lines:
                self._notes["title"] = f"The table starts at line {count + 1}."

    @property
    def notes(self) -> list[str]:
        """What the user should be told. Complete once the rows have been read."""
        return [note for note in (self._stream.note, *self._notes.values()) if note]

    def rows(self) -> Iterator[Row]:
        if self._layout is None:
            for line, record in self._records(self._stream.lines()):
                if late := record.keys() - self.columns:
                    note = f"The field “{min(late)}” first appears at line {line} and is left out."
                    self._notes.setdefault("late", note)
                yield Row(line, tuple(record.get(name, "") for name in self.columns))
            return
        width = len(self.columns)
        for line, cells in islice(self._separated(), self._header, None):
            if "".join(cells[width:]).strip():
                cause = f"line {line} has {len(cells)} cells, but the table has {width}"
                remedy = "Put quotation marks around any text that holds the separator."
                raise FileError(self.path, cause, remedy)
            if len(cells) < width:
                note = f"Line {line} has only {len(cells)} of {width} cells; the rest are empty."
                self._notes.setdefault("short", note)
            yield Row(line, tuple(islice(chain(cells, [""] * width), width)))

    def index(self, name: str) -> int:
        """The place of the named column. Case matters only between columns that differ by it."""
        for fold in (str, str.casefold):
            places = [i for i, column in enumerate(self.columns) if fold(column) == fold(name)]
            if len(places) == 1:
                return places[0]
            if places:
                raise FileError(self.path, f"several columns are called “{name}”", "Rename one.")
        remedy = f"Choose one of: {', '.join(self.columns)}."
        raise FileError(self.path, f"it has no column “{name}”", remedy)

    def _head(self) -> list[str]:
        lines, size = [], 0
        for line in self._stream.lines():
            lines.append(line)
            size += len(line)
            if size > _HEAD_CHARACTERS:
                break
        return lines

    def _column_names(self) -> tuple[str, ...]:
        rows = [cells for _, cells in islice(self._separated(), 200)]
        if not rows:
            raise FileError(self.path, "it is empty", "Choose a table that has rows.")
        names = [cell.strip() for cell in rows[0]]
        # Spreadsheets save columns that were once used and are now empty.
        while not "".join(cell for cells in rows for cell in cells[len(names) - 1 :]).strip():
            names.pop()
        return tuple(name if name and self._header else str(n) for n, name in enumerate(names, 1))

    def _separated(self) -> Iterator[tuple[int, list[str]]]:
        assert self._layout is not None
        skipped = self._layout.title_lines
        reader = self._layout.reader(islice(self._stream.lines(), skipped, None))
        line = skipped + 1
        try:
            for cells in reader:
                if not is_blank(cells):
                    yield line, cells
                line = skipped + reader.line_num + 1
        except csv.Error as error:
            cause = f"the row at line {line} has a quotation mark out of place"
            remedy = "Enclose the cell in quotation marks, and double those inside it."
            raise FileError(self.path, cause, remedy) from error

    def _records(self, lines: Iterator[str]) -> Iterator[tuple[int, dict[str, str]]]:
        for number, line in enumerate(lines, 1):
            if is_blank([line.strip()]):
                continue
            try:
                record = json.loads(line)
                fields = dict(_flatten(record)) if isinstance(record, dict) else None
            except (ValueError, RecursionError):
                fields = None
            if fields is None:
                cause = f"line {number} is not a JSON object"
                raise FileError(self.path, cause, "Mend or remove that line.")
            if "\\u" in line and any(map(_SURROGATE.search, fields.values())):
                note = f"Line {number} holds half of a surrogate pair, which is read as U+FFFD."
                self._notes.setdefault("surrogate", note)
                fields = {name: _SURROGATE.sub("\ufffd", text) for name, text in fields.items()}
            if fields:
                yield number, fields


def _flatten(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        elif isinstance(value, str | None):
            yield prefix + name, value or ""
        else:
            yield prefix + name, json.dumps(value, ensure_ascii=False)
