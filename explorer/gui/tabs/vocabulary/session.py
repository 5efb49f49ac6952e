"""What the tab's parts share: the index, the query and its result, and the selected token."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.analysis.vocabulary.family import Family, family_of
from explorer.analysis.vocabulary.index import RARE, UNTRAINED, UNUSED, Index
from explorer.analysis.vocabulary.search import Found, Query, search
from explorer.display.glossary import spelling_term
from explorer.engine.arrays import Mask
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.translation import _


class Session(QObject):
    """`found` and `family` stay until the next ones are ready, so that nothing flickers."""

    indexed = Signal()  # also when the index is dropped
    asked = Signal()
    searched = Signal()
    selected = Signal()

    def __init__(self, state: State, tab: QWidget) -> None:
        super().__init__(tab)
        self.state = state
        self.indexing = LazyJob[Index](state.worker, tab)
        self.searching = LazyJob[Found](state.worker, tab)
        self._relating = LazyJob[Family](state.worker, tab)
        self.query = Query()
        self.index: Index | None = None  # with the kinds of token that come from data or weights
        self._usage: dict[str, Mask] = {}
        self.found: Found | None = None
        self.family: Family | None = None
        self._awaited: int | None = None  # the token to select once there is an index
        self._opening = False  # whether to open the selected token once it is worked out
        self._follows = True  # whether the next result selects its first token
        self.indexing.changed.connect(self._take_index)
        self.searching.ended.connect(self._take_found)
        self._relating.ended.connect(self._take_family)
        state.vocabulary_changed.connect(self._follow_vocabulary)
        state.embeddings.changed.connect(self._take_table)
        self._follow_vocabulary()

    @property
    def spelling_term(self) -> str:
        """What this vocabulary's way of writing tokens is called, in English."""
        tokenizer = self.state.tokenizer
        return spelling_term(bool(tokenizer and tokenizer.vocabulary.byte_level))

    def ask(self, **changes: Any) -> None:
        """Change some fields of the query."""
        self.query, self._follows = replace(self.query, **changes), True
        self.asked.emit()
        if index := self.index:
            self.searching.want((index, self.query), partial(search, index, self.query))

    def set_usage(self, usage: dict[str, Mask]) -> None:
        """Replace the kinds of token that come from a data set."""
        if self.index and (usage or self._usage):
            self._usage = usage
            self._extend_index()
            if self.query.kind in (UNUSED, RARE):
                self.ask(kind=self.query.kind if usage else "")
            self.indexed.emit()

    def select(self, token_id: int | None) -> None:
        self._follows = self._opening = False
        if (index := self.indexing.result) and token_id is not None:
            self._relating.want((index, token_id), partial(family_of, index, token_id))
        else:
            self._relating.clear()
            self._take_family()

    def go_to(self, token_id: int) -> None:
        """Selects the token now, or else once the vocabulary has been read."""
        self._awaited = None if self.index else token_id
        self.select(token_id)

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

    def _follow_vocabulary(self) -> None:
        if tokenizer := self.state.tokenizer:
            self.indexing.want(tokenizer, partial(Index.of, tokenizer))

    def _extend_index(self) -> None:
        index = self.indexing.result
        if index and self._usage:
            index = replace(index, kinds=index.kinds | self._usage)
        if index and (table := self.state.embeddings.of(index.tokenizer)):
            index = index.with_table(table)
        self.index = index

    def _take_table(self) -> None:
        if self.index and self.state.embeddings.of(self.index.tokenizer):
            self._extend_index()
            self.indexed.emit()
            self.selected.emit()
            if self.query.kind == UNTRAINED:
                self.ask()

    def _take_index(self) -> None:
        self._usage, self.found = {}, None
        self._extend_index()
        self.searching.clear()
        self.select(None)
        self.searched.emit()
        self.ask(kind="" if self.query.kind in (UNUSED, RARE) else self.query.kind)
        self.indexed.emit()
        if self._awaited is not None:
            self.go_to(self._awaited)

    def _take_found(self) -> None:
        self.found = found = self.searching.result
        self.searched.emit()
        if self._follows:
            self.select(int(found.ids[0]) if found and len(found.ids) else None)
        else:
            self.selected.emit()  # for the list to mark its row

    def _take_family(self) -> None:
        self.family = self._relating.result
        self.selected.emit()
        if self._relating.error:
            self.state.show_error(self._relating.error)
        if self._opening:
            self.open_selected()
