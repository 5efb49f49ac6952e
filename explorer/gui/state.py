"""The little that tabs share: the worker, the current vocabulary, and ways to reach the window."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from explorer.errors import ExplorerError, PatternNeeded
from explorer.gui.settings import StoredSettings
from explorer.gui.worker import Worker
from explorer.progress import Progress
from explorer.vocabularies import sources

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

T = TypeVar("T")


@dataclass(frozen=True)
class Message:
    text: str  # empty to withdraw the last one
    error: bool = False


class State(QObject):
    # Signals carry `object`: Signal(str) would drop a leading U+FEFF.
    vocabulary_changed = Signal()
    pattern_needed = Signal(object, object)  # the source, and its PatternNeeded
    text_opened = Signal(object)  # str
    explore_asked = Signal()  # turn to the Explore tab
    message_shown = Signal(object)  # Message
    task_changed = Signal(object, object)  # the kind, and its Progress or None once it has ended

    def __init__(self) -> None:
        super().__init__()
        self.settings = StoredSettings()
        self.worker = Worker()
        self.worker.failed.connect(self.show_error)
        self.tokenizer: Tokenizer | None = None  # None until the first one has loaded
        self.source: str | Path | None = None  # None for a vocabulary that is only in memory
        self.pattern: str | None = None  # what the user chose for a rank file

    def load_vocabulary(
        self, source: str | Path, pattern: str | None = None, unsaved_as: str | None = None
    ) -> None:
        """Load in the background. On failure the previous vocabulary stays, or else the starter.

        `unsaved_as` names a vocabulary whose file is only the workspace's copy of it.
        """

        def load() -> Tokenizer:
            tokenizer = sources.load(source, pattern)
            return (
                tokenizer if unsaved_as is None else replace(tokenizer, name=unsaved_as).prepared()
            )

        def done(tokenizer: Tokenizer) -> None:
            self.use(tokenizer, source if unsaved_as is None else None, pattern)

        def failed(error: ExplorerError) -> None:
            if self.tokenizer is None and source != sources.STARTER:
                self.load_vocabulary(sources.STARTER)
            self.show_error(error)
            if isinstance(error, PatternNeeded):
                self.pattern_needed.emit(source, error)

        self.message_shown.emit(Message(""))
        title = f"Loading {Path(source).name}"
        self.run_task("vocabulary", title, load, done, failed)

    def use(
        self, tokenizer: Tokenizer, source: str | Path | None = None, pattern: str | None = None
    ) -> None:
        self.worker.discard("vocabulary")
        self.task_changed.emit("vocabulary", None)
        self.tokenizer, self.source, self.pattern = tokenizer, source, pattern
        self.vocabulary_changed.emit()

    def open_text(self, text: str) -> None:
        """Show `text` in Explore. Undo there brings the earlier text back."""
        self.text_opened.emit(text)

    def show_message(self, text: str) -> None:
        self.message_shown.emit(Message(text))

    def show_error(self, error: ExplorerError | str) -> None:
        self.message_shown.emit(Message(str(error), error=True))

    def run_task(
        self,
        kind: str,
        title: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[ExplorerError], object] | None = None,
    ) -> None:
        """Run a long job under the window's own progress bar and Cancel button."""

        def ending(then: Callable[..., object] | None) -> Callable[..., None]:
            def end(*outcome: object) -> None:
                self.task_changed.emit(kind, None)
                if then:
                    then(*outcome)

            return end

        self.task_changed.emit(kind, Progress(title))
        self.worker.submit(
            kind,
            work,
            ending(done),
            progress=lambda progress: self.task_changed.emit(kind, progress),
            failed=ending(failed or self.show_error),
            cancelled=ending(None),
        )
