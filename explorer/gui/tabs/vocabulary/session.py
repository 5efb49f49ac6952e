"""What the tab's parts share: the index, the query and its result, and the selected token."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from explorer.analysis.vocabulary.family import Family, family_of
from explorer.analysis.vocabulary.index import RARE, UNUSED, Index
from explorer.analysis.vocabulary.search import Found, Query, search
from explorer.engine.arrays import Mask
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.worker import Job
from explorer.translation import _


class Session(QObject):
    """It works only while it is active, and catches up when it becomes so."""

    indexed = Signal()  # also when the index is dropped
    asked = Signal()
    searched = Signal()
    selected = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self._indexing = Job(state.worker, self)
        self._searching = Job(state.worker, self)
        self._relating = Job(state.worker, self)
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
        self._searching.discard()
        self.asked.emit()
        self._catch_up()

    def set_usage(self, usage: dict[str, Mask]) -> None:
        """Replace the kinds of token that come from a data set."""
        if self.index and (usage or UNUSED in self.index.kinds):
            own = {key: mask for key, mask in self.index.kinds.items() if key not in (UNUSED, RARE)}
            self.index = replace(self.index, kinds=own | usage)
            if self.query.kind in (UNUSED, RARE):
                self.ask(kind=self.query.kind if usage else "")
            self.indexed.emit()

    def select(self, token_id: int | None) -> None:
        self._wanted, self._follows, self._opening = token_id, False, False
        self._relating.discard()
        if token_id is None:
            self._related(None)
        self._catch_up()

    def open_selected(self) -> None:
        """Show the token in Explore, in a text that gives it."""
        self._opening = self._relating.running
        if self._opening or not self.family:
            return
        if self.family.example:
            self.state.open_text(self.family.example)
        else:
            message = _("No text was found that gives token {id}.")
            self.state.show_message(message.format(id=self.family.id))

    def _catch_up(self) -> None:
        tokenizer, index = self.state.tokenizer, self.index
        if not self._active or tokenizer is None:
            return
        if index is None:
            if not self._indexing.running:
                self._indexing.start(partial(Index.of, tokenizer), self._indexed)
            return
        if not self._answered and not self._searching.running:
            work = partial(search, index, self.query)
            self._searching.start(work, self._searched, failed=self._failed)
        shown = self.family.id if self.family else None
        if self._wanted is not None and self._wanted != shown and not self._relating.running:
            self._relating.start(partial(family_of, index, self._wanted), self._related)

    def _stop(self) -> None:
        for job in (self._indexing, self._searching, self._relating):
            job.discard()

    def _forget(self) -> None:
        """Even while hidden, or the index would keep a closed vocabulary in memory."""
        self._stop()
        self.index = self.found = self.family = self._wanted = None
        self.problem, self._answered, self._follows = "", False, True
        if self.query.kind in (UNUSED, RARE):
            self.query = replace(self.query, kind="")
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
