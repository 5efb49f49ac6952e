"""Lists of costliest words, characters and sentences, for a card about a language or a group."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt

from explorer.analysis.languages.costliest import Item, Sentence
from explorer.display.characters import code_point, name
from explorer.display.text import glyph, one_line, shortened
from explorer.gui.theme import ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.translation import N_

_EACH = Column(N_("Tokens each"), 96, right=True, help=N_("The tokens that it takes, on average."))
_TIMES = Column(N_("Times"), 66, right=True, help=N_("How often it occurs."))
_TOKENS = Column(N_("Tokens"), 70, right=True, help=N_("The tokens that it takes in all."))
_REFERENCE = Column(
    N_("Reference"), 84, right=True, help=N_("The tokens of its reference translation.")
)


class CostliestModel(TableModel):
    def __init__(self, columns: Sequence[Column], pixels: int, label: Callable[[str], str]) -> None:
        super().__init__([each.translated() for each in columns])
        self.items: Sequence[Item | Sentence] = ()
        self._font, self._label = ui_font(pixels), label

    def show_items(self, items: Sequence[Item | Sentence]) -> None:
        self.set_row_count(0)
        self.items = items
        self.set_row_count(len(items))

    def cell(self, row: int, column: int) -> str:
        item = self.items[row]
        if column == 0:
            return self._label(shortened(item.text, 200))
        if isinstance(item, Sentence):
            return str((item.tokens, item.reference_tokens)[column - 1] or "–")
        each = f"{item.tokens / item.times:,.1f}".removesuffix(".0")
        return (each, f"{item.times:,}", f"{item.tokens:,.0f}")[column - 1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if index.column() == 0 and role == Role.FontRole:
            return self._font
        if index.column() == 0 and role == Role.ToolTipRole:
            text = self.items[index.row()].example.strip(" ")
            return tooltip(name(text) if len(text) == 1 else shortened(text, 1200))
        return super().data(index, role)


def words_model() -> CostliestModel:
    return CostliestModel([Column(N_("Word")), _EACH, _TIMES, _TOKENS], 17, one_line)


def characters_model() -> CostliestModel:
    return CostliestModel([Column(N_("Character")), _EACH, _TIMES, _TOKENS], 15, character_label)


def sentences_model() -> CostliestModel:
    return CostliestModel([Column(N_("Sentence")), _TOKENS, _REFERENCE], 14, one_line)


def text_table(model: TableModel, name: str) -> Table:
    """A table with rows tall enough for any script."""
    table = Table(model, name)
    table.verticalHeader().setDefaultSectionSize(32)
    table.setStyleSheet("QTableView::item { padding: 0 5px; }")
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return table


def character_label(character: str) -> str:
    return f"\u200e{glyph(character)}\u200e   {code_point(character)}"
