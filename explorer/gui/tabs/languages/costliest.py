"""The lists of a language's costliest words, characters and sentences."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar, QVBoxLayout, QWidget

from explorer.analysis.languages.costliest import Costliest, Item, Sentence
from explorer.analysis.languages.export import one_line
from explorer.display.characters import code_point, name
from explorer.display.text import glyph, shortened
from explorer.gui.theme import ui_font
from explorer.gui.widgets.labels import Label, tooltip
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel

_EACH = Column("Tokens each", 96, right=True, help="The tokens that it takes, on average.")
_TIMES = Column("Times", 66, right=True, help="How often it occurs.")
_TOKENS = Column("Tokens", 70, right=True, help="The tokens that it takes in all.")
_REFERENCE = Column("Reference", 84, right=True, help="The tokens of its reference translation.")
_HINTS = (
    "Double-click a word to open it in Explore.",
    "Double-click a character to open it in Explore.",
    "Double-click a sentence to open it in Explore with its translation.",
)


class _Model(TableModel):
    def __init__(self, columns: Sequence[Column], pixels: int, label: Callable[[str], str]) -> None:
        super().__init__(columns)
        self.items: Sequence[Item | Sentence] = ()
        self._font, self._label = ui_font(pixels), label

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


class CostliestLists(QWidget):
    def __init__(self, open_text: Callable[[str], None]) -> None:
        super().__init__()
        self._open_text = open_text
        self._models = (
            _Model([Column("Word"), _EACH, _TIMES, _TOKENS], 17, one_line),
            _Model([Column("Character"), _EACH, _TIMES, _TOKENS], 15, _character),
            _Model([Column("Sentence"), _TOKENS, _REFERENCE], 14, one_line),
        )
        self.kinds = QTabBar(drawBase=False, expanding=False)
        self.kinds.setAccessibleName("Costliest")
        self.pages = QStackedWidget()
        self.tables: list[Table] = []
        for title, model in zip(("Words", "Characters", "Sentences"), self._models, strict=True):
            table = Table(model, f"Costliest {title.lower()}")
            table.verticalHeader().setDefaultSectionSize(32)
            table.setStyleSheet("QTableView::item { padding: 0 5px; }")
            table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            table.activated.connect(self._open)
            self.kinds.addTab(title)
            self.pages.addWidget(table)
            self.tables.append(table)
        self._hint = Label(_HINTS[0], "caption", wrap=True)
        self.kinds.currentChanged.connect(self._turn)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.pages, 1)
        column.addWidget(self._hint)

    def show_lists(self, costliest: Costliest) -> None:
        lists: list[Sequence[Item | Sentence]]
        lists = [costliest.words, costliest.characters, costliest.sentences]
        for model, table, items in zip(self._models, self.tables, lists, strict=True):
            model.set_row_count(0)
            model.items = items
            model.set_row_count(len(items))
            table.scrollToTop()

    def _turn(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        self._hint.setText(_HINTS[index])

    def _open(self, index: Index) -> None:
        self._open_text(self._models[self.kinds.currentIndex()].items[index.row()].example)


def _character(character: str) -> str:
    return f"\u200e{glyph(character)}\u200e   {code_point(character)}"
