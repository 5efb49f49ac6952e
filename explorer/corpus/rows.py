"""A data set as a stream of rows, each with what it means."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from explorer.corpus import files
from explorer.corpus.columns import (
    Column,
    describe,
    describe_rows,
    header_note,
    holds_words,
    meaning_of,
    open_table,
)
from explorer.corpus.content import Content, Conversation, Tokenized, parts_of
from explorer.corpus.dataset import DataSet
from explorer.corpus.files import DataFile
from explorer.corpus.items import row_of, rows_in
from explorer.corpus.meaning import Filled, Meaning
from explorer.corpus.messages import Messages
from explorer.corpus.other_formats import markup_note
from explorer.corpus.packing import suffix_of
from explorer.corpus.readers.reader import Record, undecodable
from explorer.corpus.skips import Reason, Skip
from explorer.corpus.tables import Table
from explorer.corpus.text import UNDECODABLE, TextStream, read_text
from explorer.corpus.values import as_text, flatten, leads_to, value_at
from explorer.errors import ExplorerError, FileError
from explorer.progress import checkpoint
from explorer.translation import _, in_quotes, listed, ngettext

_DESCRIBED_ITEMS, _MOST_MET = 20, 1_000


class Row(NamedTuple):
    path: Path | None
    line: int  # Where it starts, or its number in a format without lines. Counted from 1.
    content: Content
    fields: dict[str, Any]  # The columns that the stream was asked for, nested as they are stored.

    @property
    def text(self) -> str | None:
        return self.content if isinstance(self.content, str) else None

    @property
    def messages(self) -> Messages | None:
        return self.content.messages if isinstance(self.content, Conversation) else None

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
        self._files = files.data_files(data)
        self._wanted: Sequence[str] = ()
        self._others = True
        self._sought = next(iter(data.fields), "text")  # the column to name until one has been used
        self._before = 0
        self._general: dict[str, None] = {}
        self._cautions: list[str] = []
        self._about_files: list[str] = []
        self._table: Table | None = None
        self.done, self.total = 0, sum(file.size for file in self._files)  # in bytes on disk
        self.rows = 0
        self.partial = False  # whether a file shrank while it was read
        self.takes_ids = False  # Unless its reader sets this, tokenized rows are refused.
        self._used: dict[str, dict[str, None]] = {}  # the columns, by their shape's note
        self._met: set[tuple[tuple[str, ...], tuple[str, ...]]] = set()  # shapes, with rows' keys
        self._wordy: dict[str, None] = {}  # columns that hold text
        self._first_items: list[dict[str, Any]] = []
        self._described: set[tuple[str, ...]] = set()
        self.skips: dict[Reason, Skip] = {}

    @classmethod
    def of(cls, items: Iterable[Any], fields: Sequence[str] = ()) -> Self:
        """From texts, rows, lists of messages or a table that are in memory."""
        return cls(DataSet((), tuple(fields), items=items))

    def choose_columns(self, names: Sequence[str] = (), others: bool = False) -> None:
        """Says which columns each row's `fields` must hold. Until then they hold all.

        Without the `others`, a row is no larger than its content, and Parquet is read sooner.
        """
        self._wanted, self._others = names, others

    @property
    def used(self) -> list[str]:
        """The columns that were read."""
        return list(dict.fromkeys(chain.from_iterable(self._used.values())))

    @property
    def skipped(self) -> int:
        return sum(skip.count for skip in self.skips.values())

    def __iter__(self) -> Iterator[Row]:
        yield from self._from_items()
        for file in self._files:
            before = self.rows
            try:
                yield from self._from_file(file)
            except FileError as error:
                if file.in_folder and self.rows == before and len(self._files) > 1:
                    self._cautions.append(f"{files.skipped(file.path, error.cause)} {error.remedy}")
                elif not file.has_shrunk():
                    raise
            if file.has_shrunk():
                self.partial = True
                self._cautions.insert(0, files.shrank(file.path))
            self.done = self._before = self._before + file.size
        if not self.rows:
            raise ExplorerError(" ".join([_("There are no rows with text."), *self.notes()]))

    def notes(self) -> list[str]:
        """What was read, guessed and skipped so far."""
        current = files.about(self._table.path, self._table.notes) if self._table else []
        return [
            *self.column_notes(),
            *self.left_out_notes(),
            *self._general,
            *self.cautions(),
            *files.first_notes(self._about_files + current),
        ]

    def column_notes(self) -> list[str]:
        """Names the shapes of the rows, and the columns that were read."""
        notes = []
        for note, names in self._used.items():
            usual = ngettext(
                "The text is that of the column {names}.",
                "The text is that of the columns {names}.",
                len(names),
            )
            notes.append((_(note) if note else usual).format(names=_quoted(names)))
        return notes

    def left_out_notes(self) -> list[str]:
        """Names the columns that hold text and were not read."""
        columns = {name: None for row in self._first_items for name, _value in flatten(row)}
        read = [*self.used, *self._wanted]
        names = [
            name
            for name in self._wordy | _with_words(describe_rows(list(columns), self._first_items))
            if not any(leads_to(name, each) or leads_to(each, name) for each in read)
        ]
        note = ngettext(
            "The column {names} is left out. --field chooses the columns to read.",
            "The columns {names} are left out. --field chooses the columns to read.",
            len(names),
        )
        return [note.format(names=_quoted(names))] if names and self._used else []

    def cautions(self) -> list[str]:
        """Which rows and files were left out, and what was read that is not text."""
        total, field = self.rows + self.skipped, next(iter(self.used), self._sought)
        skips = [skip.sentence(reason, total, field) for reason, skip in self.skips.items()]
        return skips + files.first_notes(self._cautions)

    def from_table(self, file: DataFile, table: Table, strict: bool = False) -> Iterator[Row]:
        """A table's rows. If it is `strict`, a broken one is refused."""
        meaning = meaning_of(table)
        self._sought = meaning.fields[0]
        if table.columns not in self._described and set(table.columns) - set(meaning.fields):
            self._described.add(table.columns)
            with suppress(FileError):  # A column that is not read may be damaged.
                self._wordy |= _with_words(describe(table))
        table.reader.choose_columns([*meaning.columns, *self._wanted], self._others)
        records = table.unbroken_records() if strict else table.reader.records()
        yield from self._from_records(file.path, records, meaning, file.partition())

    def _from_records(
        self,
        path: Path | None,
        records: Iterable[Record],
        meaning: Meaning,
        partition: dict[str, str],
    ) -> Iterator[Row]:
        for line, record in records:
            if isinstance(record, FileError):
                self._skip("broken", path, line, record.cause)
                continue
            for found in meaning.of(record):
                if isinstance(found, Filled):
                    if not isinstance(found.content, str):
                        self._refuse_ids(found.content)
                    self._note_columns(found, record)
                    self.rows += 1
                    yield Row(path, line, found.content, self._fields(record, partition))
                elif found.reason == "missing" and "missing" not in self.skips:
                    columns = [name for name, _value in flatten(record)]
                    self._skip("missing", path, line, listed(columns))
                else:
                    self._skip(found.reason, path, line)

    def _refuse_ids(self, content: Content) -> None:
        if not self.takes_ids and Tokenized in map(type, parts_of(content)):
            raise ExplorerError(
                _(
                    "The rows hold ids, which only stats and check can read. "
                    "Choose a column with text (--field)."
                )
            )

    def _note_columns(self, found: Filled, record: dict[str, Any]) -> None:
        """Only the first row with these keys is looked at."""
        if (key := (found.shape.needs, tuple(record))) not in self._met:
            if len(self._met) < _MOST_MET:
                self._met.add(key)
            self._used.setdefault(found.shape.note, {}).update(dict.fromkeys(found.columns(record)))

    def _fields(self, record: dict[str, Any], partition: dict[str, str]) -> dict[str, Any]:
        if partition:
            record = partition | record
        return record if self._others else {name: value_at(record, name) for name in self._wanted}

    def _from_items(self) -> Iterator[Row]:
        meaning = Meaning.of_fields(self.data.fields) if self.data.fields else Meaning()
        for number, item in enumerate(rows_in(self.data.items) or self.data.items, 1):
            if isinstance(item, str):
                yield from self._from_texts(None, [(number, item)], {})
            else:
                row = row_of(item, number, meaning, self._wanted)
                if number <= _DESCRIBED_ITEMS:
                    self._first_items.append(row)
                yield from self._from_records(None, [(number, row)], meaning, {})

    def _from_file(self, file: DataFile) -> Iterator[Row]:
        if table := open_table(file, self.data, self._advance):
            self._table = table
            try:
                yield from self.from_table(file, table)
            finally:
                self._table = None
            self._about_files += files.about(file.path, [header_note(table), *table.notes])
            return
        is_document = file.in_folder and suffix_of(file.path) != ".log"
        if self.data.text_rows == "files" or (self.data.text_rows == "auto" and is_document):
            texts = self._whole_text(file.path)
        else:
            texts = self._lines(file.path)
        yield from self._from_texts(file.path, texts, file.partition())
        if (note := markup_note(file.path)) and note not in self._cautions:
            self._cautions.append(note)

    def _whole_text(self, path: Path) -> Iterator[tuple[int, str]]:
        file = read_text(path, self.data.encoding, lenient=True, on_read=self._advance)
        self._general[_("Each text file is one row.")] = None
        self._about_files += files.about(path, [file.note])
        self._cautions += files.about(path, [file.loss])
        yield 1, file.text

    def _lines(self, path: Path) -> Iterator[tuple[int, str]]:
        stream = TextStream(path, self.data.encoding, lenient=True, on_read=self._advance)
        lines = stream.lines()
        first = list(islice(lines, 1))  # settles the encoding, and so the note
        self._general[_("Each line of a text file is a row.")] = None
        self._about_files += files.about(path, [stream.note])
        for number, line in enumerate(chain(first, lines), 1):
            if UNDECODABLE in line:
                self._skip("broken", path, number, undecodable(stream, number).cause)
            else:
                yield number, line.rstrip("\r\n")

    def _from_texts(
        self, path: Path | None, texts: Iterable[tuple[int, str]], fields: dict[str, Any]
    ) -> Iterator[Row]:
        for line, text in texts:
            if text:
                self.rows += 1
                yield Row(path, line, text, fields)
            else:
                self._skip("empty", path, line)

    def _advance(self, done: int, _size: int) -> None:
        self.done = max(self.done, self._before + done)
        checkpoint()

    def _skip(self, reason: Reason, path: Path | None, line: int, detail: str = "") -> None:
        self.skips.setdefault(reason, Skip(0, path, line, detail)).count += 1


def _with_words(columns: Iterable[Column]) -> dict[str, None]:
    return {column.name: None for column in columns if holds_words(column)}


def _quoted(names: Iterable[str]) -> str:
    return listed([in_quotes(name) for name in names])
