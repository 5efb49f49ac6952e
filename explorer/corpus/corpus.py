"""A corpus: typed texts, files and folders, read as a stream of documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, TypeVar

from explorer.corpus.columns import has_fields, header_note, json_table, open_table
from explorer.corpus.content import texts_in
from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.corpus.files import (
    DataFile,
    about,
    data_files,
    files_in,
    first_notes,
    shrank,
    skipped,
)
from explorer.corpus.frequencies import read_frequencies
from explorer.corpus.other_formats import markup_note
from explorer.corpus.packing import suffix_of, unpacked_name
from explorer.corpus.rows import RowStream
from explorer.corpus.tables import Table, is_binary
from explorer.corpus.text import TextStream, read_text
from explorer.errors import FileError
from explorer.progress import report, watching
from explorer.translation import _

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Document:
    """One text of a corpus, and where it came from."""

    parts: Iterable[str]
    """The text, cut anywhere. A text file's parts are streamed, and can be read only once."""
    path: Path | None = None
    line: int = 1
    is_row: bool = False
    """Whether it comes from a row of a table."""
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
            files = data_files(replace(self.data, paths=(path,)))
            unread = 0
            for file in files:
                try:
                    documents = self._open(file, notes)
                except FileError as error:
                    if not file.in_folder:
                        raise
                    notes.append(skipped(file.path, error.cause))
                    unread += 1
                else:
                    yield from _while_it_lasts(file, documents, notes)
            if unread == len(files):
                remedy = " ".join([*first_notes(notes), _("Choose another folder.")])
                raise FileError(path, _("it holds no text files"), remedy)

    def whole_files(self, notes: list[str]) -> Iterator[Document]:
        """Reads every file as one text in memory, and skips those that are empty or unreadable."""
        paths = list(self.files())
        for number, path in enumerate(paths):
            report(_("Reading {name}").format(name=self.name), number, len(paths))
            try:
                with watching(lambda progress: None):  # progress is counted in files
                    file = read_text(path, self.data.encoding, lenient=True)
            except FileError as error:
                notes.append(skipped(path, error.cause))
                continue
            if file.text.strip():
                notes += about(path, [file.note if file.guessed else None, file.loss])
                yield Document((file.text,), path)
            else:
                notes.append(skipped(path, _("it is empty")))

    def files(self) -> Iterator[Path]:
        """A folder's files come in order of name, at any depth, without linked folders."""
        for path in self.paths:
            yield from files_in(path, self.data.left_out) if path.is_dir() else [path]

    def _open(self, file: DataFile, notes: list[str]) -> Iterator[Document]:
        """Raises at once if the file is neither text nor a table."""
        if self.frequencies:
            if file.in_folder and not is_binary(file.path):
                next(TextStream(file.path, self.data.encoding, lenient=True).chunks())
            return self._words(file.path, notes)
        if table := self._table(file, notes):
            return self._rows(file, table, notes)
        stream = TextStream(file.path, self.data.encoding, lenient=True)
        chunks = stream.sound_chunks()
        first = next(chunks)  # settles the encoding, and so the note
        notes += about(file.path, [stream.note])
        if (note := markup_note(file.path)) and note not in notes:
            notes.append(note)

        def parts() -> Iterator[str]:
            yield first
            yield from _while_it_lasts(file, chunks, notes)
            notes.extend(about(file.path, [stream.loss]))

        return iter([Document(parts(), file.path)])

    def _table(self, file: DataFile, notes: list[str]) -> Table | None:
        """A .json file without the column is a text here, such as a program's settings."""
        if suffix_of(file.path) != ".json" or (self.data.fields and not file.in_folder):
            return open_table(file, self.data)
        table = json_table(file.path, self.data)
        if table and not (has_fields(table) or len(table.columns) == 1):
            note = _("It is read as plain text, with its JSON syntax. Choose a field (--field).")
            notes += about(file.path, [note])
            return None
        return table

    def _words(self, path: Path, notes: list[str]) -> Iterator[Document]:
        found: list[str] = []
        for line, word, count in read_frequencies(path, self.data, found):
            yield Document((word,), path, line, weight=count)
        notes += about(path, found)

    def _rows(self, file: DataFile, table: Table, notes: list[str]) -> Iterator[Document]:
        stream = RowStream.of((), self.data.fields)
        stream.choose_columns()
        for row in stream.from_table(file, table, strict=True):
            for text in texts_in(row.content):
                yield Document((text,), file.path, row.line, is_row=True)
        notes += about(file.path, [header_note(table), *table.notes])
        told = [] if stream.used == ["text"] else stream.column_notes()
        told += stream.left_out_notes()
        notes += [note for note in told + stream.cautions() if note not in notes]


def name_of(paths: tuple[Path, ...]) -> str:
    """A name for the corpus of these files. It is stored, so it is not translated."""
    first = unpacked_name(paths[0].resolve()).stem or "corpus"
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1} more"


def _while_it_lasts(file: DataFile, items: Iterator[T], notes: list[str]) -> Iterator[T]:
    """What is read from the file. If that shrinks meanwhile, a note takes the place of an error."""
    try:
        yield from items
    except FileError:
        if not file.has_shrunk():
            raise
    if file.has_shrunk() and shrank(file.path) not in notes:
        notes.insert(0, shrank(file.path))
