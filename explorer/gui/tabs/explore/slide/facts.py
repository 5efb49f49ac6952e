"""A slide without a text: large figures with their names, and points to remember."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.tours.tour import Step
from explorer.translation import _

_WRAPPED = Qt.TextFlag.TextWordWrap
_GAP, _FIGURES_HEIGHT = 34, 200  # pixels, before the slide is scaled to fit
_POINT_WIDTH, _NUMBER_WIDTH = 1040, 70


class Facts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Slide"))
        self._step = Step("", "")

    def show_step(self, step: Step) -> None:
        self._step = step
        self.setAccessibleDescription(" ".join([*map(" ".join, step.figures), *step.points]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        figures, points = self._figure_boxes(), self._point_boxes()
        around = QRectF(-1, 0, 2, 1)
        for box in figures + points:
            around = around.united(box)
        scale = min(1, self.width() / around.width(), (self.height() - _GAP) / around.height())
        with QPainter(self) as painter:
            painter.translate(self.rect().center())
            painter.scale(scale, scale)
            painter.translate(-around.center())
            for number, box in enumerate(figures):
                _paint_figure(painter, box, *self._step.figures[number], hue=(number + 1) // 2)
            for number, box in enumerate(points):
                _paint_point(painter, box, self._step.points[number], number)

    def _figure_boxes(self) -> list[QRectF]:
        large, small = QFontMetricsF(ui_font(68, True)), QFontMetricsF(ui_font(26))
        widths = [
            max(large.horizontalAdvance(figure), small.horizontalAdvance(name))
            + 24
            + 32 * bool(name)
            for figure, name in self._step.figures
        ]
        left = -sum(widths) / 2
        return [QRectF(left + sum(widths[:n]), 0, w, 170) for n, w in enumerate(widths)]

    def _point_boxes(self) -> list[QRectF]:
        metrics, room = QFontMetricsF(ui_font(30)), QRectF(0, 0, _POINT_WIDTH, 1000)
        sizes = [metrics.boundingRect(room, _WRAPPED, each) for each in self._step.points]
        width = max((size.width() for size in sizes), default=0) + _NUMBER_WIDTH + 2
        top, boxes = float(_FIGURES_HEIGHT * bool(self._step.figures)), []
        for size in sizes:
            boxes.append(QRectF(-width / 2, top, width, size.height()))
            top += size.height() + _GAP
        return boxes


def _paint_figure(painter: QPainter, box: QRectF, figure: str, name: str, hue: int) -> None:
    """A figure without a name is a sign between two others."""
    tile, colors = box.adjusted(0, 0, 0, -46), theme.colors
    if name:
        paint_tile(painter, tile, fill=colors.token(hue))
    painter.setFont(ui_font(68, True))
    paint_text(painter, tile, figure, colors.text if name else colors.muted)
    painter.setFont(ui_font(26))
    paint_text(painter, box.adjusted(0, tile.height() + 4, 0, 0), name, colors.text)


def _paint_point(painter: QPainter, box: QRectF, point: str, number: int) -> None:
    painter.setFont(ui_font(26, True))
    tile = QRectF(box.left(), box.top() - 2, 46, 46)
    paint_tile(painter, tile, str(number + 1), theme.colors.token(number))
    painter.setFont(ui_font(30))
    painter.setPen(theme.colors.text)
    painter.drawText(box.adjusted(_NUMBER_WIDTH, 0, 0, _GAP), _WRAPPED, point)
