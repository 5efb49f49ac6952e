"""Pasted ids beside those of the text, a row for each place."""

from collections.abc import Sequence
from typing import Any

from explorer.analysis.ids.decoding import token_text
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.theme import theme
from explorer.gui.widgets.table import Column, Index, Role, TableModel
from explorer.translation import N_

COLUMNS = (
    Column(
        "#",
        72,
        mono=True,
        help=N_("The place in both lists, counted from 0. ≠ marks a difference."),
    ),
    Column(N_("Pasted"), 68, mono=True),
    Column(N_("Token"), mono=True),
    Column(N_("Text's"), 68, mono=True, help=N_("The ids of the text in the editor.")),
    Column(N_("Token"), mono=True),
)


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
