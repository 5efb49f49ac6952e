"""Draws a slide's rows of tiles at one size, the largest at which all of them fit."""

from bisect import bisect_left
from dataclasses import replace
from itertools import takewhile

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from explorer.display.tiles import TiledText
from explorer.gui.tabs.explore.slide.content import Content, Part
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.han_font import han_forms
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.line import Line
from explorer.gui.widgets.tiled_text.painting import paint_fusion, paint_lines
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_text
from explorer.translation import _

_UNBROKEN_SIZES = (84, 72, 62, 54, 47, 41)  # worth having only if no line has to wrap
_SIZES = (*_UNBROKEN_SIZES, 36, 32, 28, 25, 22, 20, 18, 16, 14, 12)
_FOOT, _NOTE, _GAP = 84, 26, 24  # pixels: a part's figure and heading; the note; between parts
_SIDE = 220  # the columns for the headings and figures of stacked parts


class Specimen(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Slide"))
        self.content, self.tile_style = Content(), TileStyle()
        self.lines: list[list[Line]] = []  # of each part
        self.whole = True  # whether all of the tiles are in view
        self._after: list[Line] = []
        self._largest, self._time = _SIZES[0], 0.0
        theme.han_changed.connect(self._arrange)

    def show_content(self, content: Content, keep_size: bool = False) -> None:
        """With `keep_size` the tiles do not grow, as they would while merges shorten the text."""
        self.content, self._time = content, 0.0
        self._largest = self.tile_style.size if keep_size else _SIZES[0]
        self.setAccessibleDescription(content.describe())
        self._arrange()

    def show_fusion(self, time: float) -> None:
        """A moment, from 0 to 1, of the next merge."""
        self._time = time
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._largest = _SIZES[0]
        self._arrange()

    def _arrange(self) -> None:
        parts, sizes = self.content.parts, [each for each in _SIZES if each <= self._largest]
        size = sizes[bisect_left(sizes, True, hi=len(sizes) - 1, key=self._try_size)]
        if self.tile_style.size != size or len(sizes) == 1:
            self._try_size(size)
        if not self.whole:
            share = self._room() / (len(parts) if self.content.stacked else 1)
            self.lines = [list(takewhile(lambda n: n.bottom <= share, of)) for of in self.lines]
        self._after = self._lay_out(parts[0].after) if parts and parts[0].after else []
        self.update()

    def _try_size(self, size: int) -> bool:
        """Lays the parts out at a size, and says whether it will do."""
        parts = self.content.parts
        han = han_forms(b"".join(part.tiles.data for part in parts))
        self.tile_style = replace(self.content.style, size=size, centred=True, han=han)
        self.lines = [self._lay_out(part.tiles) for part in parts]
        self.whole = self._height() <= self._room()
        wraps = any(
            len(lines) > part.tiles.data.count(b"\n") + 1
            for part, lines in zip(parts, self.lines, strict=True)
        )
        tiles = (tile for lines in self.lines for line in lines for tile in line.tiles)
        elides = any(
            self.tile_style.width(cell.text, "text") > box.width() - size / 2
            for cell, box, _backwards in tiles
            if cell.number is not None and not cell.is_code  # dropped text has less padding
        )
        return self.whole and not elides and not (wraps and size in _UNBROKEN_SIZES)

    def _lay_out(self, tiles: TiledText) -> list[Line]:
        """As far as the first line that is out of view."""
        lines: list[Line] = []
        for line in TileLayout(tiles, self.tile_style, self._width()).lines():
            lines.append(line)
            if line.bottom > self._room():
                break
        return lines

    def _width(self) -> float:
        if self.content.stacked:
            return self.width() - self._left() - self._right()
        return self.width() / max(1, len(self.content.parts)) - _GAP

    def _left(self) -> int:
        return _SIDE if any(part.heading for part in self.content.parts) else 0

    def _right(self) -> int:
        return _SIDE if any(part.figure for part in self.content.parts) else 0

    def _room(self) -> float:
        return self.height() - _NOTE - _FOOT * (not self.content.stacked)

    def _height(self) -> float:
        heights = [_height_of(lines) for lines in self.lines]
        return sum(heights) if self.content.stacked else max(heights, default=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            (self._paint_stacked if self.content.stacked else self._paint_beside)(painter)
            note = self.content.note if self.whole else _("The rest of the text does not fit.")
            _write(painter, QRectF(0, self.height() - _NOTE, self.width(), _NOTE), note, 18)

    def _paint_beside(self, painter: QPainter) -> None:
        top, width = (self._room() - self._height()) / 2, self._width()
        foot = self._room() if self.content.merges else top + self._height()
        for number, (part, lines) in enumerate(zip(self.content.parts, self.lines, strict=True)):
            left = number * (width + _GAP)
            if number:
                rule = QRectF(left - 1, top, 2, self._height() + _FOOT)
                painter.fillRect(rule, theme.colors.border)
            left += _GAP / 2
            self._paint_tiles(painter, lines, left, (self._room() - _height_of(lines)) / 2)
            _write(painter, QRectF(left, foot + 4, width, 48), part.figure, 34, strong=True)
            _write(painter, QRectF(left, foot + 52, width, 32), part.heading, 22)

    def _paint_stacked(self, painter: QPainter) -> None:
        gap = min(_GAP, (self._room() - self._height()) / max(1, len(self.lines)))
        top = (self._room() - self._height() - gap * (len(self.lines) - 1)) / 2
        for part, lines in zip(self.content.parts, self.lines, strict=True):
            self._paint_tiles(painter, lines, self._left(), top)
            if lines:
                middle = (lines[0].tiles[0].box.top() + lines[-1].tiles[0].box.bottom()) / 2
                self._paint_sides(painter, part, top + middle - 24)
            top += _height_of(lines) + gap

    def _paint_sides(self, painter: QPainter, part: Part, top: float) -> None:
        """In two columns, as close to the tiles as the widest line allows."""
        boxes = [tile.box for lines in self.lines for line in lines for tile in line.tiles]
        left = self._left() + min(box.left() for box in boxes) - _SIDE
        right = self._left() + max(box.right() for box in boxes) + _GAP
        heading, figure = (QRectF(x, top, _SIDE - _GAP, 48) for x in (left, right))
        _write(painter, heading, part.heading, 24, align=Qt.AlignmentFlag.AlignRight)
        _write(painter, figure, part.figure, 30, True, Qt.AlignmentFlag.AlignLeft)

    def _paint_tiles(self, painter: QPainter, lines: list[Line], x: float, y: float) -> None:
        painter.save()
        painter.translate(round(x), round(y))
        if self._time and self._after and self.whole:
            paint_fusion(painter, lines, self._after, self.tile_style, self._time)
        else:
            paint_lines(painter, lines, self.tile_style)
        painter.restore()


def _height_of(lines: list[Line]) -> float:
    return lines[-1].bottom if lines else 0


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    strong: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """One line, set smaller if it is too long."""
    painter.setFont(ui_font(size, strong))
    width = painter.fontMetrics().horizontalAdvance(text)
    if width > box.width() - size / 2:
        painter.setFont(ui_font(max(12, int(size * box.width() / width) - 1), strong))
    paint_text(painter, box, text, theme.colors.text if strong else theme.colors.muted, align)
