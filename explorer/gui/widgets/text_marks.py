"""The marks drawn among running text. `em` is the size of its font."""

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.gui.theme import theme
from explorer.gui.widgets.text_edit.textmap import STAND_INS

_SPACE = regex.compile(r"\p{Zs}")


def paint_pin(painter: QPainter, box: QRectF) -> None:
    """A token that the tokenizer inserted."""
    x, accent = box.center().x(), theme.colors.accent
    painter.fillRect(QRectF(x - 1, box.top(), 2, box.height()), accent)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(accent)
    painter.drawPolygon([box.topLeft(), box.topRight(), QPointF(x, box.top() + 7)])


def paint_cut(painter: QPainter, left: float, right: float, y: float, em: int) -> None:
    """The line under a character that is in more than one token."""
    pen = QPen(theme.colors.warning, max(1.5, em / 14))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setDashPattern([2.2, 1.3])
    painter.setPen(pen)
    painter.drawLine(QPointF(left + 1, y), QPointF(max(right - 1, left + 2), y))


def paint_blank(painter: QPainter, character: str, box: QRectF, baseline: float, em: int) -> None:
    """A character that has no ink."""
    colors, unit = theme.colors, em / 12
    middle = QPointF(box.center().x(), baseline - 0.32 * em)
    if character == " ":
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors.muted)
        painter.drawEllipse(middle, unit * 0.7, unit * 0.7)
        return
    color = colors.muted if character in "\t\n" else colors.warning
    painter.setPen(QPen(color, max(1, unit * 0.7)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if character == "\n":
        _stroke(painter, middle, unit, (2.5, -3), (2.5, 1), (-2.5, 1))
        _stroke(painter, middle, unit, (-0.8, -0.7), (-2.5, 1), (-0.8, 2.7))
    elif character == "\t":
        reach = min(box.width() / unit / 2 - 1, 5)
        _stroke(painter, middle, unit, (-reach, 0), (reach, 0))
        _stroke(painter, middle, unit, (reach - 1.7, -1.7), (reach, 0), (reach - 1.7, 1.7))
    elif _SPACE.match(character):
        painter.drawEllipse(middle, unit * 1.1, unit * 1.1)
    else:  # A notch tells a stand-in from the real symbol, and shows what has no width.
        painter.setBrush(colors.warning)
        _stroke(painter, QPointF(middle.x(), box.top()), unit, (-1, 0.4), (0, 2), (1, 0.4))
        if character not in STAND_INS:
            _stroke(painter, QPointF(middle.x(), box.top()), unit, (0, 2), (0, 5))


def _stroke(painter: QPainter, origin: QPointF, unit: float, *points: tuple[float, float]) -> None:
    painter.drawPolyline([origin + QPointF(x * unit, y * unit) for x, y in points])
