"""Tokens on held-out text against tokens added, with a line at the size that is chosen."""

import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.adaptation.curve import SizeCurve
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.plot import ROW, Plot, Ticks
from explorer.gui.widgets.tiles import paint_text
from explorer.translation import _, number


class SizeChart(Plot):
    def __init__(self) -> None:
        super().__init__(_("Tokens on held-out text"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(130)
        self.margins = QMarginsF(0, 8, 24, ROW)
        self._before = self._chosen = 0
        self._curve = pg.PlotCurveItem(pen=pg.mkPen(theme.colors.accent, width=2.5), antialias=True)
        self.box.addItem(self._curve)

    def show_curve(self, curve: SizeCurve, before: int, most_added: int) -> None:
        """`before` is the tokens with the old vocabulary, or 0 if there is none.

        The curve is a trial's, which may run out of pairs short of `most_added`.
        """
        last, top = max(1, most_added), max(1, before, int(curve.tokens[0]))
        self._before = before
        self._curve.setData(curve.added, curve.tokens)
        self.set_axes((0, last * 1.004), top * 1.04, _ticks(last), _ticks(top))

    def mark(self, added: int) -> None:
        self._chosen = added
        self.viewport().update()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.box.isVisible():
            return
        area, colors, point = self.area, theme.colors, self.point(self._chosen, self._before)
        painter.setFont(ui_font())
        place = QRectF(area.left(), area.bottom() + ROW, area.width(), ROW)
        paint_text(painter, place, _("Tokens added"), colors.muted)
        if self._before:
            place.moveTop(point.y() + 2)
            (place.setLeft if point.x() < area.center().x() else place.setRight)(point.x())
            paint_text(painter, place, _("Before adapting"), colors.muted)
            painter.setPen(QPen(colors.muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(area.left(), point.y()), QPointF(area.right(), point.y()))
        painter.setPen(QPen(colors.warning, 2))
        painter.drawLine(QPointF(point.x(), area.top()), QPointF(point.x(), area.bottom()))


def _ticks(most: int) -> Ticks:
    power = 10 ** (len(str(most)) - 1)
    step = power if most >= 3 * power else max(1, power // 2)
    return {tick: number(tick) for tick in range(0, most + 1, step)}
