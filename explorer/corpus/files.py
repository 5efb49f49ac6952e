"""Finds the files of a data set, and words the notes about them."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from explorer.corpus.dataset import DataSet
from explorer.corpus.text import unreadable
from explorer.errors import FileError
from explorer.translation import _, ngettext

_ABOUT_A_DATA_SET = {"dataset_info.json", "state.json", "dataset_dict.json", "README.md"}
_SPARK_MARKER = re.compile(r"_SUCCESS|_(common_)?metadata|_(started|committed)_\w+")
# What Windows, macOS and Office put into folders, and hide. ~$ begins the lock of an open document.
_HIDDEN = re.compile(
    r"(\.|~\$).*|desktop\.ini|(eh)?thumbs\.db|\$recycle\.bin|system volume information"
    r"|__macosx|icon\r",
    re.IGNORECASE | re.DOTALL,
)
_PARTITION = re.compile(r"([^=]+)=(.*)")


@dataclass(frozen=True)
class DataFile:
    path: Path
    in_folder: bool  # It was found there, and not named.
    size: int  # when it was found

    def has_shrunk(self) -> bool:
        try:
            return self.path.stat().st_size < self.size
        except OSError:
            return False  # A file that is deleted while it is open stays whole.

    def partition(self) -> dict[str, str]:
        """The columns that Spark, pandas and Hive keep in the names of folders.

        >>> DataFile(Path("logs/year=2024/lang=pt%20BR/0.parquet"), True, 0).partition()
        {'lang': 'pt BR', 'year': '2024'}
        """
        columns = {}
        for folder in self.path.parents:
            if not (match := _PARTITION.fullmatch(folder.name)):
                break
            is_null = match[2] == "__HIVE_DEFAULT_PARTITION__"
            columns[unquote(match[1])] = "" if is_null else unquote(match[2])
        return columns


def data_files(data: DataSet) -> list[DataFile]:
    """The files to read, in order."""
    found = []
    for named in data.paths:
        for path in files_in(named, data.left_out) if named.is_dir() else [named]:
            try:
                found.append(DataFile(path, in_folder=path != named, size=path.stat().st_size))
            except OSError as error:
                raise unreadable(path, error) from error
    return found


def is_hidden(path: Path) -> bool:
    """Goes by the name alone, so that a folder has the same files on every system."""
    return bool(_HIDDEN.fullmatch(path.name))


def entries_of(folder: Path) -> list[Path]:
    """What is in the folder and not hidden, in order of name."""
    try:
        shown = (path for path in folder.iterdir() if not is_hidden(path))
        return sorted(shown, key=lambda path: path.name)  # On Windows, paths sort without case.
    except OSError as error:
        cause = _("it cannot be listed ({reason})").format(reason=error.strerror)
        raise FileError(folder, cause, _("Check its permissions.")) from error


def files_in(folder: Path, left_out: Container[Path] = ()) -> list[Path]:
    """In order of name, at any depth, without linked folders.

    What describes a saved data set, and the caches that `datasets` leaves, are not its data.
    Nor are the markers that Spark leaves.
    """
    found = (path for path in _walk(folder) if path not in left_out)
    paths = [path for path in found if not _SPARK_MARKER.fullmatch(path.name)]
    if not any(path.suffix in (".arrow", ".parquet") for path in paths):
        return paths
    return [
        path
        for path in paths
        if path.name not in _ABOUT_A_DATA_SET and not path.match("cache-*.arrow")
    ]


def about(path: Path, notes: Iterable[str | None]) -> list[str]:
    return [f"{path.name}: {note}" for note in notes if note]


def skipped(path: Path, cause: str) -> str:
    return _("Skipped {name}: {cause}.").format(name=path.name, cause=cause)


def shrank(path: Path) -> str:
    note = _("{name} became shorter while it was read, so the figures are of a part of it.")
    return note.format(name=path.name)


def first_notes(notes: list[str], most: int = 5) -> list[str]:
    """The first notes, and a count of the rest. A large folder can give thousands."""
    if (rest := len(notes) - most) <= 0:
        return notes
    more = ngettext(
        "There is {count:,} more such note.", "There are {count:,} more such notes.", rest
    )
    return [*notes[:most], more.format(count=rest)]


def _walk(folder: Path) -> Iterator[Path]:
    for path in entries_of(folder):
        if path.is_file():
            yield path
        elif path.is_dir() and not _is_linked(path):
            yield from _walk(path)


def _is_linked(folder: Path) -> bool:
    """Unlike `is_symlink`, this also finds the junctions of Windows."""
    return folder.resolve() != folder.parent.resolve() / folder.name
