"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from explorer.errors import FileError
from explorer.translation import _


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces the file in one step, making its folder if need be."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            try:
                _replace(path.resolve(), data)
            except FileNotFoundError:  # Another process has called delete_drafts.
                _replace(path.resolve(), data)
    except OSError as error:
        raise _unwritable(path, error) from error


def write_folder(folder: Path, files: Mapping[str, bytes], old: Sequence[Path]) -> Path | None:
    """Writes all the files or none. Returns the subfolder to which the `old` ones were moved.

    A new folder appears in one step. In one that exists, the files are complete before the first
    is moved in, and a failure undoes the moves.
    """
    exists = folder.is_dir()
    draft = (folder if exists else folder.parent) / f".{os.urandom(8).hex()}.part"
    aside = next(p for n in count(1) if not os.path.lexists(p := folder / f"replaced-{n}"))
    try:
        for name, data in files.items():
            _replace(draft / name, data)
        if old:
            aside.mkdir()
        new = [(p, folder / p.name) for p in draft.iterdir()] if exists else [(draft, folder)]
        _move_all([*((path, aside / path.name) for path in old), *new])
    except OSError as error:
        raise _unwritable(folder, error) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            aside.rmdir()  # only if it is empty
    return aside if old else None


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    with ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


def _unwritable(path: Path, error: OSError) -> FileError:
    return FileError(
        path,
        _("it cannot be written ({strerror})").format(strerror=error.strerror),
        _("Check that the disk has room and that you may write to the folder."),
    )


def delete_drafts(folder: Path) -> None:
    """Deletes what killed writes left in and below `folder`. A write under way starts again."""
    with suppress(OSError):
        for draft in folder.rglob(".*.part"):
            with suppress(OSError):
                draft.unlink()


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
