"""SVG in which text is outlines.

Qt's generator writes text as text, which a viewer would shape anew in its own fonts, so that the
letters would leave their bands. This device stands before it and hands it only shapes.
"""

import regex
from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
    QTextItem,
    QTransform,
)
from PySide6.QtSvg import QSvgGenerator

_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\ufe0f]|(?=\p{Emoji})[^\x00-\xff]")
_EMPTY_GROUP = regex.compile(rb"<g [^<>]*>\s*</g>\s*")
_EMOJI_SCALE = 6  # Colour emoji have no outlines, so each becomes a small, sharp image.


class Outlines(QPaintDevice):
    def __init__(self, box: QRectF) -> None:
        super().__init__()
        self.box = box
        self._buffer = QBuffer()
        self._generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        self._generator.setOutputDevice(self._buffer)
        self._generator.setViewBox(box)
        self._generator.setSize(box.size().toSize())
        self._generator.setResolution(96)
        self._generator.setTitle("Tokenizer Explorer")
        self._engine = _Relay(self._generator)

    def data(self) -> bytes:
        """Once painting has ended."""
        return bytes(_EMPTY_GROUP.sub(b"", bytes(self._buffer.data().data())))

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._generator.metric(metric)


class _Relay(QPaintEngine):
    """Qt reduces whatever is not overridden here to paths, glyphs included."""

    def __init__(self, target: QPaintDevice) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._target, self._out = target, QPainter()
        self._transform = QTransform()

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def begin(self, device: QPaintDevice) -> bool:
        return self._out.begin(self._target)

    def end(self) -> bool:
        return self._out.end()

    def updateState(self, state: QPaintEngineState) -> None:
        self._transform = state.transform()

    def drawPath(self, path: QPainterPath, filled: bool = True) -> None:
        if path.isEmpty():
            return
        out = self._ready()
        if not filled:
            out.setBrush(Qt.BrushStyle.NoBrush)
        if (pen := out.pen()).isCosmetic():  # Not every viewer knows strokes that do not scale.
            path = self._transform.map(path)
            pen.setCosmetic(False)
            out.resetTransform()
            out.setPen(pen)
        out.drawPath(path)

    def drawPolygon(self, points: list[QPointF], mode: QPaintEngine.PolygonDrawMode) -> None:  # type: ignore[override]
        path = QPainterPath()
        path.addPolygon(QPolygonF(points))
        closed = mode != QPaintEngine.PolygonDrawMode.PolylineMode
        if closed:
            path.closeSubpath()
        self.drawPath(path, filled=closed)

    def drawPixmap(self, place: QRectF, pixmap: QPixmap, part: QRectF) -> None:  # type: ignore[override]
        self._ready().drawPixmap(place, pixmap, part)

    def drawTextItem(self, origin: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        if not _EMOJI.search(item.text()):
            super().drawTextItem(origin, item)
            return
        box = QRectF(0, -item.ascent(), item.width(), item.ascent() + item.descent())
        box.adjust(-2, -2, 2, 2)
        image = QImage((box.size() * _EMOJI_SCALE).toSize(), QImage.Format.Format_ARGB32)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.scale(_EMOJI_SCALE, _EMOJI_SCALE)
            painter.setPen(self.painter().pen())
            painter.drawTextItem(-box.topLeft(), item)
        self._ready().drawImage(box.translated(origin), image)

    def _ready(self) -> QPainter:
        """The generator's painter, in the state of ours."""
        ours, out = self.painter(), self._out
        out.setTransform(self._transform)
        out.setPen(ours.pen())
        out.setBrush(ours.brush())
        out.setOpacity(ours.opacity())
        if ours.hasClipping():
            out.setClipRect(ours.clipBoundingRect())
        elif out.hasClipping():
            out.setClipping(False)
        return out
