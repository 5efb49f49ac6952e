"""Where the user's own data is kept."""

import os
from pathlib import Path

import appdirs

_APPLICATION = "tokenizer-explorer"


def data_folder() -> Path:
    """For what must last: trained and downloaded vocabularies."""
    return _folder("XDG_DATA_HOME", appdirs.user_data_dir(_APPLICATION, False))


def downloads_folder() -> Path:
    return data_folder() / "downloads-v1"


def state_folder() -> Path:
    """For what the application remembers between runs."""
    return _folder("XDG_STATE_HOME", appdirs.user_state_dir(_APPLICATION, False))


def _folder(variable: str, default: str) -> Path:
    # appdirs reads these variables only on Linux; we honour them everywhere.
    base = os.environ.get(variable)
    return Path(base, _APPLICATION) if base else Path(default)
