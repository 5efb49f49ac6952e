"""Expands * and ? in the names of input files, which the shells of Windows leave to the program."""

import argparse
import glob
import os
from pathlib import Path

from explorer.errors import FileError
from explorer.translation import _

_SINGLE_INPUTS = ("file", "path")


def expand(args: argparse.Namespace) -> None:
    """Replaces each pattern in a list of paths, or in one of `_SINGLE_INPUTS`, by its matches."""
    for key, value in vars(args).items():
        if isinstance(value, list) and value and isinstance(value[0], Path):
            setattr(args, key, [path for named in value for path in _matches(named)])
        elif key in _SINGLE_INPUTS and value and _is_pattern(value):
            first, *others = _matches(Path(value))
            if others:
                cause = _("it matches several files, and only one can be read")
                raise FileError(value, cause, _("Name one of them."))
            setattr(args, key, type(value)(first))


def _is_pattern(named: Path | str) -> bool:
    return any(sign in str(named) for sign in "*?") and not os.path.lexists(named)


def _matches(named: Path) -> list[Path]:
    """In order of name, without hidden files and those in a folder that matches too."""
    if not _is_pattern(named):
        return [named]
    from explorer.corpus.files import is_hidden

    pattern = str(named).replace("[", "[[]")  # Brackets are common in names, and stay as they are.
    found = set(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207 (it may be absolute)
    kept = [path for path in found if not is_hidden(path) and found.isdisjoint(path.parents)]
    if not kept:
        raise FileError(named, _("no file matches it"), _("Check the folder and the spelling."))
    return sorted(kept, key=lambda path: path.parts)
