"""Paints one tile of a trace."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.analysis.explain.layout import Tile
from explorer.gui.tabs.explore.inspector.picture import paint_token
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.han_font import han_font, han_forms
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile


class TilePainter:
    def __init__(self, tokens: Tokens, text_size: int) -> None:
        self._tokens, self._note_font = tokens, ui_font(10)
        self._font = han_font(mono_font(text_size), han_forms(tokens.document.data))
        self._texts, self._notes = QFontMetricsF(self._font), QFontMetricsF(self._note_font)

    def text_widths(self, tile: Tile) -> tuple[float, float]:
        """The widths of the tile's text and of its note."""
        note = self._notes.horizontalAdvance(tile.note) + 3 if tile.note else 0
        return self._texts.horizontalAdvance(tile.text) + 1, note

    def paint(self, painter: QPainter, box: QRectF, tile: Tile, selected: int | None) -> None:
        colors = theme.colors
        if tile.index is not None and tile.index < len(self._tokens):
            paint_token(painter, box, self._tokens, tile.index)
        elif tile.missing:
            paint_outline(painter, box, colors.muted, 1, Qt.PenStyle.DashLine)
        else:
            paint_tile(painter, box)
        if tile.index is not None and tile.index == selected:
            paint_outline(painter, box)
        elif tile.index is not None:
            paint_outline(painter, box, colors.muted, 1)
        text, note = self.text_widths(tile)
        text = min(text, box.width() - note)
        place = QRectF(box.center().x() - (text + note) / 2, box.top(), text, box.height())
        painter.setFont(self._font)
        paint_text(painter, place, tile.text, colors.muted if tile.missing else colors.text)
        if tile.note:
            painter.setFont(self._note_font)
            place = QRectF(place.topRight() + QPointF(2, 1), QSizeF(note, box.height()))
            color = colors.muted if tile.index is None else colors.text
            paint_text(painter, place, tile.note, color, Qt.AlignmentFlag.AlignLeft)
