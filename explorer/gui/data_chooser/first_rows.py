"""The table of a data set's first rows."""

from collections.abc import Sequence
from typing import Any

from explorer.corpus import columns
from explorer.display.text import one_line
from explorer.gui.theme import theme
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.translation import _


class _Model(TableModel):
    shown: Sequence[columns.Column] = ()
    marked: Sequence[str] = ()

    def cell(self, row: int, column: int) -> str:
        return one_line("".join(self.shown[column].values[row : row + 1]))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.BackgroundRole and self.shown[index.column()].name in self.marked:
            return theme.colors.accent_soft
        return super().data(index, role)


class FirstRows(Table):
    def __init__(self) -> None:
        self._model = _Model([])
        super().__init__(self._model, _("First rows"))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self.setStyleSheet("QTableView::item { padding: 0 5px; }")
        self.horizontalHeader().setStretchLastSection(True)

    @property
    def marked(self) -> tuple[str, ...]:
        return tuple(self._model.marked)

    def show_columns(self, shown: Sequence[columns.Column], marked: Sequence[str]) -> None:
        model = self._model
        model.marked = marked
        if shown != model.shown:
            model.set_row_count(0)
            model.beginResetModel()
            model.shown, model.columns = shown, [Column(one_line(each.name)) for each in shown]
            model.endResetModel()
            for number, column in enumerate(shown):
                longest = max(map(len, (column.name, *column.values)))
                self.setColumnWidth(number, min(max(30 + 8 * longest, 70), 340))
        model.set_row_count(max((len(each.values) for each in shown), default=0))
