"""Pictures that can be painted anywhere, and the view that shows one on screen."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QAbstractScrollArea

from explorer.display.tokens import Token
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.widgets.swatch import paint_swatch

SMALLEST, LARGEST = 0.8, 1.7  # a picture is scaled to fit, within these bounds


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
    """As high as its picture. One that is too wide scrolls sideways."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(self.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.picture: Picture | None = None
        self._scale, self._tallest = 1.0, 0
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_tallest(self, pixels: int) -> None:
        """Lets the picture grow up to that height. With 0, it keeps its own size or shrinks."""
        self._tallest = pixels
        self._fit()

    def show_picture(self, picture: Picture | None) -> None:
        self.picture = picture
        self._fit()
        self.setVisible(picture is not None)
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
        return QTransform(self._scale, 0, 0, self._scale, x, 0)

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
        largest = min(LARGEST, max(1.0, self._tallest / size.height()))
        self._scale = max(SMALLEST, min(largest, self.width() / size.width()))
        bar = self.horizontalScrollBar()
        bar.setRange(0, max(0, int(size.width() * self._scale) - self.width()))
        bar.setPageStep(self.width())
        bar.setSingleStep(30)
        self.setFixedHeight(round(size.height() * self._scale) + (14 if bar.maximum() else 2))
        self.viewport().update()
