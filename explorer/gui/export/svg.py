"""SVG in which text is outlines.

Qt's generator writes text as text, which a viewer would shape anew in its own fonts, so that the
letters would leave their bands. This device stands before it and hands it only shapes.
"""

import regex
from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPixmap,
    QTextItem,
    QTransform,
)
from PySide6.QtSvg import QSvgGenerator

_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\ufe0f]|(?=\p{Emoji})[^\x00-\xff]")
_EMOJI_SCALE = 6  # Colour emoji have no outlines, so each becomes a small, sharp image.


class Outlines(QPaintDevice):
    def __init__(self, box: QRect) -> None:
        super().__init__()
        self.box = box
        self._buffer = QBuffer()
        self._generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        self._generator.setOutputDevice(self._buffer)
        self._generator.setViewBox(box)
        self._generator.setSize(box.size())
        self._generator.setResolution(96)
        self._generator.setTitle("Tokenizer Explorer")
        self._engine = _Relay(self._generator)

    def data(self) -> bytes:
        """Once painting has ended."""
        return _EMPTY_GROUP.sub(b"", bytes(self._buffer.data().data()))  # type: ignore[no-any-return]

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._generator.metric(metric)


_EMPTY_GROUP = regex.compile(rb"<g [^<>]*>\s*</g>\s*")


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

    def drawPath(self, path: QPainterPath) -> None:
        self._ready().drawPath(path)

    def drawPolygon(self, points: list[QPointF], mode: QPaintEngine.PolygonDrawMode) -> None:  # type: ignore[override]
        if mode == QPaintEngine.PolygonDrawMode.PolylineMode:
            self._ready().drawPolyline(points)
        else:
            self._ready().drawPolygon(points)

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
