"""The bar chart with its bars upright, for short labels such as numbers."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.tiles import paint_text

_LINE = 18


class ColumnChart(BarChart):
    """There is room for one figure: the chosen bar's, or else the highest's."""

    def slot(self, number: float) -> QRectF:
        width = (self.viewport().width() - 12) / max(1, len(self.bars))
        return QRectF(6 + number * width, 0, width, self.viewport().height())

    def extent(self, slot: QRectF, value: float) -> QRectF:
        height = value / self.longest * (slot.height() - 2 * _LINE)
        return QRectF(slot.left() + 2, slot.bottom() - _LINE - height, slot.width() - 4, height)

    def paint_labels(self, painter: QPainter, slot: QRectF, bar: Bar) -> None:
        painter.setFont(ui_font(11))
        place = QRectF(slot.center().x() - 30, slot.bottom() - _LINE, 60, _LINE)
        if self.bars[-2:-1] != [bar]:  # The last label is wide, as in "16+".
            paint_text(painter, place, bar.label, theme.colors.muted)
        highest = max(self.bars, key=lambda each: each.value)
        if bar.value and bar.key == (self.chosen or highest.key):
            half = painter.fontMetrics().horizontalAdvance(bar.figure) / 2
            place.moveTo(min(max(slot.center().x(), half), self.width() - half) - 30, 0)
            paint_text(painter, place, bar.figure, theme.colors.text)
