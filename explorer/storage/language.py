"""The language that the user chose for the window. It is needed before the workspace is read."""

import json
from contextlib import suppress
from pathlib import Path

from explorer.storage.atomic import write_atomically
from explorer.storage.folders import state_folder

FORMAT_VERSION = 1


def chosen_language() -> str:
    """Empty if the window follows the system."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(_path().read_bytes())
        if stored["version"] == FORMAT_VERSION:
            return str(stored["language"])
    return ""


def choose_language(language: str) -> None:
    stored = {"version": FORMAT_VERSION, "language": language}
    write_atomically(_path(), json.dumps(stored).encode())


def _path() -> Path:
    return state_folder() / "language.json"
