"""A sample of a mark, to stand beside the words that explain it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.display.tiles import Cell, TileToken
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiled_text.line import PlacedTile
from explorer.gui.widgets.tiled_text.painting import paint_placed_tile
from explorer.gui.widgets.tiled_text.style import TileStyle

Paint = Callable[[QPainter, QRectF], object]


def paint_sample(token: TileToken, painter: QPainter, box: QRectF, text: str = "") -> None:
    paint_placed_tile(painter, PlacedTile(Cell(0, token, text, False), box, False), TileStyle(14))


class Sample(QWidget):
    def __init__(self, paint: Paint, width: int, height: int) -> None:
        super().__init__()
        self._paint = paint
        self.setFixedSize(width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter, QRectF(self.rect()))


class LegendEntry(QWidget):
    def __init__(self, paint: Paint, meaning: str) -> None:
        super().__init__()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 10, 0)
        row.setSpacing(5)
        row.addWidget(Sample(paint, 18, 14))
        row.addWidget(Label(meaning, "caption"))
