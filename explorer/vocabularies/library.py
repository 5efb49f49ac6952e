"""The user's own vocabularies.

Each is an ordinary tokenizer.json called NAME.json, so there is no index to damage and any
other tool can read it. Its chat templates and roles are inside it (formats/kept_settings.py).
The version of this layout is in the folder's name.
"""

import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from explorer.errors import ExplorerError, FileError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import data_folder
from explorer.storage.names import is_device
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

FORMAT_VERSION = 1
_MAX_NAME_BYTES = 240
_UNSAFE_IN_A_FILE_NAME = re.compile(r'^\.|[\x00-\x1f%/\\:*?"<>|]')


@dataclass(frozen=True)
class Saved:
    path: Path

    @property
    def name(self) -> str:
        return unquote(self.path.stem)


def folder() -> Path:
    return data_folder() / f"library-v{FORMAT_VERSION}"


def entries() -> list[Saved]:
    return sorted(map(Saved, folder().glob("*.json")), key=lambda saved: saved.name.casefold())


def save(name: str, tokenizer: "Tokenizer") -> Saved:
    """Keeps the vocabulary, once. A name that another has gets a number: nothing is overwritten."""
    from explorer.formats.export import kept_json

    data = kept_json(tokenizer).encode()
    paths = (_path(name if n == 1 else f"{name.strip()} ({n})") for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path) or _holds(path, data))
    if not path.exists():
        write_atomically(path, data)
    return Saved(path)


def rename(saved: Saved, name: str) -> Saved:
    path = _path(name)
    try:
        if path.exists() and not path.samefile(saved.path):
            raise ExplorerError(
                _("You already have a vocabulary called “{name}”. Use another name.").format(
                    name=name
                )
            )
        saved.path.rename(path)
    except OSError as error:
        raise _unchangeable(saved, _("it cannot be renamed ({reason})"), error) from error
    return Saved(path)


def delete(saved: Saved) -> None:
    try:
        saved.path.unlink(missing_ok=True)
    except OSError as error:
        raise _unchangeable(saved, _("it cannot be deleted ({reason})"), error) from error


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _path(name: str) -> Path:
    """The file that has the name already, however it was escaped, or else a new one."""
    existing = (saved.path for saved in entries() if saved.name == name.strip())
    return next(existing, folder() / file_name(name))


def file_name(name: str) -> str:
    """Escapes what any system forbids in a file's name, as a URL does.

    >>> file_name("a/b"), file_name("aux.v2")
    ('a%2Fb.json', '%61ux.v2.json')
    """
    stem = _UNSAFE_IN_A_FILE_NAME.sub(
        lambda match: quote(match[0], safe="").replace(".", "%2E"), name.strip()
    )
    if is_device(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    if not stem:
        raise ExplorerError(_("A vocabulary needs a name. Type one."))
    if len(stem.encode()) > _MAX_NAME_BYTES:
        raise ExplorerError(_("That name is too long for a vocabulary. Use a shorter one."))
    return f"{stem}.json"


def _unchangeable(saved: Saved, cause: str, error: OSError) -> FileError:
    return FileError(
        saved.path,
        cause.format(reason=error.strerror),
        _("Check that it is still there and that you may write to its folder."),
    )
