"""What the window keeps between runs.

    workspace.json    {"version": 3, "settings": {...}}
    text.txt          the editor's text, in UTF-8, exactly
    vocabulary.json   the vocabulary in use, if it has no file of its own
    earlier/*.txt     texts that opening another one replaced, and those of a second window
    *-set-aside-*     files that could not be restored

The files are independent and each is replaced in one step, so damage to one costs only that one.
Settings hold stable keys. Versions 1 and 2 are migrated as they are read.
"""

import hashlib
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from explorer.errors import FileError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import state_folder
from explorer.storage.migration import from_version_1, from_version_2
from explorer.translation import N_, _

FORMAT_VERSION = 3
T = TypeVar("T")
_SETTINGS_SET_ASIDE = N_("Your stored settings could not be read. {cause} They are kept as {file}.")
_TEXT_SET_ASIDE = N_("Your stored text could not be read. {cause} It is kept as {file}.")


@dataclass(frozen=True)
class Stored:
    settings: dict[str, Any]
    text: str | None
    problems: tuple[str, ...]


@dataclass(frozen=True)
class EarlierText:
    path: Path
    beginning: str
    saved: float  # seconds since the epoch


class Workspace:
    def __init__(self) -> None:
        self.folder = state_folder() / "workspace"
        self.text_file = self.folder / "text.txt"
        self.vocabulary_file = self.folder / "vocabulary.json"
        self.earlier_folder = self.folder / "earlier"
        self._settings_file = self.folder / "workspace.json"
        self._protected: set[Path] = set()  # unreadable, and could not be set aside either

    def read(self, largest_text: int = sys.maxsize) -> Stored:
        """Sets aside each file that cannot be restored, so that no later write replaces it."""
        problems: list[str] = []
        settings = self._read(self._settings_file, _parse_settings, _SETTINGS_SET_ASIDE, problems)
        parse_text = partial(_parse_text, largest_text)
        text = self._read(self.text_file, parse_text, _TEXT_SET_ASIDE, problems)
        return Stored(settings or {}, text, tuple(problems))

    def write_settings(self, settings: dict[str, Any]) -> None:
        file = {"version": FORMAT_VERSION, "settings": settings}
        self.write(self._settings_file, json.dumps(file, indent=1).encode())

    def write(self, path: Path, data: bytes) -> None:
        if path in self._protected:
            cause = _("it could not be read, so it is not replaced")
            raise FileError(path, cause, _("Move it away."))
        write_atomically(path, data)

    def add_earlier(self, data: bytes) -> None:
        """Keep a text among the earlier ones. The same text is kept once."""
        self.write(self.earlier_folder / f"{hashlib.sha256(data).hexdigest()[:16]}.txt", data)

    def earlier(self) -> list[EarlierText]:
        """Newest first. Texts that were set aside are among them."""
        texts = []
        for path in (*self.earlier_folder.glob("*.txt"), *self.folder.glob("text-set-aside-*")):
            with suppress(OSError), path.open("rb") as file:
                beginning = file.read(200).decode(errors="ignore")
                texts.append(EarlierText(path, beginning, path.stat().st_mtime))
        return sorted(texts, key=lambda text: -text.saved)

    def settings_set_aside(self) -> list[Path]:
        """These files may hold what the user typed into the smaller boxes."""
        return list(self.folder.glob("workspace-set-aside-*"))

    def read_earlier(self, text: EarlierText, largest: int) -> str:
        try:
            data = text.path.read_bytes()
        except OSError as error:
            raise FileError(text.path, str(error.strerror), _("Choose another text.")) from error
        if len(data) > largest:
            cause = _("it is larger than the limit of {size:g} MB").format(size=largest / 1e6)
            raise FileError(text.path, cause, _("Use a part of it."))
        return data.decode(errors="replace")

    def delete(self, paths: list[Path]) -> None:
        for path in paths:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                cause = _("it cannot be deleted ({strerror})").format(strerror=error.strerror)
                raise FileError(path, cause, _("Delete it yourself.")) from error

    def _read(
        self, path: Path, parse: Callable[[bytes], T], message: str, problems: list[str]
    ) -> T | None:
        try:
            return parse(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except _Refused as error:
            cause = str(error)
        except OSError as error:
            cause = f"{error.strerror}."
        except MemoryError:
            cause = _("There is not enough memory.")
        except (ValueError, RecursionError):
            cause = _("The file is damaged.")
        aside = path.with_name(f"{path.stem}-set-aside-{time.time_ns() // 10**6}{path.suffix}")
        try:
            path.rename(aside)
        except OSError:
            self._protected.add(aside := path)
        problems.append(_(message).format(cause=cause, file=aside))
        return None


class _Refused(Exception):
    """A sound file that cannot be used. The message is a sentence that says why."""


def _parse_text(largest: int, data: bytes) -> str:
    if len(data) > largest:
        raise _Refused(_("It is larger than the limit of {size:g} MB.").format(size=largest / 1e6))
    return data.decode()


def _parse_settings(data: bytes) -> dict[str, Any]:
    match json.loads(data):
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise _Refused(_("A newer release wrote the file."))
        case {"version": 1, "settings": dict(settings)}:
            return from_version_2(from_version_1(settings))
        case {"version": 2, "settings": dict(settings)}:
            return from_version_2(settings)
        case {"version": 3, "settings": dict(settings)}:
            return settings
    raise ValueError
