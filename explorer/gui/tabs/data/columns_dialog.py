"""Choosing the text and the group from a table's first rows."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from explorer.corpus import columns
from explorer.display.text import one_line, shortened
from explorer.gui.tabs.data.session import Session
from explorer.gui.theme import theme
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.keyed import choose, keyed_combo
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.translation import _


class _FirstRows(TableModel):
    def __init__(self, shown: Sequence[columns.Column]) -> None:
        super().__init__([Column(one_line(c.name), _width(c)) for c in shown])
        self._shown = shown
        self.marked: tuple[int, ...] = ()
        self.set_row_count(max(len(each.values) for each in shown))

    def cell(self, row: int, column: int) -> str:
        return one_line("".join(self._shown[column].values[row : row + 1]))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.BackgroundRole and index.column() in self.marked:
            return theme.colors.accent_soft
        return super().data(index, role)


def _width(column: columns.Column) -> int:
    return min(max(30 + 8 * max(map(len, (column.name, *column.values))), 70), 340)


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        assert session.source and session.preview
        self.setWindowTitle(_("Choose the columns"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._model = session, _FirstRows(session.preview.columns)
        titles = {c.name: one_line(shortened(c.name, 30)) for c in session.preview.columns}
        self.field = keyed_combo(_("Column with the text"), titles)
        self.group_by = keyed_combo(_("Column to group by"), titles)
        self.group_by.insertItem(0, _("The text's script"), None)
        self.group_by.setCurrentIndex(max(0, self.group_by.findData(session.source.group_by)))
        choose(self.field, session.source.field or "")
        self.table = Table(self._model, _("First rows"))
        self.table.setSelectionMode(Table.SelectionMode.NoSelection)
        self.table.setStyleSheet("QTableView::item { padding: 0 5px; }")
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().sectionClicked.connect(self.field.setCurrentIndex)
        self._lay_out()
        for combo in (self.field, self.group_by):
            combo.currentIndexChanged.connect(self._mark)
        self.accepted.connect(self._apply)
        self._mark()

    def _lay_out(self) -> None:
        card, row = Card(_("First rows")), QHBoxLayout()
        card.header.addWidget(Label(_("Click a heading to count that column."), "caption"))
        card.body.addWidget(self.table)
        for widget in (Label(_("Text")), self.field, Label(_("Group by")), self.group_by):
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(button(_("Cancel"), self.reject))
        row.addWidget(count := button(_("Count"), self.accept, "primary"))
        column = QVBoxLayout(self)
        column.addWidget(card, 1)
        column.addLayout(row)
        count.setDefault(True)
        self.field.setFocus()
        self.resize(900, 440)

    def _mark(self) -> None:
        self._model.marked = self.field.currentIndex(), self.group_by.currentIndex() - 1
        self.table.viewport().update()

    def _apply(self) -> None:
        self._session.change(field=self.field.currentData(), group_by=self.group_by.currentData())
