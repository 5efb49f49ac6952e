"""The vocabularies that are open: the current one, and those that it is compared with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from explorer.errors import ExplorerError, PatternNeeded
from explorer.gui.worker import Job, Worker
from explorer.translation import _
from explorer.vocabularies import sources

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

Source = str | Path


@dataclass(frozen=True)
class OpenVocabulary:
    tokenizer: Tokenizer
    source: Source | None = None  # None for one that is only in memory
    pattern: str | None = None  # what the user chose for a rank file


class OpenVocabularies(QObject):
    current_changed = Signal()
    compared_changed = Signal()
    loading = Signal()  # the user has asked for another current vocabulary
    failed = Signal(object)  # an ExplorerError or a sentence
    pattern_needed = Signal(object, object)  # a source, and what to call with it and a pattern

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.current: OpenVocabulary | None = None  # None until the first one has loaded
        self.compared: list[OpenVocabulary] = []
        self._waiting: list[tuple[Source, str | None]] = []  # to be compared, once loaded
        self._loading, self._loading_compared = Job(worker, self), Job(worker, self)

    @property
    def tokenizers(self) -> list[Tokenizer]:
        """The current one and then the others, each once."""
        opened = filter(None, (self.current, *self.compared))
        return list(dict.fromkeys(each.tokenizer for each in opened))

    def load(self, source: Source, pattern: str | None = None, unsaved_as: str = "") -> None:
        """Loads the current one. On failure the previous one stays, or else the starter is used.

        `unsaved_as` names a vocabulary whose file is only the workspace's copy of it.
        """

        def work() -> OpenVocabulary:
            opened = _open(source, pattern)
            if unsaved_as:
                return OpenVocabulary(replace(opened.tokenizer, name=unsaved_as).prepared())
            return opened

        def failed(error: ExplorerError) -> None:
            if self.current is None and source != sources.STARTER:
                self.load(sources.STARTER)
            self._report(error, source, self.load)

        self.loading.emit()
        self._loading.start(work, self._use, title=_loading(source), failed=failed)

    def make(self, title: str, work: Callable[[], Tokenizer], then: Callable[[], object]) -> None:
        """Builds the current one in the background."""

        def done(tokenizer: Tokenizer) -> None:
            self.use(tokenizer)
            then()

        self._loading.start(work, done, title=title)

    def use(
        self, tokenizer: Tokenizer, source: Source | None = None, pattern: str | None = None
    ) -> None:
        self._use(OpenVocabulary(tokenizer, source, pattern))

    def compare_with(self, source: Source, pattern: str | None = None) -> None:
        """Loads one more to compare with. They join `compared` in the order of the calls."""
        if [str(source), pattern or ""] in self.compared_sources():
            message = _("{name} is already among the compared vocabularies.")
            self.failed.emit(message.format(name=Path(source).name))
            return
        if not self._loading_compared.running:
            self._waiting.clear()
        self._waiting.append((source, pattern))
        self._load_waiting()

    def add(self, opened: OpenVocabulary) -> None:
        self._set_compared([*self.compared, opened])

    def remove(self, tokenizer: Tokenizer) -> None:
        self._set_compared([each for each in self.compared if each.tokenizer is not tokenizer])

    def promote(self, tokenizer: Tokenizer) -> None:
        """Makes a compared vocabulary the current one, and keeps comparing with the one before."""
        before = self.current
        for chosen in self.compared:
            if before and chosen.tokenizer is tokenizer is not before.tokenizer:
                self.compared = [before if each is chosen else each for each in self.compared]
                self._use(chosen)
                self.compared_changed.emit()
                return

    def compared_sources(self) -> list[list[str]]:
        """The source and pattern of each compared vocabulary that can be loaded again."""
        loaded = [(each.source, each.pattern) for each in self.compared]
        waiting = self._waiting if self._loading_compared.running else []
        return [[str(source), pattern or ""] for source, pattern in loaded + waiting if source]

    def compare_again(self, stored: list[list[str]]) -> None:
        for source, pattern in stored:
            self.compare_with(source, pattern or None)

    def set_aside(self) -> Callable[[], None]:
        """Stops comparing. Returns the function that brings back all that is open now."""
        current, compared = self.current, self.compared
        self._set_compared([])

        def restore() -> None:
            self._set_compared(compared)
            if current:
                self._use(current)

        return restore

    @property
    def busy(self) -> bool:
        return self.current is None or self._loading_compared.running

    def _use(self, opened: OpenVocabulary) -> None:
        self._loading.discard()
        self.current = opened
        self.current_changed.emit()

    def _set_compared(self, compared: list[OpenVocabulary]) -> None:
        if compared != self.compared:
            self.compared = compared
            self.compared_changed.emit()

    def _load_waiting(self) -> None:
        if self._loading_compared.running or not self._waiting:
            return
        source, pattern = self._waiting[0]

        def ended(outcome: OpenVocabulary | ExplorerError) -> None:
            del self._waiting[0]
            self._load_waiting()
            if isinstance(outcome, OpenVocabulary):
                self.add(outcome)
            else:
                self._report(outcome, source, self.compare_with)

        work = partial(_open, source, pattern)
        self._loading_compared.start(work, ended, title=_loading(source), failed=ended)

    def _report(self, error: ExplorerError, source: Source, again: Callable[..., None]) -> None:
        self.failed.emit(error)
        if isinstance(error, PatternNeeded):
            self.pattern_needed.emit(source, again)


def _open(source: Source, pattern: str | None) -> OpenVocabulary:
    return OpenVocabulary(sources.load(source, pattern), source, pattern)


def _loading(source: Source) -> str:
    return _("Loading {name}").format(name=Path(source).name)
