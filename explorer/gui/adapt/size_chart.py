"""Tokens on held-out text against the vocabulary's size, with a line at the size that is chosen."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.engine.arrays import Ints
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.plot import ROW, Plot, Ticks
from explorer.gui.widgets.tiles import paint_text
from explorer.translation import _, number

_MOST_POINTS = 1_000


class SizeChart(Plot):
    def __init__(self) -> None:
        super().__init__(_("Tokens on held-out text"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(130)
        self.margins = QMarginsF(0, 8, 24, ROW)
        self._before = self._chosen = 0
        self._points: tuple[Ints, Ints] | None = None

    def show_curve(self, sizes: Ints, tokens: Ints, before: int, largest: int) -> None:
        """`before` is the tokens with the old vocabulary, or 0 if there is none.

        The curve is a trial's, which may run out of pairs short of the `largest` size.
        """
        first = 0 if before else int(sizes[0])
        last, top = max(first + 1, largest), max(1, before, int(tokens[0]))
        stride = 1 + len(sizes) // _MOST_POINTS
        self._before, self._points = before, (sizes[::stride], tokens[::stride])
        self.set_axes((first, last * 1.002), top * 1.04, _ticks(first, last), _ticks(0, top))

    def mark(self, size: int) -> None:
        self._chosen = size
        self.viewport().update()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        area, colors, point = self.area, theme.colors, self.point(self._chosen, self._before)
        if self._points:
            self.paint_line(painter, *self._points, QPen(colors.accent, 2.5))
        painter.setFont(ui_font())
        place = QRectF(area.left(), area.bottom() + ROW, area.width(), ROW)
        axis = _("Tokens added") if self._before else _("Vocabulary size")
        paint_text(painter, place, axis, colors.muted)
        if self._before:
            place.moveTop(point.y() + 2)
            (place.setLeft if point.x() < area.center().x() else place.setRight)(point.x())
            paint_text(painter, place, _("Before adapting"), colors.muted)
            painter.setPen(QPen(colors.muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(area.left(), point.y()), QPointF(area.right(), point.y()))
        painter.setPen(QPen(colors.warning, 2))
        painter.drawLine(QPointF(point.x(), area.top()), QPointF(point.x(), area.bottom()))


def _ticks(least: int, most: int) -> Ticks:
    power = 10 ** (len(str(most - least)) - 1)
    step = power if most - least >= 3 * power else max(1, power // 2)
    return {tick: number(tick) for tick in range(0, most + 1, step) if tick >= least}
