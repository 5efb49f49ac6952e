"""How each kind of token looks, wherever it is drawn. None differs by colour alone."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from explorer.display.tokens import Look
from explorer.gui.theme import theme


def paint_swatch(
    painter: QPainter, rect: QRectF, look: Look, hue: int | None, radius: float = 4
) -> None:
    """A plain token with no hue is neutral."""
    colors = theme.colors
    if look is Look.PLAIN:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors.tile if hue is None else colors.token(hue))
    else:
        fill, pen = {
            Look.SPECIAL: (colors.tile, QPen(colors.muted, 1.2)),
            Look.UNKNOWN: (colors.warning_soft, QPen(colors.warning, 1.5, Qt.PenStyle.DotLine)),
            Look.INSERTED: (colors.accent_soft, QPen(colors.accent, 1.2, Qt.PenStyle.DashLine)),
        }[look]
        painter.setPen(pen)
        painter.setBrush(fill)
        rect = rect.adjusted(0.6, 0.6, -0.6, -0.6)
    painter.drawRoundedRect(rect, radius, radius)


def paint_untrained(painter: QPainter, rect: QRectF) -> None:
    """A folded corner, over the token's swatch."""
    size, corner = min(0.4 * rect.height(), rect.width()), rect.topRight()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colors.warning)
    painter.drawPolygon([corner, corner - QPointF(size, 0), corner + QPointF(0, size)])


def paint_dropped(painter: QPainter, rect: QRectF) -> None:
    color = QColor(theme.colors.muted)
    color.setAlpha(130)
    painter.fillRect(rect.toRect(), QBrush(color, Qt.BrushStyle.BDiagPattern))
