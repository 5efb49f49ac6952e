"""Finds the files in a folder, and words the notes about them."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from explorer.errors import FileError
from explorer.translation import _, ngettext

_ABOUT_A_DATA_SET = {"dataset_info.json", "state.json", "dataset_dict.json", "README.md"}


def entries_of(folder: Path) -> list[Path]:
    """What is in the folder and not hidden, in order of name."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        cause = _("it cannot be listed ({reason})").format(reason=error.strerror)
        raise FileError(folder, cause, _("Check its permissions.")) from error


def files_in(folder: Path, left_out: Container[Path]) -> list[Path]:
    """In order of name, at any depth, without linked folders.

    What describes a saved data set, and the caches that `datasets` leaves, are not its data.
    """
    paths = [path for path in _walk(folder) if path not in left_out]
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


def first_notes(notes: list[str], most: int = 5) -> list[str]:
    """The first notes, and a count of the rest. A large folder can give thousands."""
    if (rest := len(notes) - most) <= 0:
        return notes
    more = ngettext(
        "There is {count:,} more such note.", "There are {count:,} more such notes.", rest
    )
    return [*notes[:most], more.format(count=rest)]


def listed(items: list[str], most: int = 8) -> str:
    first = ", ".join(items[:most])
    if len(items) <= most:
        return first
    return _("{first} and {count:,} more").format(first=first, count=len(items) - most)


def _walk(folder: Path) -> Iterator[Path]:
    for path in entries_of(folder):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(path)
