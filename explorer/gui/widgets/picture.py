"""Any painted widget as a PNG or SVG file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from explorer.gui.theme import theme
from explorer.storage.atomic import write_atomically

_PNG_SCALE = 2  # sharp on a slide


def save_picture(widget: QWidget, path: Path) -> None:
    """The widget at its present size, on the colour of a card. It need not be on screen.

    The file is SVG if its name ends in .svg, and otherwise PNG.
    """
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(widget.logicalDpiX())
        drawing.setSize(widget.size())
        drawing.setViewBox(widget.rect())
        _paint(widget, drawing)
    else:
        image = QImage(widget.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PNG_SCALE)
        _paint(widget, image)
        image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes
    write_atomically(path, bytes(buffer.data().data()))


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.fillRect(widget.rect(), theme.colors.card)
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
