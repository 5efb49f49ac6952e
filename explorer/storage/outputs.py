"""Refuses an output before the work starts, if it cannot be written or would replace an input."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Raises if `path` cannot be written as a file, or is one of the files `inputs`."""
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path's methods, these never raise)
        raise FileError(path, _("it is a folder"), _("Name a file in it."))
    check_not_input(path, inputs)
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))  # noqa: PTH110
    if not os.access(nearest, os.W_OK) or not (nearest == path or nearest.is_dir()):
        raise FileError(path, _("it cannot be written"), _("Save it somewhere else."))
    if os.path.isfile(path):  # noqa: PTH113
        try:
            path.open("r+b").close()
        except PermissionError as error:
            raise held_open(path) from error


def held_open(path: Path) -> FileError:
    """The error for a file that cannot be replaced. On Windows, none that is open can be."""
    return FileError(
        path,
        _("it cannot be replaced, probably because another program has it open"),
        _("Close it there, or save under another name."),
    )


def check_not_input(path: Path, inputs: Iterable[Path]) -> None:
    if found := same_files(path, inputs):
        if found[0].absolute() == path.absolute():
            cause = _("it is part of the corpus, data or vocabulary in use")
        else:
            cause = _("it is {input}, which is part of the corpus, data or vocabulary in use")
        raise FileError(path, cause.format(input=found[0]), _("Save under another name."))


def same_files(path: Path, files: Iterable[Path]) -> list[Path]:
    """Those of the files that `path` names too: by another spelling, or a symbolic or hard link."""
    target = Path(os.path.realpath(path))  # also through a folder that is yet to be made: new/../a
    if not os.path.isfile(target):  # noqa: PTH113
        return []
    identity, found = target.stat(), []
    for file in files:
        checkpoint()
        with suppress(OSError):
            if os.path.samestat(identity, file.stat()):
                found.append(file)
    return found
