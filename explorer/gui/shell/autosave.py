"""Brings the workspace back at start, and stores every change within a second."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from explorer.corpus.samples import EXAMPLE
from explorer.errors import ExplorerError
from explorer.gui.settings import PRIVATE
from explorer.gui.shell.snapshot import Snapshot, SnapshotWriter
from explorer.gui.shell.stored_vocabularies import StoredVocabularies
from explorer.gui.state import State
from explorer.gui.widgets.text_edit.exact import LARGEST_TEXT, ExactTextEdit
from explorer.gui.worker import Job
from explorer.storage.atomic import delete_drafts
from explorer.storage.workspace import Workspace
from explorer.translation import _, join_sentences

INTERVAL = 400  # milliseconds between looks for a change


class Autosave(QObject):
    """Only the first running copy owns the workspace. Another keeps its text among the earlier."""

    def __init__(self, state: State, editor: ExactTextEdit) -> None:
        super().__init__()
        self._state, self._editor = state, editor
        self._job = Job(state.worker, self)
        self.workspace = Workspace()
        self.stores_text = True
        self._writer = SnapshotWriter(self.workspace, self.workspace.text_file)
        self._vocabularies = StoredVocabularies(state)
        self._lock = QLockFile(str(self.workspace.folder / "lock"))
        self._owner = True
        self._held: tuple[Snapshot, bytes | None] | None = None
        self._replaced: list[bytes] = []
        self._has_a_source: bytes | None = EXAMPLE.text.encode()  # as opened, so not worth keeping
        self._complaint = ""
        self._timer = QTimer(self, interval=INTERVAL)
        self._timer.timeout.connect(self._store_changes)
        state.settings.keep(
            "store_text", lambda: self.stores_text, partial(setattr, self, "stores_text")
        )
        state.text_discarded.connect(self.keep_among_earlier)

    def start(self, vocabulary: str | None) -> None:
        """Restores everything. `vocabulary` goes before the stored one."""
        with suppress(OSError):
            self.workspace.folder.mkdir(parents=True, exist_ok=True)
        self._lock.setStaleLockTime(0)  # stale only once its process has gone
        self._owner = (
            self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError
        )
        delete_drafts(self.workspace.folder)
        stored = self.workspace.read(LARGEST_TEXT)
        self._state.settings.load(stored.settings)
        self._vocabularies.restore(vocabulary, self.workspace.vocabulary_file)
        self._editor.setPlainText(EXAMPLE.text if stored.text is None else stored.text)
        self._editor.history.clear()
        self._editor.replacing.connect(self._before_replacing)
        if not self._owner:
            self._start_as_second_copy()
        if stored.problems:
            self._state.show_error(join_sentences(stored.problems), lasting=True)
        self._timer.start()

    def finish(self) -> ExplorerError | None:
        """Store now. Returns the error if text that exists nowhere else could not be stored."""
        if not self._timer.isActive():
            return None
        self._job.discard(wait=True)
        try:
            self._writer.write(self._snapshot())
        except ExplorerError as error:
            if self.stores_text and (self._replaced or self._is_only_here(self._editor.map.data)):
                return error
        return None

    def release(self) -> None:
        self._timer.stop()
        delete_drafts(self.workspace.folder)  # of another copy that was killed meanwhile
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
            self.forget_earlier(*self.workspace.settings_set_aside())

    def forget_earlier(self, *other_files: Path) -> None:
        self._job.discard(wait=True)
        delete_drafts(self.workspace.folder)
        try:
            self.workspace.delete([*(text.path for text in self.workspace.earlier()), *other_files])
        except ExplorerError as error:
            self._state.show_error(error)

    def _start_as_second_copy(self) -> None:
        text_file = self.workspace.earlier_folder / f"window-{os.urandom(6).hex()}.txt"
        self._writer = SnapshotWriter(self.workspace, text_file)
        self._has_a_source = self._editor.map.data
        self._state.show_message(
            _(
                "Another copy is running and keeps the workspace. What you type in this window "
                "is kept under File > Earlier texts."
            )
        )

    def _is_only_here(self, data: bytes) -> bool:
        return bool(data.strip()) and data != self._has_a_source

    def _before_replacing(self, new: bytes) -> None:
        old = self._editor.map.data
        if old != new:
            if self.stores_text and self._is_only_here(old):
                self._replaced.append(old)
            self._has_a_source = new

    def _snapshot(self) -> Snapshot:
        if self._held and (self.stores_text or self._held[0].text is None):
            return replace(self._held[0], replaced=tuple(self._replaced))
        settings, text = self._state.settings.snapshot(), self._editor.map.data
        if not self.stores_text:
            settings = {
                key: value for key, value in settings.items() if not key.startswith(PRIVATE)
            }
        wanted = self.stores_text and (self._owner or self._is_only_here(text))
        snapshot = Snapshot(text=text if wanted else None, replaced=tuple(self._replaced))
        if not self._owner:
            return snapshot
        current = self._state.vocabularies.current
        unsaved = current.tokenizer if current and current.source is None else None
        return replace(snapshot, settings=settings, unsaved_vocabulary=unsaved)

    def _store_changes(self) -> None:
        if not self._job.running and not self._writer.has_written(now := self._snapshot()):
            write = partial(self._writer.write, now)
            self._job.start(write, lambda _result: self._done(now), failed=self._failed)

    def _done(self, stored: Snapshot) -> None:
        del self._replaced[: len(stored.replaced)]
        self._complaint = ""
        self._timer.setInterval(INTERVAL)

    def _failed(self, error: ExplorerError) -> None:
        self._timer.setInterval(10 * INTERVAL)
        if self._complaint != str(error):
            self._complaint = str(error)
            self._state.show_error(_("Your work is not being stored. {error}").format(error=error))
