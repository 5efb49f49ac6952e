"""Pasted ids beside those of a text, a row for each place."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from explorer.analysis.ids.decoding import text_of, token_text
from explorer.analysis.ids.difference import Difference, compare
from explorer.analysis.ids.spellings import Row
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import TEXT, Session
from explorer.gui.theme import theme
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.translation import N_, _, join_sentences

OWN = "own"  # the ids that the pasted ids' text has
COLUMNS = (
    Column(
        "#",
        72,
        mono=True,
        help=N_("The place in both lists, counted from 0. ≠ marks a difference."),
    ),
    Column(N_("Pasted"), 68, mono=True),
    Column(N_("Token"), mono=True),
    Column(N_("Text's"), 68, mono=True),
    Column(N_("Token"), mono=True),
)


class _Pair(NamedTuple):
    tokenizer: Tokenizer
    pasted: list[int]
    own: Sequence[int]
    difference: Difference | None


class SideBySide(TableModel):
    def __init__(self) -> None:
        super().__init__([each.translated() for each in COLUMNS])
        self._tokenizer: Tokenizer | None = None
        self._lists: tuple[Sequence[int], Sequence[int]] = ([], [])
        self._first: int | None = None

    def show(
        self, tokenizer: Tokenizer | None, pasted: list[int], own: Sequence[int], first: int | None
    ) -> None:
        self._tokenizer, self._lists, self._first = tokenizer, (pasted, own), first
        self.set_row_count(max(len(pasted), len(own)))

    def cell(self, row: int, column: int) -> str:
        if column == 0:
            pasted, own = (list(ids[row : row + 1]) for ids in self._lists)
            return f"{row} ≠" if pasted != own and all(self._lists) else str(row)
        ids = self._lists[column > 2]
        if row >= len(ids) or self._tokenizer is None:
            return ""
        return str(ids[row]) if column % 2 else token_text(ids[row], self._tokenizer)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.BackgroundRole and index.row() == self._first:
            return theme.colors.warning_soft
        if role == Role.ForegroundRole and index.column() == 0:
            return theme.colors.warning if index.row() == self._first else theme.colors.muted
        return super().data(index, role)


class IdsComparison(QWidget):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = LazyJob[_Pair](state.worker, self)
        self.verdict, self.causes = Label(role="strong"), Label(wrap=True)
        self.jump = button(_("Jump to it"), self.jump_to_difference, "quiet")
        self._model = SideBySide()
        self.table = Table(self._model, _("Pasted ids beside the text's"))
        heading = row_in(None, self.verdict, self.jump, None)
        column_in(self, heading, self.causes, self.table, grows=self.table)
        self.setFocusProxy(self.table)
        self.table.selectionModel().currentRowChanged.connect(self._pick)
        self._job.changed.connect(self._show)
        self._show()

    def compare_with(self, against: str | None) -> None:
        """OWN, TEXT, or None for nothing."""
        pasted, typed = self._session.tokens, self._session.offers[TEXT]
        if against is None or not pasted or (against == TEXT and not typed.exact):
            self._job.clear()
        else:
            key = pasted.document, typed.tokens if against == TEXT else None
            self._job.want(key, partial(_pair, *key))

    def jump_to_difference(self) -> None:
        if (pair := self._job.result) and pair.difference:
            self._scroll_to(pair.difference.at)
            self._session.select(min(pair.difference.at, len(pair.pasted) - 1))

    def _show(self) -> None:
        pair = self._job.result
        difference, verdict, causes = pair.difference if pair else None, "", self._job.error
        if pair and not pair.own:
            difference, verdict = None, _("No text to compare with")
            causes = _("Put the text that you expected in the Text input.")
        elif difference:
            verdict = _("First difference at #{at}").format(at=difference.at)
            causes = join_sentences(difference.causes)
            causes = causes or _("None of the usual causes fits: compare the tokens.")
        elif pair:
            verdict = _("The same ids as the text")
        self.verdict.setText(verdict)
        set_role(self.verdict, "warning" if difference else "strong")
        self.causes.setText(causes)
        self.causes.setVisible(bool(causes))
        self.jump.setVisible(difference is not None)
        if pair:
            first = difference.at if difference else None
            self._model.show(pair.tokenizer, pair.pasted, pair.own, first)
        else:
            self._model.show(None, [], [], None)
        if difference:
            self._scroll_to(difference.at)

    def _scroll_to(self, row: int) -> None:
        self.table.scrollTo(self._model.index(max(row - 2, 0), 0), Table.ScrollHint.PositionAtTop)

    def _pick(self, current: QModelIndex) -> None:
        if self.table.hasFocus():
            self._session.select(current.row())


def _pair(pasted: Document, typed: Tokens | None) -> _Pair:
    """Without the typed text, the other ids are those of the pasted ids' own."""
    tokenizer, ids = pasted.tokenizer, pasted.encoding.ids
    if typed is None:
        encoding = tokenizer.encode(text_of(Row(ids), tokenizer))
    else:
        encoding = typed.document.encoding
    own = encoding.id_array.data  # a list of millions would hold up the window
    return _Pair(tokenizer, ids, own, compare(ids, own, tokenizer))
