"""The vocabulary files that the user opened last."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explorer.errors import FileError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import state_folder

FORMAT_VERSION = 1
_KEPT = 6


@dataclass(frozen=True)
class Recent:
    path: Path
    pattern: str | None = None  # What the user chose for a rank file.


def entries() -> list[Recent]:
    """Newest first. The list is a convenience, so a damaged one is an empty one."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(_path().read_bytes())
        if stored["version"] == FORMAT_VERSION:
            recents = [Recent(Path(file["path"]), file["pattern"]) for file in stored["files"]]
            return [recent for recent in recents if recent.path.exists()]
    return []


def remember(path: Path, pattern: str | None = None) -> None:
    newest = Recent(path.absolute(), pattern)
    recents = [newest, *(recent for recent in entries() if recent.path != newest.path)]
    files = [{"path": str(recent.path), "pattern": recent.pattern} for recent in recents[:_KEPT]]
    with suppress(FileError):
        write_atomically(_path(), json.dumps({"version": FORMAT_VERSION, "files": files}).encode())


def _path() -> Path:
    return state_folder() / "recent.json"
