"""Paints one tile of a trace, for the inspector and for Explain."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.analysis.explain.layout import Tile
from explorer.gui.tabs.explore.explain.picture import paint_token
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

_NOTE_SIZE = 10


def text_widths(tile: Tile, size: int) -> tuple[float, float]:
    """The widths of the tile's text and of its note."""
    note = QFontMetricsF(ui_font(_NOTE_SIZE)).horizontalAdvance(tile.note) + 3 if tile.note else 0
    return QFontMetricsF(mono_font(size)).horizontalAdvance(tile.text) + 1, note


def paint_step_tile(
    painter: QPainter, box: QRectF, tile: Tile, tokens: Tokens, selected: int | None, size: int
) -> None:
    colors = theme.colors
    if tile.index is not None and tile.index < len(tokens):
        paint_token(painter, box, tokens, tile.index)
    elif tile.missing:
        paint_outline(painter, box, colors.muted, 1, Qt.PenStyle.DashLine)
    else:
        paint_tile(painter, box, "", colors.accent_soft if tile.new else None)
    if tile.index is not None and tile.index == selected:
        paint_outline(painter, box)
    elif tile.index is not None or tile.new:
        paint_outline(painter, box, colors.muted, 1)
    text, note = text_widths(tile, size)
    text = min(text, box.width() - note)
    place = QRectF(box.center().x() - (text + note) / 2, box.top(), text, box.height())
    painter.setFont(mono_font(size))
    paint_text(painter, place, tile.text, colors.muted if tile.missing else colors.text)
    if tile.note:
        painter.setFont(ui_font(_NOTE_SIZE))
        place = QRectF(place.topRight() + QPointF(2, 1), QSizeF(note, box.height()))
        color = colors.muted if tile.index is None else colors.text
        paint_text(painter, place, tile.note, color, Qt.AlignmentFlag.AlignLeft)
