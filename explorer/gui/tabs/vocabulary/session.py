"""What the tab's parts share: the index, the query and its result, and the selected token."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from explorer.analysis.vocabulary.family import Family, family_of
from explorer.analysis.vocabulary.index import Index
from explorer.analysis.vocabulary.search import Found, Query, search
from explorer.errors import ExplorerError
from explorer.gui.state import State

INDEX, SEARCH, FAMILY = JOBS = "vocabulary/index", "vocabulary/search", "vocabulary/family"


class Session(QObject):
    """It works only while it is active, and catches up when it becomes so."""

    indexed = Signal()  # also when the index is dropped
    asked = Signal()
    searched = Signal()
    selected = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.query = Query()
        self.index: Index | None = None
        self.found: Found | None = None
        self.problem = ""  # why nothing is found
        self.family: Family | None = None
        self._wanted: int | None = None
        self._answered = False
        self._opening = False  # whether to open the wanted token once it is worked out
        self._follows = True  # whether the next result selects its first token
        self._active = False
        state.vocabulary_changed.connect(self._forget)

    @property
    def settled(self) -> bool:
        """Whether `found` is the answer to `query`."""
        return self._answered

    def set_active(self, active: bool) -> None:
        self._active = active
        if active:
            self._catch_up()
        else:
            self._stop()

    def ask(self, **changes: Any) -> None:
        """Change some fields of the query."""
        self.query, self._answered, self._follows = replace(self.query, **changes), False, True
        self.state.worker.discard(SEARCH)
        self.asked.emit()
        self._catch_up()

    def select(self, token_id: int | None) -> None:
        self._wanted, self._follows, self._opening = token_id, False, False
        self.state.worker.discard(FAMILY)
        if token_id is None:
            self._related(None)
        self._catch_up()

    def open_selected(self) -> None:
        """Show the token in Explore, in a text that gives it."""
        self._opening = self.state.worker.is_running(FAMILY)
        if self._opening or not self.family:
            return
        if self.family.example:
            self.state.open_text(self.family.example)
        else:
            self.state.show_message(f"No text was found that gives token {self.family.id}.")

    def _catch_up(self) -> None:
        worker, tokenizer, index = self.state.worker, self.state.tokenizer, self.index
        if not self._active or tokenizer is None:
            return
        if index is None:
            if not worker.is_running(INDEX):
                worker.submit(INDEX, partial(Index.of, tokenizer), self._indexed)
            return
        if not self._answered and not worker.is_running(SEARCH):
            work = partial(search, index, self.query)
            worker.submit(SEARCH, work, self._searched, failed=self._failed)
        shown = self.family.id if self.family else None
        if self._wanted is not None and self._wanted != shown and not worker.is_running(FAMILY):
            worker.submit(FAMILY, partial(family_of, index, self._wanted), self._related)

    def _stop(self) -> None:
        for job in JOBS:
            self.state.worker.discard(job)

    def _forget(self) -> None:
        """Even while hidden, or the index would keep a closed vocabulary in memory."""
        self._stop()
        self.index = self.found = self.family = self._wanted = None
        self.problem, self._answered, self._follows = "", False, True
        for signal in (self.indexed, self.searched, self.selected):
            signal.emit()
        self._catch_up()

    def _indexed(self, index: Index) -> None:
        self.index = index
        self.indexed.emit()
        self._catch_up()

    def _searched(self, found: Found | None, problem: str = "") -> None:
        self.found, self.problem, self._answered = found, problem, True
        self.searched.emit()
        if self._follows:
            self.select(int(found.ids[0]) if found and len(found.ids) else None)

    def _failed(self, error: ExplorerError) -> None:
        self._searched(None, str(error))

    def _related(self, family: Family | None) -> None:
        self.family = family
        self.selected.emit()
        if self._opening:
            self.open_selected()
