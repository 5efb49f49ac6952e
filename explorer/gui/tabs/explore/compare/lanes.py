"""Paints the lanes: each line of the text once for every vocabulary."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from explorer.display.tokens import Look
from explorer.gui.tabs.explore.compare.comparison import Comparison
from explorer.gui.tabs.explore.compare.lines import EM, HEIGHT, Lines, ShapedLine
from explorer.gui.tabs.explore.editor.bands import boxes, paint_blanks
from explorer.gui.tabs.explore.editor.geometry import Line
from explorer.gui.tabs.explore.sequence import Mark, gaps
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.comparison_marks import paint_agreed, paint_renumbered, paint_wedge
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch
from explorer.gui.widgets.text_marks import paint_pin
from explorer.gui.widgets.tiles import paint_outline, paint_text

LANE = HEIGHT + 6
BETWEEN = 7  # from one line's lanes to the next's
WIDEST_NAME = 170


class LanePainter:
    def __init__(self, comparison: Comparison, width: float) -> None:
        self.comparison, self.width = comparison, width
        self.names = [lane.document.tokenizer.name for lane in comparison.lanes]
        widest = max(map(QFontMetricsF(ui_font(12)).horizontalAdvance, self.names))
        self._left = min(widest + 1, WIDEST_NAME) + 14
        self.lines = Lines(comparison.data, width - self._left)
        self.line_height = LANE * len(self.names) + BETWEEN
        self._measured: dict[int, Line] = {}

    def paint(
        self,
        painter: QPainter,
        lines: Iterable[ShapedLine],
        selection: tuple[int, int] = (0, 0),
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shaped in lines:
            painter.translate(0, 3)
            for number in range(len(self.names)):
                self._paint_lane(painter, shaped, number, selection)
                painter.translate(0, LANE)
            painter.translate(0, BETWEEN - 3)
            if shaped.end < len(self.lines.data):
                painter.fillRect(QRectF(0, -3, self.width, 1), theme.colors.border)
        painter.restore()

    def token_at(self, start: int, point: QPointF, near: bool = False) -> tuple[int, int] | None:
        """The lane and token at a point, when the line of `start` is at the top."""
        row, y = divmod(point.y(), self.line_height)
        shaped = self.lines.at(self.lines.moved(start, int(row)))
        if not near and not any(islice(self.lines.onwards(start), int(row), int(row) + 1)):
            return None
        number, x = min(int(y // LANE), len(self.names) - 1), point.x() - self._left
        distances = [
            (max(box.left() - x, x - box.right()), mark.number)
            for mark, box in self._bands(self._measure(shaped), number)
        ]
        distance, index = min(distances, default=(0, -1))
        return (number, index) if index >= 0 and (near or distance < 2) else None

    def _measure(self, shaped: ShapedLine) -> Line:
        if shaped.start not in self._measured:
            if len(self._measured) > 100:
                self._measured.clear()
            self._measured[shaped.start] = shaped.measured()
        return self._measured[shaped.start]

    def _bands(self, line: Line, number: int) -> list[tuple[Mark, QRectF]]:
        last = line.end == len(self.lines.data)
        return [
            (mark, box)
            for mark in self.comparison.lanes[number].marks(line.start, line.end)
            if mark.start < line.end or last
            for box in boxes(line, mark.start - line.start, mark.end - line.start)
        ]

    def _paint_lane(
        self, painter: QPainter, shaped: ShapedLine, number: int, selection: tuple[int, int]
    ) -> None:
        colors, line, found = theme.colors, self._measure(shaped), self.comparison.differences
        painter.setFont(ui_font(12))
        name = QRectF(0, 0, self._left - 12, HEIGHT)
        paint_text(painter, name, self.names[number], colors.muted, Qt.AlignmentFlag.AlignRight)
        painter.save()
        painter.translate(self._left, 0)
        bands = self._bands(line, number)
        for start, end in gaps([mark for mark, _ in bands], line.start, line.end):
            if self.lines.data[int(start) : int(end)].strip(b" "):
                for box in boxes(line, start - line.start, end - line.start):
                    paint_dropped(painter, box)
        for mark, box in sorted(bands, key=lambda band: band[0].look is Look.INSERTED):
            self._paint_band(painter, mark, box)
            if found.renumbered[number][mark.number] and found.at(int(mark.start)) is None:
                paint_renumbered(painter, box)
        paint_blanks(painter, line, EM)
        painter.setPen(colors.text)
        shaped.draw(painter)
        for mark, box in bands:
            if mark.start < selection[1] and selection[0] < mark.end:
                paint_outline(painter, box.adjusted(-1, -1, 1, 1), width=1.5)
        self._paint_wedges(painter, line, number)
        painter.restore()

    def _paint_band(self, painter: QPainter, mark: Mark, box: QRectF) -> None:
        """Tokens on which all agree stay grey."""
        radius = min(3, box.width() / 3)
        agreed = len(self.names) > 1 and self.comparison.differences.at(int(mark.start)) is None
        if mark.look is Look.INSERTED:
            paint_pin(painter, box)
        elif mark.look is Look.PLAIN and agreed:
            paint_agreed(painter, box)
        else:
            paint_swatch(painter, box, mark.look, mark.hue, radius)

    def _paint_wedges(self, painter: QPainter, line: Line, number: int) -> None:
        """Under each boundary that some other vocabulary does not have."""
        unshared = self.comparison.differences.unshared[number]
        first, stop = unshared.searchsorted([*map(unshared.dtype.type, (line.start, line.end))])
        for offset in unshared[first:stop].tolist():
            paint_wedge(painter, QPointF(line.x(offset - line.start), HEIGHT - 2))
