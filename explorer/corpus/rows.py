"""A data set as a stream of rows, each with a text or with chat messages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from explorer.corpus import files
from explorer.corpus.columns import DEFAULT_FIELDS, header_note, json_table, text_fields
from explorer.corpus.dataset import DataSet
from explorer.corpus.reader import Record
from explorer.corpus.skips import Reason, Skip
from explorer.corpus.tables import Table, is_table, suffix_of
from explorer.corpus.text import TextStream, read_text, unreadable
from explorer.corpus.values import Messages, as_messages, as_text, flatten, value_at
from explorer.errors import ExplorerError, FileError
from explorer.progress import checkpoint
from explorer.translation import N_, _, ngettext

_BY_LINE = N_("Each line of a text file is a row.")
_BY_FILE = N_("Each text file is one row.")


class Row(NamedTuple):
    path: Path | None
    line: int  # Where it starts, or its number in a format without lines. Counted from 1.
    text: str | None
    messages: Messages | None  # In OpenAI's shape. A row has either these or a text.
    fields: dict[str, Any]  # The whole row, nested as it is stored.

    def cell(self, name: str) -> str:
        return as_text(value_at(self.fields, name))

    def cells(self) -> dict[str, str]:
        return {name: as_text(value) for name, value in flatten(self.fields)}


class RowStream:
    """The rows of files and folders, to be read once. Its counts are true at any moment.

    >>> stream = RowStream.of(["one", {"text": ""}, {"text": "two"}])
    >>> [row.text for row in stream], stream.skipped
    (['one', 'two'], 1)
    """

    def __init__(self, data: DataSet) -> None:
        self.data = data
        self._items: Iterable[Any] = ()
        self._files = [
            (file, file != path)
            for path in data.paths
            for file in (files.files_in(path, data.left_out) if path.is_dir() else [path])
        ]
        self._sizes = [_size(path) for path, _in_folder in self._files]
        self._before = 0
        self._general: dict[str, None] = {}
        self._about_files: list[str] = []
        self._table: Table | None = None
        self.done, self.total = 0, sum(self._sizes)  # in bytes on disk
        self.rows = 0
        self.used: list[str] = []
        self.skips: dict[Reason, Skip] = {}

    @classmethod
    def of(cls, items: Iterable[Any], field: str | None = None) -> Self:
        """From texts, rows or lists of messages that are in memory."""
        stream = cls(DataSet((), field))
        stream._items = items
        return stream

    @property
    def skipped(self) -> int:
        return sum(skip.count for skip in self.skips.values())

    def __iter__(self) -> Iterator[Row]:
        yield from self._from_items()
        for (path, in_folder), size in zip(self._files, self._sizes, strict=True):
            before = self.rows
            try:
                yield from self._from_file(path, in_folder)
            except FileError as error:
                if not in_folder or self.rows > before or len(self._files) == 1:
                    raise
                self._about_files.append(f"{files.skipped(path, error.cause)} {error.remedy}")
            self.done = self._before = self._before + size
        if not self.rows:
            raise ExplorerError(" ".join([_("There are no rows with text."), *self.notes()]))

    def notes(self) -> list[str]:
        """What was read, guessed and skipped so far."""
        used = ngettext(
            "The text is that of the column {names}.",
            "The text is that of the columns {names}.",
            len(self.used),
        ).format(names=", ".join(f"“{name}”" for name in self.used))
        current = files.about(self._table.path, self._table.notes) if self._table else []
        return [
            *([used] if self.used else []),
            *map(_, self._general),
            *self.skip_notes(),
            *files.first_notes(self._about_files + current),
        ]

    def skip_notes(self) -> list[str]:
        total, field = self.rows + self.skipped, self.data.field or next(iter(self.used), "text")
        return [skip.sentence(reason, total, field) for reason, skip in self.skips.items()]

    def from_records(
        self, path: Path | None, records: Iterable[Record], names: Sequence[str]
    ) -> Iterator[Row]:
        """The rows that have something in one of the named columns. The others are counted."""
        for line, record in records:
            if isinstance(record, FileError):
                self._skip("broken", path, line, record.cause)
                continue
            for name in names:
                value = value_at(record, name)
                if value is not None and value != "":
                    break
            else:
                self._skip_unfilled(path, line, record, names)
                continue
            if name not in self.used:
                self.used.append(name)
            if messages := as_messages(value):
                self.rows += 1
                yield Row(path, line, None, messages, record)
            elif isinstance(value, list | dict | bytes) or value != value:  # NaN is an empty cell
                self._skip("not-text" if value and value == value else "empty", path, line)
            else:
                self.rows += 1
                yield Row(path, line, as_text(value), None, record)

    def _from_items(self) -> Iterator[Row]:
        names = [self.data.field] if self.data.field else DEFAULT_FIELDS
        for number, item in enumerate(self._items, 1):
            if isinstance(item, str):
                yield from self._from_texts(None, [(number, item)])
            else:
                name = self.data.field or ("messages" if isinstance(item, list) else "text")
                row = dict(item) if isinstance(item, Mapping) else {name: item}
                # pandas keeps a list as a numpy array.
                row = {k: v.tolist() if hasattr(v, "tolist") else v for k, v in row.items()}
                yield from self.from_records(None, [(number, row)], names)

    def _from_file(self, path: Path, in_folder: bool) -> Iterator[Row]:
        if table := self._table_of(path, in_folder):
            names = text_fields(table, self.data.field)
            self._table = table
            yield from self.from_records(path, table.reader.records(), names)
            self._about_files += files.about(path, [header_note(table), *table.notes])
            self._table = None
            return
        is_document = in_folder and suffix_of(path) != ".log"
        if self.data.text_rows == "files" or (self.data.text_rows == "auto" and is_document):
            file = read_text(path, self.data.encoding, on_read=self._advance)
            self._general[_BY_FILE] = None
            self._about_files += files.about(path, [file.note])
            yield from self._from_texts(path, [(1, file.text)])
        else:
            stream = TextStream(path, self.data.encoding, on_read=self._advance)
            lines = (line.rstrip("\r\n") for line in stream.lines())
            first = list(islice(lines, 1))  # settles the encoding, and so the note
            self._general[_BY_LINE] = None
            self._about_files += files.about(path, [stream.note])
            yield from self._from_texts(path, enumerate(chain(first, lines), 1))

    def _table_of(self, path: Path, in_folder: bool) -> Table | None:
        if in_folder and suffix_of(path) == ".json":
            return json_table(path, self.data, self._advance)
        if is_table(path) or (self.data.field and not in_folder):
            return Table(path, self.data, self._advance)
        return None

    def _from_texts(self, path: Path | None, texts: Iterable[tuple[int, str]]) -> Iterator[Row]:
        for line, text in texts:
            if text:
                self.rows += 1
                yield Row(path, line, text, None, {})
            else:
                self._skip("empty", path, line)

    def _advance(self, done: int, _size: int) -> None:
        self.done = max(self.done, self._before + done)
        checkpoint()

    def _skip_unfilled(
        self, path: Path | None, line: int, record: dict[str, Any], names: Sequence[str]
    ) -> None:
        columns = [name for name, _value in flatten(record)]
        if not columns or {*map(str.casefold, names)} & {*map(str.casefold, columns)}:
            self._skip("empty", path, line)
        else:
            self._skip("missing", path, line, files.listed(columns))

    def _skip(self, reason: Reason, path: Path | None, line: int, detail: str = "") -> None:
        self.skips.setdefault(reason, Skip(0, path, line, detail)).count += 1


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise unreadable(path, error) from error
