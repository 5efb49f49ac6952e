"""The lists of a language's costliest words, characters and sentences."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from explorer.analysis.languages.costliest import Costliest, Item, Sentence
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.costliest import (
    characters_model,
    sentences_model,
    text_table,
    words_model,
)
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.table import Index, Table
from explorer.translation import _


class CostliestLists(QWidget):
    def __init__(self, open_text: Callable[[str], None]) -> None:
        super().__init__()
        self._open_text = open_text
        self._models = words_model(), characters_model(), sentences_model()
        self.kinds = QTabBar(drawBase=False, expanding=False)
        self.kinds.setAccessibleName(_("Costliest"))
        self.pages = QStackedWidget()
        self.tables: list[Table] = []
        titles = _("Words"), _("Characters"), _("Sentences")
        names = _("Costliest words"), _("Costliest characters"), _("Costliest sentences")
        for title, name, model in zip(titles, names, self._models, strict=True):
            table = text_table(model, name)
            table.activated.connect(self._open)
            self.kinds.addTab(title)
            self.pages.addWidget(table)
            self.tables.append(table)
        hint = Label(_("Double-click one to open it in Explore."), "caption", wrap=True)
        self.kinds.currentChanged.connect(self.pages.setCurrentIndex)
        column_in(self, self.pages, hint, grows=self.pages)

    def show_lists(self, costliest: Costliest) -> None:
        lists: list[Sequence[Item | Sentence]]
        lists = [costliest.words, costliest.characters, costliest.sentences]
        for model, table, items in zip(self._models, self.tables, lists, strict=True):
            model.show_items(items)
            table.scrollToTop()

    def _open(self, index: Index) -> None:
        self._open_text(self._models[self.kinds.currentIndex()].items[index.row()].example)
