"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from explorer.errors import FileError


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
        raise FileError(
            path,
            f"it cannot be written ({error.strerror})",
            "Check that the disk has room and that you may write to the folder.",
        ) from error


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
