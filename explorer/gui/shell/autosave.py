"""Brings the workspace back at start, and stores every change within a second."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer

from explorer.corpus.samples import EXAMPLE
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.settings import PRIVATE
from explorer.gui.state import State
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.worker import Job
from explorer.storage.workspace import Workspace
from explorer.vocabularies import sources

INTERVAL = 400  # milliseconds between looks for a change


@dataclass(frozen=True)
class _Snapshot:
    settings: dict[str, Any] | None = None
    text: bytes | None = None  # None: not to be stored
    unsaved_vocabulary: Tokenizer | None = None
    replaced: tuple[bytes, ...] = ()


class Autosave(QObject):
    """Only the first running copy owns the workspace. Another keeps its text among the earlier."""

    def __init__(self, state: State, editor: ExactTextEdit) -> None:
        super().__init__()
        self._state, self._editor = state, editor
        self._job = Job(state.worker, self)
        self.workspace = Workspace()
        self.stores_text = True
        self._text_file = self.workspace.text_file
        self._lock = QLockFile(str(self.workspace.folder / "lock"))
        self._owner = True
        self._stored = _Snapshot()
        self._held: tuple[_Snapshot, bytes | None] | None = None
        self._replaced: list[bytes] = []
        self._has_a_source: bytes | None = EXAMPLE.text.encode()  # as opened, so not worth keeping
        self._vocabulary: dict[str, Any] = {}
        self._complaint = ""
        self._timer = QTimer(self, interval=INTERVAL)
        self._timer.timeout.connect(self._store_changes)
        state.settings.keep(
            "store_text", lambda: self.stores_text, partial(setattr, self, "stores_text")
        )
        state.settings.keep(
            "vocabulary", lambda: self._vocabulary, partial(setattr, self, "_vocabulary")
        )
        state.vocabulary_changed.connect(self._note_vocabulary)
        state.text_discarded.connect(self.keep_among_earlier)

    def start(self, vocabulary: str | None) -> None:
        """Restore everything. `vocabulary` goes before the stored one."""
        with suppress(OSError):
            self.workspace.folder.mkdir(parents=True, exist_ok=True)
        self._lock.setStaleLockTime(0)  # stale only once its process has gone
        self._owner = (
            self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError
        )
        stored = self.workspace.read()
        self._state.settings.load(stored.settings)
        self._load_vocabulary(vocabulary)
        opened = self._state.vocabularies
        self._state.settings.keep("compared", opened.compared_sources, opened.compare_again)
        self._editor.setPlainText(EXAMPLE.text if stored.text is None else stored.text)
        self._editor.history.clear()
        self._editor.replacing.connect(self._before_replacing)
        if not self._owner:
            self._text_file = self.workspace.earlier_folder / f"window-{os.urandom(6).hex()}.txt"
            self._has_a_source = self._editor.map.data
            self._state.show_message(
                "Another copy is running and keeps the workspace. What you type in this window "
                "is kept under File > Earlier texts."
            )
        if stored.problems:
            self._state.show_error(" ".join(stored.problems))
        self._timer.start()

    def finish(self) -> ExplorerError | None:
        """Store now. Returns the error if text that exists nowhere else could not be stored."""
        if not self._timer.isActive():
            return None
        self._job.discard(wait=True)
        try:
            self._store(self._snapshot(), self._stored)
        except ExplorerError as error:
            if self.stores_text and (self._replaced or self._is_only_here(self._editor.map.data)):
                return error
        return None

    def release(self) -> None:
        self._timer.stop()
        self._lock.unlock()

    def hold(self) -> None:
        """Until `resume`, store the workspace as it is now. Replaced texts are still kept."""
        self._held = self._snapshot(), self._has_a_source
        self._has_a_source = self._editor.map.data

    def resume(self) -> None:
        if self._held:
            self._has_a_source = self._held[1]
        self._held = None

    def keep_among_earlier(self, text: bytes) -> None:
        if self.stores_text and text.strip():
            self._replaced.append(text)

    def set_stores_text(self, stores: bool) -> None:
        """Turning it off deletes the texts that are stored."""
        self.stores_text = stores
        if not stores:
            self._replaced.clear()
            self.forget_earlier()

    def forget_earlier(self) -> None:
        self._job.discard(wait=True)
        try:
            self.workspace.delete([text.path for text in self.workspace.earlier()])
        except ExplorerError as error:
            self._state.show_error(error)

    def _is_only_here(self, data: bytes) -> bool:
        return bool(data.strip()) and data != self._has_a_source

    def _before_replacing(self, new: bytes) -> None:
        old = self._editor.map.data
        if old != new:
            if self.stores_text and self._is_only_here(old):
                self._replaced.append(old)
            self._has_a_source = new

    def _load_vocabulary(self, asked: str | None) -> None:
        match {} if asked else self._vocabulary:
            case {"source": str(source), "pattern": str() | None as pattern}:
                self._state.vocabularies.load(source, pattern)
            case {"name": str(name)}:
                self._state.vocabularies.load(self.workspace.vocabulary_file, unsaved_as=name)
            case _:
                self._state.vocabularies.load(asked or sources.STARTER)

    def _note_vocabulary(self) -> None:
        current = self._state.vocabularies.current
        if current and current.source is not None:
            source = sources.as_path(current.source) or current.source
            self._vocabulary = {"source": str(source), "pattern": current.pattern}
        elif current:
            self._vocabulary = {"name": current.tokenizer.name}

    def _snapshot(self) -> _Snapshot:
        if self._held and (self.stores_text or self._held[0].text is None):
            return replace(self._held[0], replaced=tuple(self._replaced))
        settings, text = self._state.settings.snapshot(), self._editor.map.data
        if not self.stores_text:
            settings = {
                key: value for key, value in settings.items() if not key.startswith(PRIVATE)
            }
        wanted = self.stores_text and (self._owner or self._is_only_here(text))
        snapshot = _Snapshot(text=text if wanted else None, replaced=tuple(self._replaced))
        if not self._owner:
            return snapshot
        current = self._state.vocabularies.current
        unsaved = current.tokenizer if current and current.source is None else None
        return replace(snapshot, settings=settings, unsaved_vocabulary=unsaved)

    def _store_changes(self) -> None:
        if not self._job.running and (now := self._snapshot()) != self._stored:
            work = partial(self._store, now, self._stored)
            self._job.start(work, self._done, failed=self._failed)

    def _store(self, now: _Snapshot, before: _Snapshot) -> _Snapshot:
        """A replaced text is safe before its successor overwrites it."""
        workspace = self.workspace
        for text in now.replaced:
            workspace.shelve(text)
        if now.text is None:
            workspace.delete([self._text_file])
        elif now.text != before.text:
            workspace.write(self._text_file, now.text)
        if now.unsaved_vocabulary and now.unsaved_vocabulary is not before.unsaved_vocabulary:
            workspace.write_vocabulary(now.unsaved_vocabulary)
        if now.settings is not None and now.settings != before.settings:
            workspace.write_settings(now.settings)
        return now

    def _done(self, stored: _Snapshot) -> None:
        del self._replaced[: len(stored.replaced)]
        self._stored, self._complaint = replace(stored, replaced=()), ""
        self._timer.setInterval(INTERVAL)

    def _failed(self, error: ExplorerError) -> None:
        self._timer.setInterval(10 * INTERVAL)
        if self._complaint != str(error):
            self._complaint = str(error)
            self._state.show_error(f"Your work is not being stored. {error}")
