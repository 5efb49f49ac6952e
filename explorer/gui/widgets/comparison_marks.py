"""The marks by which Compare shows where vocabularies agree and differ."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.gui.theme import theme


def paint_agreed(painter: QPainter, box: QRectF) -> None:
    radius = min(3, box.width() / 3)
    painter.setPen(QPen(theme.colors.border))
    painter.setBrush(theme.colors.tile)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def paint_renumbered(painter: QPainter, box: QRectF) -> None:
    """A double line along the foot of the token."""
    for above in (1, 3.5):
        line = QRectF(box.left() + 1, box.bottom() - above, max(1, box.width() - 2), 1)
        painter.fillRect(line, theme.colors.accent)


def paint_wedge(painter: QPainter, tip: QPointF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colors.warning)
    painter.drawPolygon([tip, tip + QPointF(2.4, 6), tip + QPointF(-2.4, 6)])
