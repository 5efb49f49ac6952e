"""Tokens on held-out text against the vocabulary's size, with a line at the size that is chosen."""

from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.engine.arrays import Ints
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.plot import ROW, Plot, Ticks
from explorer.gui.widgets.tiles import paint_text
from explorer.translation import _, number

_MOST_POINTS = 1_000


@dataclass(frozen=True, eq=False)
class Curve:
    axis: str
    sizes: Ints
    tokens: Ints
    before: int
    """The tokens with the old vocabulary, or 0 if there is none."""
    before_title: str


class SizeChart(Plot):
    def __init__(self) -> None:
        super().__init__(_("Tokens on held-out text"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(130)
        self.margins = QMarginsF(0, 8, 24, ROW)
        self._chosen = 0
        self._curve: Curve | None = None

    def show_curve(self, curve: Curve, largest: int) -> None:
        """The curve is a trial's, which may run out of pairs short of the `largest` size."""
        first = 0 if curve.before else int(curve.sizes[0])
        last, top = max(first + 1, largest), max(1, curve.before, int(curve.tokens.max()))
        self._curve = curve
        self.set_axes((first, last * 1.002), top * 1.04, _ticks(first, last), _ticks(0, top))

    def mark(self, size: int) -> None:
        self._chosen = size
        self.viewport().update()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if (curve := self._curve) is None:
            return
        area, colors, point = self.area, theme.colors, self.point(self._chosen, curve.before)
        shown = slice(None, None, 1 + len(curve.sizes) // _MOST_POINTS)
        self.paint_line(painter, curve.sizes[shown], curve.tokens[shown], QPen(colors.accent, 2.5))
        painter.setFont(ui_font())
        place = QRectF(area.left(), area.bottom() + ROW, area.width(), ROW)
        paint_text(painter, place, curve.axis, colors.muted)
        if curve.before:
            place.moveTop(point.y() + 2)
            (place.setLeft if point.x() < area.center().x() else place.setRight)(point.x())
            paint_text(painter, place, curve.before_title, colors.muted)
            painter.setPen(QPen(colors.muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(area.left(), point.y()), QPointF(area.right(), point.y()))
        painter.setPen(QPen(colors.warning, 2))
        painter.drawLine(QPointF(point.x(), area.top()), QPointF(point.x(), area.bottom()))


def _ticks(least: int, most: int) -> Ticks:
    power = 10 ** (len(str(most - least)) - 1)
    step = power if most - least >= 3 * power else max(1, power // 2)
    return {tick: number(tick) for tick in range(0, most + 1, step) if tick >= least}
