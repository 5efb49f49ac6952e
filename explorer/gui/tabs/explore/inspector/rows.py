"""Paints rows of tiles with their columns lined up: Unigram's lattice, WordPiece's matches."""

from itertools import accumulate

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.analysis.explain.layout import Tile, TileRow
from explorer.gui.tabs.explore.inspector.picture import Picture
from explorer.gui.tabs.explore.inspector.tile import TilePainter
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.tiles import paint_text

ROW, HEADING, GAP, NARROWEST = 23, 19, 2, 16.0
_LEFT = Qt.AlignmentFlag.AlignLeft


class RowsPicture(Picture):
    def __init__(
        self, rows: tuple[TileRow, ...], tokens: Tokens, selected: int | None = None
    ) -> None:
        self.rows, self.selected, self._painter = rows, selected, TilePainter(tokens, 13)
        edges = self._columns()
        self._tiles: list[tuple[QRectF, Tile]] = []
        self._captions: list[tuple[QRectF, str]] = []
        self._headings: list[tuple[QRectF, str]] = []
        plain, bold = QFontMetricsF(ui_font(12)), QFontMetricsF(ui_font(11, bold=True))
        y = 0
        for row in rows:
            if row.heading:
                width = bold.horizontalAdvance(row.heading) + 2
                self._headings.append((QRectF(0, y, width, HEADING), row.heading))
                y += HEADING
            for tile in row.tiles:
                box = QRectF(edges[tile.start], y, edges[tile.end] - edges[tile.start], ROW)
                self._tiles.append((box.adjusted(0, 0, -GAP, -GAP), tile))
            width = plain.horizontalAdvance(row.caption) + 2
            self._captions.append((QRectF(edges[-1] + 6, y, width, ROW - GAP), row.caption))
            y += ROW
        self.size = QSizeF(max(box.right() for box, _ in self._captions + self._headings), y)
        self.boxes = {tile.index: box for box, tile in self._tiles[::-1] if tile.index is not None}

    def _columns(self) -> list[float]:
        tiles = {tile for row in self.rows for tile in row.tiles}
        widths = [NARROWEST] * max(tile.end for tile in tiles)
        for tile in sorted(tiles, key=lambda tile: (tile.end - tile.start, tile.start)):
            lack = (
                sum(self._painter.text_widths(tile)) + 6 + GAP - sum(widths[tile.start : tile.end])
            )
            for column in range(tile.start, tile.end) if lack > 0 else ():
                widths[column] += lack / (tile.end - tile.start)
        return [0, *accumulate(widths)]

    def _draw(self, painter: QPainter, exposed: QRectF) -> None:
        colors = theme.colors
        for font, color, labels in (
            (ui_font(11, bold=True), colors.muted, self._headings),
            (ui_font(12), colors.text, self._captions),
        ):
            painter.setFont(font)
            for box, text in labels:
                paint_text(painter, box, text, color, _LEFT)
        for box, tile in self._tiles:
            if box.intersects(exposed):
                self._painter.paint(painter, box, tile, self.selected)
