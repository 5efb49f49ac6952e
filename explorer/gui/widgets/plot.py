"""A plot with a line that is dragged along x.

The axes are painted here: pyqtgraph's own take longer to build than all the rest of the plot.
"""

from collections.abc import Mapping

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPen

from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.pixel_view import PixelView
from explorer.gui.widgets.tiles import paint_text

Ticks = Mapping[float, str]
ROW = 20  # pixels for a row of labels


class Plot(PixelView):
    """Items go into `box`, in the data's units. The scene is in pixels."""

    dragged = Signal(float)  # to this x
    tick_size = 11  # pixels

    def __init__(self, name: str) -> None:
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.margins = QMarginsF()  # around the box and its ticks
        self.still = False  # while it is painted for a picture, in which there is nothing to drag
        self._x_ticks: Ticks = {}
        self._y_ticks: Ticks = {}
        super().__init__(name)
        self.addItem(self.box)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def draw(self, scale: float) -> None:
        """Puts the items in. Their pens count the device's pixels, `scale` to each of ours."""

    def redraw(self) -> None:
        self.draw(self.devicePixelRatioF())
        self.viewport().update()

    def set_axes(self, xs: tuple[float, float], top: float, x_ticks: Ticks, y_ticks: Ticks) -> None:
        """y starts at 0, and has no axis without ticks."""
        self._x_ticks, self._y_ticks = x_ticks, y_ticks
        self.place_items()
        self.box.setRange(xRange=xs, yRange=(0, top), padding=0)

    @property
    def area(self) -> QRectF:
        return QRectF(self.box.geometry())

    def point(self, x: float, y: float = 0) -> QPointF:
        """In pixels."""
        return QPointF(self.box.mapViewToScene(QPointF(x, y)))

    def paint_line(self, painter: QPainter, xs: ArrayLike, ys: ArrayLike, pen: QPen) -> None:
        """Joins points that are given in the data's units."""
        origin, unit = self.point(0, 0), self.point(1, 1) - self.point(0, 0)
        path = pg.arrayToQPath(
            origin.x() + np.multiply(xs, unit.x()), origin.y() + np.multiply(ys, unit.y())
        )
        painter.strokePath(path, pen)

    def x_at(self, event: QMouseEvent) -> float:
        low, high = self.box.viewRange()[0]
        return float(min(max(self.box.mapSceneToView(event.position()).x(), low), high))

    def paint_still(self, painter: QPainter) -> None:
        self.still = True
        self.draw(painter.transform().m11())
        self.render(painter, QRectF(self.rect()), self.rect())
        self.still = False
        self.redraw()

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.box.isVisible():
            return
        area, colors = self.area, theme.colors
        painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), colors.border)
        if self._y_ticks:
            painter.fillRect(QRectF(area.left() - 1, area.top(), 1, area.height()), colors.border)
        painter.setFont(ui_font(self.tick_size))
        for x, text in self._x_ticks.items():
            width = QFontMetricsF(painter.font()).horizontalAdvance(text) + 2
            left = min(max(self.point(x).x() - width / 2, 0), self.width() - width)
            paint_text(painter, QRectF(left, area.bottom(), width, ROW), text, colors.muted)
        for y, text in self._y_ticks.items():
            place = QRectF(0, self.point(0, y).y() - ROW / 2, area.left() - 6, ROW)
            paint_text(painter, place, text, colors.muted, Qt.AlignmentFlag.AlignRight)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.box.isVisible():
            self.dragged.emit(self.x_at(event))

    def place_items(self) -> None:
        width = QFontMetricsF(ui_font(self.tick_size)).horizontalAdvance
        left = max((round(width(text)) + 12 for text in self._y_ticks.values()), default=0)
        whole = QRectF(self.viewport().rect())
        self.setSceneRect(whole)
        below = ROW if self._x_ticks else 0
        self.box.setGeometry(whole.marginsRemoved(self.margins).adjusted(left, 0, 0, -below))
