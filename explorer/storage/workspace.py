"""What the window keeps between runs.

    workspace.json    {"version": 1, "settings": {...}}
    text.txt          the editor's text, in UTF-8, exactly
    vocabulary.json   the vocabulary in use, if it has no file of its own
    earlier/*.txt     texts that opening another one replaced, and those of a second window

The files are independent and each is replaced in one step, so damage to one costs only that one.
"""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from explorer.errors import FileError, UnsupportedError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import state_folder

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

FORMAT_VERSION = 1
T = TypeVar("T")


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

    def read(self) -> Stored:
        problems: list[str] = []
        settings = self._read(self._settings_file, _parse_settings, "settings", problems)
        text = self._read(self.text_file, bytes.decode, "text", problems)
        return Stored(settings or {}, text, tuple(problems))

    def write_settings(self, settings: dict[str, Any]) -> None:
        file = {"version": FORMAT_VERSION, "settings": settings}
        self.write(self._settings_file, json.dumps(file, indent=1).encode())

    def write_vocabulary(self, tokenizer: "Tokenizer") -> None:
        from explorer.formats.export import tokenizer_json

        try:
            self.write(self.vocabulary_file, tokenizer_json(tokenizer).encode())
        except UnsupportedError:  # an older one must not come back under this one's name
            self.delete([self.vocabulary_file])

    def write(self, path: Path, data: bytes) -> None:
        if path in self._protected:
            raise FileError(path, "it could not be read, so it is not replaced", "Move it away.")
        write_atomically(path, data)

    def shelve(self, data: bytes) -> None:
        """Keep a text among the earlier ones. The same text is kept once."""
        self.write(self.earlier_folder / f"{hashlib.sha256(data).hexdigest()[:16]}.txt", data)

    def earlier(self) -> list[EarlierText]:
        """Newest first."""
        texts = []
        for path in self.earlier_folder.glob("*.txt"):
            with suppress(OSError), path.open("rb") as file:
                beginning = file.read(200).decode(errors="ignore")
                texts.append(EarlierText(path, beginning, path.stat().st_mtime))
        return sorted(texts, key=lambda text: -text.saved)

    def read_earlier(self, text: EarlierText) -> str:
        try:
            return text.path.read_bytes().decode(errors="replace")
        except OSError as error:
            raise FileError(text.path, str(error.strerror), "Choose another text.") from error

    def delete(self, paths: list[Path]) -> None:
        for path in paths:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                cause = f"it cannot be deleted ({error.strerror})"
                raise FileError(path, cause, "Delete it yourself.") from error

    def _read(
        self, path: Path, parse: Callable[[bytes], T], what: str, problems: list[str]
    ) -> T | None:
        try:
            return parse(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError) as error:
            cause = error.args[0] if isinstance(error, _TooNew) else "the file is damaged"
        aside = path.with_name(f"{path.stem}-set-aside-{time.time_ns() // 10**6}{path.suffix}")
        try:
            path.rename(aside)
        except OSError:
            self._protected.add(aside := path)
        problems.append(f"Your stored {what} could not be read: {cause}. It is kept as {aside}.")
        return None


class _TooNew(ValueError):
    pass


def _parse_settings(data: bytes) -> dict[str, Any]:
    match json.loads(data):
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise _TooNew("a newer release wrote the file")
        case {"version": int(), "settings": dict(settings)}:
            return settings
    raise ValueError
