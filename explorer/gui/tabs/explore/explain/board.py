"""The lattice of a Unigram model, or the search of WordPiece, with the characters lined up."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.analysis.explain.board import Board, Cell
from explorer.gui.tabs.explore.explain.picture import Picture, paint_token
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

ROW, HEADING, GAP, NARROWEST = 23, 19, 2, 16.0
_LEFT = Qt.AlignmentFlag.AlignLeft


class BoardPicture(Picture):
    def __init__(self, board: Board, tokens: Tokens, selected: int | None = None) -> None:
        self.board, self.selected, self._tokens = board, selected, tokens
        self._texts, self._notes = QFontMetricsF(mono_font(13)), QFontMetricsF(ui_font(10))
        edges = self._columns()
        self._cells: list[tuple[QRectF, Cell]] = []
        self._captions: list[tuple[QRectF, str]] = []
        self._headings: list[tuple[QRectF, str]] = []
        plain, bold = QFontMetricsF(ui_font(12)), QFontMetricsF(ui_font(11, bold=True))
        y = 0
        for rank in board:
            if rank.heading:
                width = bold.horizontalAdvance(rank.heading) + 2
                self._headings.append((QRectF(0, y, width, HEADING), rank.heading))
                y += HEADING
            for cell in rank.cells:
                box = QRectF(edges[cell.start], y, edges[cell.end] - edges[cell.start], ROW)
                self._cells.append((box.adjusted(0, 0, -GAP, -GAP), cell))
            width = plain.horizontalAdvance(rank.caption) + 2
            self._captions.append((QRectF(edges[-1] + 6, y, width, ROW - GAP), rank.caption))
            y += ROW
        self.size = QSizeF(max(box.right() for box, _ in self._captions + self._headings), y)
        self.boxes = {cell.index: box for box, cell in self._cells[::-1] if cell.index is not None}

    def _columns(self) -> list[float]:
        cells = {cell for rank in self.board for cell in rank.cells}
        widths = [NARROWEST] * max(cell.end for cell in cells)
        for cell in sorted(cells, key=lambda cell: (cell.end - cell.start, cell.start)):
            lack = sum(self._measure(cell)) + 6 + GAP - sum(widths[cell.start : cell.end])
            for column in range(cell.start, cell.end) if lack > 0 else ():
                widths[column] += lack / (cell.end - cell.start)
        return [0, *accumulate(widths)]

    def _measure(self, cell: Cell) -> tuple[float, float]:
        note = self._notes.horizontalAdvance(cell.note) + 3 if cell.note else 0
        return self._texts.horizontalAdvance(cell.text) + 1, note

    def _draw(self, painter: QPainter, exposed: QRectF) -> None:
        colors = theme.colors
        for font, color, labels in (
            (ui_font(11, bold=True), colors.muted, self._headings),
            (ui_font(12), colors.text, self._captions),
        ):
            painter.setFont(font)
            for box, text in labels:
                paint_text(painter, box, text, color, _LEFT)
        for box, cell in self._cells:
            if box.intersects(exposed):
                self._draw_cell(painter, box, cell)

    def _draw_cell(self, painter: QPainter, box: QRectF, cell: Cell) -> None:
        colors = theme.colors
        if cell.index is not None:
            paint_token(painter, box, self._tokens, cell.index)
            chosen = cell.index == self.selected
            paint_outline(painter, box, None if chosen else colors.muted, 2 if chosen else 1)
        elif cell.missing:
            paint_outline(painter, box, colors.muted, 1, Qt.PenStyle.DashLine)
        else:
            paint_tile(painter, box)
        text, note = self._measure(cell)
        place = QRectF(box.center().x() - (text + note) / 2, box.top(), text, box.height())
        painter.setFont(mono_font(13))
        paint_text(painter, place, cell.text, colors.muted if cell.missing else colors.text)
        if cell.note:
            painter.setFont(ui_font(10))
            place = QRectF(place.topRight() + QPointF(2, 1), QSizeF(note, box.height()))
            paint_text(
                painter,
                place,
                cell.note,
                colors.muted if cell.index is None else colors.text,
                _LEFT,
            )
