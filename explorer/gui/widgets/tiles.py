"""A token drawn as a rounded tile."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from explorer.gui.theme import theme

RADIUS = 5.0
# As ints, because combining enums costs as much as drawing the text.
_CENTRE, _RIGHT = int(Qt.AlignmentFlag.AlignHCenter), int(Qt.AlignmentFlag.AlignRight)


def paint_tile(painter: QPainter, rect: QRectF, text: str = "", fill: QColor | None = None) -> None:
    """Draw in the painter's font, neutral unless `fill` is given. Long text is elided."""
    colors = theme.colors
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colors.border) if fill is None else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(colors.tile if fill is None else fill)
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)
    if text:
        paint_text(painter, rect, text, colors.text)


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    color: QColor,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """One line, centred vertically and elided to fit."""
    font, room = painter.font(), rect.width()
    shaped, width, height = _shaped(text, font)
    if width > room:
        shaped, width, height = _shaped(_elided(text, font, room), font)
    side = int(align)
    x = rect.left() + (room - width) * (0.5 if side & _CENTRE else 1 if side & _RIGHT else 0)
    painter.setPen(color)
    shaped.draw(painter, QPointF(x, rect.top() + (rect.height() - height) / 2))


@lru_cache(maxsize=4096)
def _shaped(text: str, font: QFont) -> tuple[QTextLayout, float, float]:
    """One line and its size, kept because shaping takes twice as long as drawing.

    QStaticText will not do: it draws an emoji too large for Qt's glyph cache at the origin.
    """
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    option.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
    shaped = QTextLayout(text.replace("\n", " "), font)
    shaped.setTextOption(option)
    shaped.setCacheEnabled(True)
    shaped.beginLayout()
    line = shaped.createLine()
    shaped.endLayout()
    return shaped, line.horizontalAdvance(), line.height()


@lru_cache(maxsize=4096)
def _elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)


def paint_outline(
    painter: QPainter,
    rect: QRectF,
    color: QColor | None = None,
    width: float = 2.0,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """The ring around a selected tile, in the accent colour unless another is given."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colors.accent if color is None else color, width, style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    inset = width / 2
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), RADIUS, RADIUS)
