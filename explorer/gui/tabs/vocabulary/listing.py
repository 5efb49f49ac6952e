"""A table of tokens, given by id."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication

from explorer.analysis.vocabulary.index import UNREACHABLE, Index
from explorer.analysis.vocabulary.scripts import script_label
from explorer.display.labels import Form, label_of
from explorer.engine.arrays import Ints
from explorer.engine.trace import made_by
from explorer.gui.widgets.table import Column, Table, TableModel
from explorer.translation import _

NO_IDS = np.empty(0, np.int64)


def _origin(index: Index, token_id: int) -> str:
    if index.kinds[UNREACHABLE][token_id]:
        return _("unreachable")
    return made_by(index.tokenizer, token_id)


FACTS: dict[str, Callable[[Index, int], str]] = {
    "id": lambda _index, id_: str(id_),
    "token": Index.label,
    "spelling": lambda index, id_: label_of(index.tokenizer, id_, Form.G_FORM),
    "bytes": lambda index, id_: label_of(index.tokenizer, id_, Form.HEX),
    "script": lambda index, id_: script_label(index.script(id_)),
    "origin": _origin,
    "distance": lambda index, id_: f"{index.table.distances[id_]:.3f}" if index.table else "",
}


class _Model(TableModel):
    source: Index | None = None
    ids: Ints = NO_IDS
    facts: tuple[str, ...] = ()  # each column's key in FACTS

    def cell(self, row: int, column: int) -> str:
        if self.source is None or row >= len(self.ids):
            return ""
        text = FACTS[self.facts[column]](self.source, self.ids.item(row))
        # The left-to-right mark keeps a leading ␣ or ## at the left of an Arabic token too.
        return "\u200e" + text


class Listing(Table):
    def __init__(self, name: str, columns: Mapping[str, Column]) -> None:
        self.tokens = _Model([column.translated() for column in columns.values()])
        self.tokens.facts = tuple(columns)
        super().__init__(self.tokens, name)

    def show_ids(self, index: Index | None, ids: Ints) -> None:
        self.setCurrentIndex(QModelIndex())
        self.tokens.source, self.tokens.ids = index, ids
        self.tokens.set_row_count(len(ids))
        self.scrollToTop()

    def rename(self, fact: str, title: str, help: str) -> None:
        place, columns = self.tokens.facts.index(fact), list(self.tokens.columns)
        columns[place] = replace(columns[place], title=title, help=help)
        self.tokens.columns = columns
        self.tokens.headerDataChanged.emit(Qt.Orientation.Horizontal, place, place)

    def id_at(self, place: QModelIndex) -> int:
        return int(self.tokens.ids[place.row()])

    def copy(self) -> None:
        if self.currentIndex().isValid():
            QGuiApplication.clipboard().setText(self.currentIndex().data().removeprefix("\u200e"))
