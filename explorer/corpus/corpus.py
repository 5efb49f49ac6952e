"""A corpus: typed texts, files and folders, read as a stream of documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Self

from explorer.corpus.columns import default_fields, header_note, json_table, text_fields
from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.corpus.files import about, files_in, skipped
from explorer.corpus.frequencies import read_frequencies
from explorer.corpus.reader import Record
from explorer.corpus.rows import RowStream
from explorer.corpus.tables import Table, is_binary, is_table, suffix_of
from explorer.corpus.text import TextStream, read_text
from explorer.corpus.values import contents
from explorer.errors import FileError
from explorer.progress import report, watching
from explorer.translation import _


@dataclass(frozen=True, slots=True)
class Document:
    """One text of a corpus, and where it came from."""

    parts: Iterable[str]
    """The text, cut anywhere. A text file's parts are streamed, and can be read only once."""
    path: Path | None = None
    line: int = 1
    fields: Mapping[str, str] = field(default_factory=dict)
    """A table's whole row, by column. A nested field is named like "translation.en"."""
    weight: int = 1
    """How often the text occurs, according to a word-frequency table."""

    @property
    def text(self) -> str:
        return "".join(self.parts)


@dataclass(frozen=True)
class Corpus:
    """Says what to read. Nothing is opened until its documents are asked for.

    Each way of reading appends to `notes` what it guessed or skipped, for the user to be told.

    >>> [document.text for document in Corpus("typed", ("one", "two")).documents(notes=[])]
    ['one', 'two']
    """

    name: str
    texts: tuple[str, ...] = ()
    data: DataSet = NO_DATA
    frequencies: bool = False
    """Whether the files list words with their counts."""

    @classmethod
    def of(cls, data: DataSet, frequencies: bool = False) -> Self:
        """The files of a data set, named after the first."""
        return cls(name_of(data.paths), data=data, frequencies=frequencies)

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.data.paths

    def documents(self, notes: list[str]) -> Iterator[Document]:
        """A document for each typed text, each text file and each row of a table."""
        for text in self.texts:
            yield Document((text,))
        for path in self.paths:
            if path.is_dir():
                yield from self._folder(path, notes)
            else:
                yield from self._file(path, notes, as_table=bool(self.data.field))

    def whole_files(self, notes: list[str]) -> Iterator[Document]:
        """Reads every file as one text in memory, and skips those that are empty or unreadable."""
        paths = list(self.files())
        for number, path in enumerate(paths):
            report(_("Reading {name}").format(name=self.name), number, len(paths))
            try:
                with watching(lambda progress: None):  # progress is counted in files
                    file = read_text(path, self.data.encoding)
            except FileError as error:
                notes.append(skipped(path, error.cause))
                continue
            if file.text.strip():
                notes += about(path, [file.note if file.guessed else None])
                yield Document((file.text,), path)
            else:
                notes.append(skipped(path, _("it is empty")))

    def files(self) -> Iterator[Path]:
        """A folder's files come in order of name, at any depth, without linked folders."""
        for path in self.paths:
            yield from files_in(path, self.data.left_out) if path.is_dir() else [path]

    def _folder(self, folder: Path, notes: list[str]) -> Iterator[Document]:
        has_text = False
        for path in files_in(folder, self.data.left_out):
            try:
                if not is_binary(path):
                    next(TextStream(path, self.data.encoding).chunks())
            except FileError as error:
                notes.append(skipped(path, error.cause))
            else:
                has_text = True
                yield from self._file(path, notes)
        if not has_text:
            raise FileError(folder, _("it holds no text files"), _("Choose another folder."))

    def _file(self, path: Path, notes: list[str], as_table: bool = False) -> Iterator[Document]:
        if self.frequencies:
            found: list[str] = []
            for line, word, count in read_frequencies(path, self.data, found):
                yield Document((word,), path, line, weight=count)
            notes += about(path, found)
        elif table := self._table(path, as_table, notes):
            yield from self._table_documents(table, notes)
        else:
            stream = TextStream(path, self.data.encoding)
            chunks = stream.chunks()
            first = next(chunks)  # settles the encoding, and so the note
            notes += about(path, [stream.note])
            yield Document(chain([first], chunks), path)

    def _table(self, path: Path, as_table: bool, notes: list[str]) -> Table | None:
        if as_table or suffix_of(path) != ".json":
            return Table(path, self.data) if as_table or is_table(path) else None
        table = json_table(path, self.data)
        if table and not (self.data.field in table.columns or default_fields(table.columns)):
            note = _("It is read as plain text, with its JSON syntax. Choose a field (--field).")
            notes += about(path, [note])
            return None
        return table

    def _table_documents(self, table: Table, notes: list[str]) -> Iterator[Document]:
        stream = RowStream.of((), self.data.field)
        names = text_fields(table, self.data.field)
        for row in stream.from_records(table.path, _unbroken(table), names):
            for text in contents(row.messages) if row.messages else [row.text or ""]:
                yield Document((text,), table.path, row.line, row.cells())
        notes += about(table.path, [header_note(table), *table.notes])
        told = stream.skip_notes() if stream.used == ["text"] else stream.notes()
        notes += [note for note in told if note not in notes]


def name_of(paths: tuple[Path, ...]) -> str:
    """A name for the corpus of these files. It is stored, so it is not translated."""
    first = paths[0].resolve().name.removesuffix(".gz")
    first = Path(first).stem or "corpus"
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1} more"


def _unbroken(table: Table) -> Iterator[Record]:
    for line, record in table.reader.records():
        if isinstance(record, FileError):
            raise record
        yield line, record
