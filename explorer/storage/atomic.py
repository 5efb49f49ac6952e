"""The one way to write a file: it is whole or absent, whatever happens meanwhile.

The content goes to a hidden draft beside the file, which is renamed once it is complete. Where the
user names the file, `outputs.check_output` comes first.
"""

import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

from explorer.errors import FileError
from explorer.storage import signals
from explorer.storage.outputs import held_open
from explorer.translation import _

_KEPT = "replaced-{}"  # the subfolders that keep what was replaced, by number


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces the file in one step, making its folder if need be."""
    with _explained(path):
        try:
            _write(path, data)
        except FileNotFoundError:  # Another process has called delete_drafts.
            _write(path, data)


@contextmanager
def writing(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that writes the next part. The file appears if the block ends well."""
    with ExitStack() as finish:
        with _explained(path):
            append = finish.enter_context(_appending(path))

        def write(data: bytes) -> None:
            with _explained(path):
                append(data)

        yield write
        with _explained(path):
            finish.close()


def write_folder(folder: Path, files: Mapping[str, bytes], old: Collection[Path]) -> Path | None:
    """Writes all the files or none. Returns the subfolder that now keeps the `old` ones.

    A new folder appears in one step. In one that exists, the files are complete before the first
    is moved in, and a failure undoes the moves.
    """
    exists = os.path.isdir(folder)  # noqa: PTH112 (unlike Path's method, it never raises)
    kept = next(path for n in count(1) if not os.path.lexists(path := folder / _KEPT.format(n)))
    with _explained(folder), _draft_in(folder if exists else folder.parent) as draft:
        new = draft / "new"
        for name, data in files.items():
            _write(new / name, data)
        if not exists:
            new.rename(folder)
            return None
        backups = {folder / path.name: draft / path.name for path in new.iterdir()}
        backups |= {path: kept / path.name for path in old}
        with signals.put_off():
            try:
                if old:
                    kept.mkdir()
                _move_in(new, backups)
            finally:
                with suppress(OSError):
                    kept.rmdir()  # only if it is empty
    return kept if old else None


def kept_folders(folder: Path) -> list[Path]:
    """The subfolders in which `write_folder` has kept what it replaced."""
    return list(folder.glob(_KEPT.format("[0-9]*/")))


def delete_drafts(folder: Path) -> None:
    """Deletes what killed writes left in and below `folder`. A write under way starts again."""
    with suppress(OSError):
        for draft in folder.rglob(".*.part"):
            with suppress(OSError):
                draft.unlink()


def _move_in(new: Path, backups: Mapping[Path, Path]) -> None:
    """Backs up each path, and then replaces it by its namesake in `new`, or else deletes it.

    A file is backed up by a copy, so that even a kill leaves the old one or the new one in place.
    """
    with ExitStack() as undo:
        for path, backup in backups.items():
            if path.is_file():
                _write(backup, path.read_bytes(), like=path)
            elif os.path.lexists(path):
                path.rename(backup)
            else:
                continue
            undo.callback(backup.replace, path)
        for path in backups:
            if (source := new / path.name).exists():
                source.replace(path)
                undo.callback(path.rename, source)
            else:
                path.unlink(missing_ok=True)
        undo.pop_all()


def _write(path: Path, data: bytes, like: Path | None = None) -> None:
    with _appending(path, like) as append:
        append(data)


@contextmanager
def _appending(path: Path, like: Path | None = None) -> Iterator[Callable[[bytes], object]]:
    """The file gets the permissions of `like`, or else keeps its own. A link is followed."""
    if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
        with _opened(path, "wb") as file:
            yield file.write
            file.flush()
        return
    path = Path(os.path.realpath(path))
    with _draft_in(path.parent) as draft:
        with _opened(draft, "xb") as file:
            with suppress(OSError):
                shutil.copymode(like or path, draft)
            yield file.write
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _opened(path: Path, mode: Literal["wb", "xb"]) -> Iterator[BinaryIO]:
    file = path.open(mode)
    try:
        yield file
    finally:
        with suppress(OSError):  # After a failed write, closing would only fail again.
            file.close()


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A free, hidden name for a file or folder. What has that name at the end is deleted."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{os.urandom(8).hex()}.part"

    def delete() -> None:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()

    with signals.cleaning_up(delete):
        yield draft


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError) and error.filename2:  # Only the renaming is refused.
            raise held_open(path) from error
        raise FileError(
            path,
            _("it cannot be written ({strerror})").format(strerror=error.strerror),
            _("Check that the disk has room and that you may write to the folder."),
        ) from error
