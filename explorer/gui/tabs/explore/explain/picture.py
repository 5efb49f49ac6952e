"""Pictures that can be painted anywhere, and the view that shows one on screen."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QAbstractScrollArea

from explorer.display.tokens import Token
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.widgets.swatch import paint_swatch

SMALLEST, LARGEST = 0.85, 1.6  # a picture is scaled to fit, within these bounds


class Picture(ABC):
    size: QSizeF
    boxes: dict[int, QRectF]  # of the tokens, by their place in the encoding
    selected: int | None = None

    def paint(self, painter: QPainter, exposed: QRectF | None = None) -> None:
        """Paint from the origin, at `size`, on whatever background is there."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw(painter, exposed or QRectF(QPointF(), self.size))
        painter.restore()

    @abstractmethod
    def _draw(self, painter: QPainter, exposed: QRectF) -> None: ...


def paint_token(painter: QPainter, box: QRectF, tokens: Tokens, index: int) -> None:
    """Paint a token's tile in the look and hue that the token has in the editor."""
    paint_swatch(painter, box, Token.at(tokens.document, index).look, int(tokens.hues[index]), 5)


class PictureView(QAbstractScrollArea):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(self.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.picture: Picture | None = None
        self._scale = 1.0

    def show_picture(self, picture: Picture | None) -> None:
        self.picture = picture
        self._fit()
        self.verticalScrollBar().setValue(0)
        if picture and picture.selected in picture.boxes:
            self.reveal(picture.boxes[picture.selected].center().x())
        self.viewport().update()

    def reveal(self, x: float) -> None:
        bar, width = self.horizontalScrollBar(), self.viewport().width()
        if not 0.1 * width < x * self._scale - bar.value() < 0.9 * width:
            bar.setValue(int(x * self._scale - width / 2))

    def transform(self) -> QTransform:
        """From the picture to the viewport."""
        width = self.picture.size.width() * self._scale if self.picture else 0
        x = max(0, self.viewport().width() - width) // 2 - self.horizontalScrollBar().value()
        return QTransform(self._scale, 0, 0, self._scale, x, -self.verticalScrollBar().value())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture:
            with QPainter(self.viewport()) as painter:
                painter.setTransform(self.transform())
                exposed = self.transform().inverted()[0].mapRect(QRectF(event.rect()))
                self.picture.paint(painter, exposed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.picture and event.button() == Qt.MouseButton.LeftButton:
            point = self.transform().inverted()[0].map(event.position())
            for index, box in self.picture.boxes.items():
                if box.contains(point):
                    self.picked.emit(index)
                    break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        size = self.picture.size if self.picture else QSizeF(1, 1)
        room = self.maximumViewportSize()  # does not depend on the scroll bars
        across, down = (room.width() - 12) / size.width(), (room.height() - 12) / size.height()
        if down < SMALLEST:  # it must scroll anyway, so it may as well be easy to read
            down = 1.1
        self._scale = max(SMALLEST, min(LARGEST, across, down))
        for bar, needed, page in (
            (self.horizontalScrollBar(), size.width(), self.viewport().width()),
            (self.verticalScrollBar(), size.height(), self.viewport().height()),
        ):
            bar.setRange(0, max(0, int(needed * self._scale) - page))
            bar.setPageStep(page)
            bar.setSingleStep(30)
