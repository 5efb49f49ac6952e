"""What to train on: typed texts, files and folders."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from explorer.corpus.frequencies import read_frequencies
from explorer.corpus.tables import Table, is_table
from explorer.corpus.text import TextStream
from explorer.errors import FileError
from explorer.training.counting import Tally

_MOST_NOTES = 5


@dataclass(frozen=True)
class Corpus:
    """Each text and each file is one document. In a table, each cell of the column is one."""

    name: str
    texts: tuple[str, ...] = ()
    paths: tuple[Path, ...] = ()
    column: str | None = None
    """The column of CSV files, or the field of JSON Lines."""
    frequencies: bool = False
    """Whether the files list words with their counts."""
    encoding: str | None = None

    def feed(self, tally: Tally) -> list[str]:
        """Stream the corpus into the tally. Returns what the user should be told about it."""
        for text in self.texts:
            tally.add_document([text])
        notes: list[str] = []
        for path in self.paths:
            if path.is_dir():
                notes += self._feed_folder(path, tally)
            else:
                notes += self._feed_file(path, tally)
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES:,} more such notes."]
        return notes

    def files(self) -> Iterator[Path]:
        for path in self.paths:
            yield from _files_in(path) if path.is_dir() else [path]

    def _feed_folder(self, folder: Path, tally: Tally) -> list[str]:
        notes, read = [], 0
        for path in _files_in(folder):
            try:
                next(TextStream(path, self.encoding).chunks(), "")
            except FileError as error:
                notes.append(f"Skipped {path.name}: {error.cause}.")
            else:
                notes += self._feed_file(path, tally, in_folder=True)
                read += 1
        if not read:
            raise FileError(folder, "it holds no text files", "Choose another folder.")
        return notes

    def _feed_file(self, path: Path, tally: Tally, in_folder: bool = False) -> list[str]:
        notes: list[str] = []
        if self.frequencies:
            tally.add_counted(read_frequencies(path, self.column, self.encoding, notes))
        elif is_table(path) or (self.column and not in_folder):
            table = Table(path, self.encoding)
            for cell in table.column(self.column or _text_column(table)):
                tally.add_document([cell])
            notes = table.notes
        else:
            stream = TextStream(path, self.encoding)
            tally.add_document(stream.chunks())
            notes = [stream.note] if stream.note else []
        return [f"{path.name}: {note}" for note in notes]


def name_of(paths: tuple[Path, ...]) -> str:
    first = paths[0].resolve().name.removesuffix(".gz")
    first = Path(first).stem or "corpus"
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1} more"


def _text_column(table: Table) -> str:
    for name in table.columns:
        if name.casefold() == "text" or len(table.columns) == 1:
            return name
    raise FileError(
        table.path,
        "it is a table, and no column is called “text”",
        f"Choose the column to train on (--field), one of: {', '.join(table.columns)}. "
        "If it lists words with their counts, say so (--frequencies).",
    )


def _files_in(folder: Path) -> Iterator[Path]:
    """In order of name, at any depth, without hidden files and linked folders."""
    try:
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        cause = f"it cannot be listed ({error.strerror})"
        raise FileError(folder, cause, "Check its permissions.") from error
    for path in entries:
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
