"""Every figure, in a table that sorts by any column."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent

from explorer.analysis.languages.metrics import METRICS, PREMIUM
from explorer.analysis.languages.row import Row
from explorer.gui.tabs.languages.bars import summary
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.translation import _, join_list

_NAMES = 2  # the columns before the metrics


class _Model(TableModel):
    def __init__(self) -> None:
        measure = QFontMetrics(ui_font(12, bold=True)).horizontalAdvance
        figures = [
            Column(m.title, max(measure(m.title) + 32, 76), right=True, help=m.definition)
            for m in METRICS
        ]
        notes = Column(_("Notes"), 220, help=_("Reasons to be careful with the figures."))
        super().__init__(
            [Column(_("Language"), 130), Column(_("Vocabulary"), 170), *figures, notes]
        )
        self._plain = self.columns
        self.rows: list[tuple[int, Row]] = []  # each with its vocabulary's place

    def cell(self, row: int, column: int) -> str:
        own = self.rows[row][1]
        if column < _NAMES:
            return (f"{own.label} ⚠" if own.flags else own.label, own.vocabulary)[column]
        if column - _NAMES < len(METRICS):
            return METRICS[column - _NAMES].text(own)
        return join_list(own.flag_labels())

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole:
            is_metric = 0 <= (place := index.column() - _NAMES) < len(METRICS)
            own = self.rows[index.row()][1]
            return tooltip(METRICS[place].definition if is_metric else summary(own))
        if role == Role.ForegroundRole and index.column() == len(self.columns) - 1:
            return theme.colors.warning
        return super().data(index, role)

    def arrange(self, rows: list[tuple[int, Row]], column: int, descending: bool) -> None:
        """Rows that lack the figure come last either way."""
        if 0 <= column - _NAMES < len(METRICS):
            metric, sign = METRICS[column - _NAMES], -1 if descending else 1
            rows.sort(key=lambda r: (metric.of(r[1]) is None, sign * (metric.of(r[1]) or 0)))
        else:
            field = {0: "label", 1: "vocabulary"}.get(column, "flags")
            rows.sort(key=lambda r: str(getattr(r[1], field)).casefold(), reverse=descending)
        self.rows = rows
        self.columns = [
            replace(each, title=f"{'↓' if descending else '↑'} {each.title}")
            if n == column
            else each
            for n, each in enumerate(self._plain)
        ]
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.columns) - 1)
        self.set_row_count(len(rows))


class Figures(Table):
    picked = Signal(object, int)  # the language's code, and its vocabulary's place

    def __init__(self) -> None:
        self._model = _Model()
        super().__init__(self._model, _("All figures"))
        self._rows: list[tuple[int, Row]] = []
        self._chosen: Row | None = None
        self._arranging = False
        self.setHorizontalScrollMode(Table.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setSortIndicatorShown(False)  # it would lie on top of a right-aligned title
        header.setSortIndicator(_NAMES + METRICS.index(PREMIUM), Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._arrange)
        self.selectionModel().currentRowChanged.connect(self._pick)

    def show_results(self, results: list[list[Row]], chosen: Row | None) -> None:
        self._rows = [(place, row) for place, rows in enumerate(results) for row in rows]
        self._chosen = chosen
        self.setColumnHidden(1, len(results) < 2)
        self._arrange()

    def _arrange(self) -> None:
        header = self.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._arranging = True
        self.setAutoScroll(False)
        self._model.arrange(list(self._rows), header.sortIndicatorSection(), descending)
        places = (n for n, (_place, row) in enumerate(self._model.rows) if row is self._chosen)
        column = max(self.currentIndex().column(), 0)
        self.setCurrentIndex(self._model.index(next(places, -1), column))
        self.setAutoScroll(True)
        self._arranging = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter on a cell does what a click on its heading does."""
        index = self.currentIndex()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not index.isValid():
            super().keyPressEvent(event)
            return
        header, order = self.horizontalHeader(), Qt.SortOrder
        again = header.sortIndicatorSection() == index.column()
        rising = again and header.sortIndicatorOrder() == order.AscendingOrder
        header.setSortIndicator(
            index.column(), order.DescendingOrder if rising else order.AscendingOrder
        )

    def _pick(self, index: Index) -> None:
        if index.isValid() and not self._arranging:
            place, row = self._model.rows[index.row()]
            self.picked.emit(row.language, place)
