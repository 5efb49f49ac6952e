"""One token's tile, large."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.display.tiles import Cell, TileToken, tile_text
from explorer.gui.widgets.han_font import han_forms
from explorer.gui.widgets.tiled_text.line import PlacedTile
from explorer.gui.widgets.tiled_text.painting import paint_placed_tile
from explorer.gui.widgets.tiled_text.style import Role, TileStyle


class LargeToken(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(52)
        self._cell, self._context = Cell(0, TileToken(0, 0, b""), "", False), b""

    @property
    def text(self) -> str:
        return self._cell.text

    def show_token(self, token: TileToken, context: bytes = b"") -> None:
        """`context` is the text that the token comes from, for the forms of Han characters."""
        self._cell, self._context = Cell(0, token, *tile_text(token)), context or token.bytes
        self.setAccessibleName(self.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        styles = [TileStyle(size, han=han_forms(self._context)) for size in (28, 22, 17)]
        role: Role = "hex" if self._cell.is_code else "text"
        fitting = (s for s in styles if s.width(self.text, role) < self.width() - 16)
        with QPainter(self) as painter:
            tile = PlacedTile(self._cell, QRectF(self.rect()), False)
            paint_placed_tile(painter, tile, next(fitting, styles[-1]))
