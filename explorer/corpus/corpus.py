"""A corpus: typed texts, files and folders, read as a stream of documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from explorer.corpus.frequencies import read_frequencies
from explorer.corpus.tables import Table, is_table
from explorer.corpus.text import TextStream, read_text
from explorer.errors import FileError
from explorer.progress import report, watching
from explorer.translation import _, ngettext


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
    paths: tuple[Path, ...] = ()
    column: str | None = None
    """The column of CSV files, or the field of JSON Lines."""
    frequencies: bool = False
    """Whether the files list words with their counts."""
    encoding: str | None = None

    def documents(self, notes: list[str]) -> Iterator[Document]:
        """A document for each typed text, each text file and each row of a table."""
        for text in self.texts:
            yield Document((text,))
        for path in self.paths:
            if path.is_dir():
                yield from self._folder(path, notes)
            else:
                yield from self._file(path, notes, as_table=bool(self.column))

    def rows(self, notes: list[str]) -> Iterator[Document]:
        """Reads every file as a table, with no column as the text: only `fields` are filled."""
        for path in self.files():
            table = Table(path, self.encoding)
            for name in table.columns:
                table.index(name)  # refuses a repeated name, which would hide a column
            yield from _rows(table, None, notes)

    def whole_files(self, notes: list[str]) -> Iterator[Document]:
        """Reads every file as one text in memory, and skips those that are empty or unreadable."""
        paths = list(self.files())
        for number, path in enumerate(paths):
            report(_("Reading {name}").format(name=self.name), number, len(paths))
            try:
                with watching(lambda progress: None):  # progress is counted in files
                    file = read_text(path, self.encoding)
            except FileError as error:
                notes.append(_skipped(path, error.cause))
                continue
            if file.text.strip():
                notes += _about(path, [file.note if file.guessed else None])
                yield Document((file.text,), path)
            else:
                notes.append(_skipped(path, _("it is empty")))

    def files(self) -> Iterator[Path]:
        """A folder's files come in order of name, at any depth, without linked folders."""
        for path in self.paths:
            yield from _files_in(path) if path.is_dir() else [path]

    def _folder(self, folder: Path, notes: list[str]) -> Iterator[Document]:
        has_text = False
        for path in _files_in(folder):
            try:
                next(TextStream(path, self.encoding).chunks())
            except FileError as error:
                notes.append(_skipped(path, error.cause))
            else:
                has_text = True
                yield from self._file(path, notes)
        if not has_text:
            raise FileError(folder, _("it holds no text files"), _("Choose another folder."))

    def _file(self, path: Path, notes: list[str], as_table: bool = False) -> Iterator[Document]:
        if self.frequencies:
            found: list[str] = []
            for line, word, count in read_frequencies(path, self.column, self.encoding, found):
                yield Document((word,), path, line, weight=count)
            notes += _about(path, found)
        elif as_table or is_table(path):
            table = Table(path, self.encoding)
            yield from _rows(table, table.index(self.column or _text_column(table)), notes)
        else:
            stream = TextStream(path, self.encoding)
            chunks = stream.chunks()
            first = next(chunks)  # settles the encoding, and so the note
            notes += _about(path, [stream.note])
            yield Document(chain([first], chunks), path)


def name_of(paths: tuple[Path, ...]) -> str:
    """A name for the corpus of these files."""
    first = paths[0].resolve().name.removesuffix(".gz")
    first = Path(first).stem or "corpus"
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1} more"


def first_notes(notes: list[str], most: int = 5) -> list[str]:
    """The first notes, and a count of the rest. A large folder can give thousands."""
    if (rest := len(notes) - most) <= 0:
        return notes
    more = ngettext(
        "There is {count:,} more such note.", "There are {count:,} more such notes.", rest
    )
    return [*notes[:most], more.format(count=rest)]


def entries_of(folder: Path) -> list[Path]:
    """What is in the folder and not hidden, in order of name."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        cause = _("it cannot be listed ({reason})").format(reason=error.strerror)
        raise FileError(folder, cause, _("Check its permissions.")) from error


def _files_in(folder: Path) -> Iterator[Path]:
    for path in entries_of(folder):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_in(path)


def _rows(table: Table, text_at: int | None, notes: list[str]) -> Iterator[Document]:
    for row in table.rows():
        parts = () if text_at is None else (row.cells[text_at],)
        yield Document(
            parts, table.path, row.line, dict(zip(table.columns, row.cells, strict=True))
        )
    notes += _about(table.path, table.notes)


def _text_column(table: Table) -> str:
    for name in table.columns:
        if name.casefold() == "text" or len(table.columns) == 1:
            return name
    remedy = _(
        "Choose the column to train on (--field), one of: {columns}. "
        "If it lists words with their counts, say so (--frequencies)."
    )
    cause = _("it is a table, and no column is called “text”")
    raise FileError(table.path, cause, remedy.format(columns=", ".join(table.columns)))


def _about(path: Path, notes: Iterable[str | None]) -> list[str]:
    return [f"{path.name}: {note}" for note in notes if note]


def _skipped(path: Path, cause: str) -> str:
    return _("Skipped {name}: {cause}.").format(name=path.name, cause=cause)
