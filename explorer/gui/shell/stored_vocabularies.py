"""The settings that say which vocabularies are open, and loading them again at start."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from explorer.gui.state import State
from explorer.vocabularies import sources


class StoredVocabularies(QObject):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._settings, self._open = state.settings, state.vocabularies
        self._current: dict[str, Any] = {}
        self._settings.keep("vocabulary", lambda: self._current, partial(setattr, self, "_current"))
        state.vocabulary_changed.connect(self._note_current)

    def restore(self, asked: str | None, unsaved_file: Path) -> None:
        """`asked` goes before the stored one. `unsaved_file` holds one that has no source."""
        match {} if asked else self._current:
            case {"source": str(source), "pattern": str() | None as pattern}:
                self._open.load(source, pattern)
            case {"name": str(name)}:
                self._open.load(unsaved_file, unsaved_as=name)
            case _:
                self._open.load(asked or sources.STARTER)
        self._settings.keep("compared", self._open.compared_sources, self._open.compare_again)

    def _note_current(self) -> None:
        current = self._open.current
        if current and current.source is not None:
            source = sources.as_path(current.source) or current.source
            self._current = {"source": str(source), "pattern": current.pattern}
        elif current:
            self._current = {"name": current.tokenizer.name}
