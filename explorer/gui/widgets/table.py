"""A table whose cells are computed only when they are on screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView, QTableView

from explorer.gui.theme import mono_font
from explorer.gui.widgets.labels import tooltip
from explorer.translation import _

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
ROW_HEIGHT = 26


@dataclass(frozen=True)
class Column:
    title: str
    width: int = 0  # 0 shares the room that is left
    mono: bool = False
    right: bool = False
    help: str = ""

    def translated(self) -> "Column":
        """For a column in a constant, whose words are marked with N_."""
        return replace(self, title=_(self.title), help=_(self.help))

    @cached_property
    def alignment(self) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self.right else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute


class TableModel(QAbstractTableModel):
    """Subclasses give `cell` and call `set_row_count` whenever their data changes."""

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = columns
        self._rows = 0
        self._mono = mono_font()

    def cell(self, row: int, column: int) -> str:
        raise NotImplementedError

    def set_row_count(self, rows: int) -> None:
        """Unlike a reset, this keeps the view's place and selection."""
        if rows > self._rows:
            self.beginInsertRows(ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, len(self.columns) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.cell(index.row(), index.column())
        if role == Role.ToolTipRole:
            return tooltip(self.cell(index.row(), index.column()))
        if role == Role.FontRole and self.columns[index.column()].mono:
            return self._mono
        if role == Role.TextAlignmentRole:
            return self.columns[index.column()].alignment
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        if role == Role.DisplayRole:
            return column.title
        if role == Role.ToolTipRole:
            return tooltip(column.help) or None
        return column.alignment if role == Role.TextAlignmentRole else None


class Table(QTableView):
    def __init__(self, model: TableModel, name: str) -> None:
        super().__init__()
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(ROW_HEIGHT)
        header.setHighlightSections(False)
        for number, column in enumerate(model.columns):
            if column.width:
                header.resizeSection(number, column.width)
            else:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)

    def copy(self) -> None:
        """The current cell, as Edit > Copy asks."""
        if self.currentIndex().isValid():
            QGuiApplication.clipboard().setText(self.currentIndex().data())
