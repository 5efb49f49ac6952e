"""Words of the corpus as tiles, in which the step's pair lights up, slides together and fuses."""

from dataclasses import dataclass, replace
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.display.labels import tile_label
from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.session import View
from explorer.gui.tabs.train.spelling import extent, tiled, unwrapped
from explorer.gui.theme import theme
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.line import Line
from explorer.gui.widgets.tiled_text.painting import movement, paint_fusion, paint_lines
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_text
from explorer.training.scene import Row
from explorer.translation import _

_SIZES = (40, 34, 30, 26, 23, 20, 18, 16, 15, 14, 13)  # of a tile's text, in pixels
# Unless the rows are the whole corpus, they change from step to step, and their size must not.
_USUAL_SIZE, _CRAMPED_SIZE = 22, 18
_ARROW = 1.8  # its width, in sizes of the text


@dataclass(frozen=True)
class _Strip:
    """The part of a row that fits, with its changing tiles apart and whole."""

    row: Row
    apart: Line
    whole: Line


def word_of(row: Row) -> bytes:
    return b"".join(tile.token.data for tile in row.tiles)


def kept_in_place(rows: list[Row], before: list[bytes], room: int) -> list[Row]:
    """As many rows as there is room for. Words that were on show keep their places."""
    room, by_word = min(room, len(rows)), {word_of(row): row for row in rows}
    places = [by_word.pop(word, None) for word in before[:room]]
    places += [None] * (room - len(places))
    others = (row for row in rows if not any(row is each for each in places))
    return [row or next(others) for row in places]


class ExampleWords(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.setAccessibleName(_("The words at this step"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.view: View | None = None
        self.words: list[bytes] = []
        """Those on show, in the order of their places."""
        self._moment: Moment | None = None
        self._strips: list[_Strip] | None = None
        self._style, self._columns, self._label_width = TileStyle(), 1, 0.0

    def minimumSizeHint(self) -> QSize:
        return QSize(280, 0)

    def show_moment(self, moment: Moment) -> None:
        view, old = moment.view, self._moment
        if view is not self.view:
            self.view, self._strips = view, None
            rows = (" ".join(view.show(t.token) for t in row.tiles) for row in view.scene.rows)
            self.setAccessibleDescription("; ".join(rows))
        self._moment = moment
        if not old or not self._strips or _picture(old) != _picture(moment):
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strips = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (moment := self._moment) or not moment.view.scene.rows:
            return
        if self._strips is None:
            self._strips = self._arrange(moment.view)
        style, width = self._style, self.width() / self._columns
        lines = -(-len(self._strips) // self._columns)
        pitch = _pitch(style)
        top = (self.height() - lines * pitch) / 2 if moment.view.scene.whole_corpus else 0
        with QPainter(self) as painter:
            for number, strip in enumerate(self._strips):
                line, column = divmod(number, self._columns)
                painter.save()
                painter.translate(column * width, max(0, top) + line * pitch)
                self._paint(painter, strip, moment)
                painter.restore()

    def _paint(self, painter: QPainter, strip: _Strip, moment: Moment) -> None:
        style, row, box = self._style, strip.row, extent(strip.apart)
        place = QRectF(0, box.top(), self._label_width, box.height())
        painter.setFont(style.font("label"))
        paint_text(painter, place, row.label, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)
        painter.translate(self._label_width - box.left(), 0)
        if moment.view.scene.breaking:
            self._paint_pruned(painter, strip, moment.time)
            return
        fused = moment.phase is Phase.RECOUNT
        now = extent(strip.whole) if fused else box
        ends = (row.cut_before, row.cut_after)[:: -1 if strip.apart.tiles[0].right_to_left else 1]
        for cut, x in zip(ends, (now.left() - style.size, now.right()), strict=True):
            if cut:
                place = QRectF(x, box.top(), style.size, box.height())
                paint_text(painter, place, "…", theme.colors.muted)
        if moment.phase is Phase.COUNT:
            paint_lines(painter, [strip.apart], style)
        else:
            paint_fusion(painter, [strip.apart], [strip.whole], style, moment.fusion)

    def _paint_pruned(self, painter: QPainter, strip: _Strip, time: float) -> None:
        """The piece struck out, and then the pieces that take over from it."""
        style, gone, colors = self._style, extent(strip.whole), theme.colors
        painter.translate(extent(strip.apart).left() - gone.left(), 0)
        paint_lines(painter, [replace(strip.whole, brackets=[])], style)
        painter.setOpacity(time)
        painter.setPen(QPen(colors.warning, 1.5))
        painter.drawLine(gone.bottomLeft() + QPointF(3, -3), gone.topRight() + QPointF(-3, 3))
        column = gone.left() + max(extent(each.whole).width() for each in self._strips or ())
        arrow = QRectF(column, gone.top(), _ARROW * style.size, gone.height())
        painter.setFont(style.font("text"))
        paint_text(painter, arrow, "→", colors.muted)
        painter.translate(arrow.right() - extent(strip.apart).left(), 0)
        paint_lines(painter, [strip.apart], style)

    def _arrange(self, view: View) -> list[_Strip]:
        """Chooses the size of the tiles and the number of columns."""
        rows, excerpt = view.scene.rows, view.run.excerpt
        tokens = [part for row in rows for t in row.tiles for part in t.parts or (t.token,)]
        # Room for characters above is kept throughout if the corpus will often need it.
        multibyte = len(excerpt.decode("ascii", "ignore")) < 0.9 * len(excerpt)
        steady = multibyte and view.run.settings.trainer.byte_level
        steady = steady or any(tile_label(token.data)[1] for token in tokens)
        style = TileStyle(_USUAL_SIZE, view.under, steady=steady, han=view.han)
        if self.height() < 3 * _pitch(style):
            style = replace(style, size=_CRAMPED_SIZE)
        if not steady and not all(token.data.isascii() for token in tokens):
            style = replace(style, steady=any(_apart(r, style).one_line().brackets for r in rows))
        if view.scene.whole_corpus:
            style, self._columns = self._filling(view, style)
        elif view.scene.breaking:
            self._columns = 1 + all(
                _is_narrower(row, style, 0.25 * self.width() - 40) for row in rows
            )
        else:
            narrow = [_is_narrower(row, style, 0.5 * self.width() - 70) for row in rows[:5]]
            self._columns = 1 + (sum(narrow) > len(narrow) // 2)
        self._style = style
        labels = (style.width(row.label, "label") for row in rows)
        least = 0 if view.scene.whole_corpus else style.width("× 000", "label")
        self._label_width = max(least, *labels) + style.size
        room = self._columns * int((self.height() + 0.3 * style.size) / _pitch(style))
        rows = rows[:room] if view.scene.whole_corpus else kept_in_place(rows, self.words, room)
        self.words = list(map(word_of, rows))
        width = self.width() / self._columns - self._label_width - style.size
        if view.scene.breaking:
            return [_pruned(row, style) for row in rows]
        return [_fitted(row, style, width) for row in rows]

    def _filling(self, view: View, style: TileStyle) -> tuple[TileStyle, int]:
        """The largest tiles at which the corpus fits as it starts, so that they never change."""
        rows = view.opening
        widest = (
            max(extent(_apart(row, style).one_line()).width() for row in rows) / style.size + 3.8
        )
        for size in _SIZES:
            sized = replace(style, size=size)
            for columns in (1, 2):
                height = -(-len(rows) // columns) * _pitch(sized)
                if height <= self.height() and widest * size * columns <= self.width():
                    return sized, columns
        return sized, 1 + (len(rows) * _pitch(sized) > self.height())


def _picture(moment: Moment) -> tuple[Phase | None, float]:
    """Moments that are equal in this are painted alike."""
    return moment.phase, moment.time if moment.view.scene.breaking else movement(moment.fusion)


def _pitch(style: TileStyle) -> float:
    under = len(style.under) * style.under_height
    return style.above_height * style.steady + style.tile_height + under + 0.35 * style.size


def _apart(row: Row, style: TileStyle) -> TileLayout:
    return unwrapped(tiled(part for t in row.tiles for part in t.parts or (t.token,)), style)


def _is_narrower(row: Row, style: TileStyle, width: float) -> bool:
    if len(row.tiles) * style.least_width > width:  # which saves laying out a long word
        return False
    return extent(_apart(row, style).one_line()).width() < width


def _pruned(row: Row, style: TileStyle) -> _Strip:
    piece = tiled(tile.token for tile in row.tiles)
    gone = [each._replace(outlined=True, faded=True) for each in piece.tokens]
    whole = unwrapped(replace(piece, tokens=gone), style)
    return _Strip(row, _apart(row, style).one_line(), whole.one_line())


def _fitted(row: Row, style: TileStyle, width: float) -> _Strip:
    """Cuts a long word short around its first change, between characters where it can."""
    tiles, apart = row.tiles, _apart(row, style)
    edges = [0, *accumulate(len(tile.parts) or 1 for tile in tiles)]
    change = next((n for n, tile in enumerate(tiles) if tile.parts), 0)
    most = max(1, int(width / style.least_width)) + 1  # tiles on each side of the change
    low, high = max(0, change - most), min(len(tiles), change + most)
    line = apart.one_line(edges[low], edges[high])
    lefts = [tile.box.left() for tile in line.tiles]
    rights = [tile.box.right() for tile in line.tiles]

    def fits(first: int, stop: int) -> bool:
        """Where directions mix, the first and the last tile need not be the outermost."""
        part = slice(edges[first] - edges[low], edges[stop] - edges[low])
        return max(rights[part]) - min(lefts[part]) <= width

    def between_characters(n: int) -> bool:
        if n == len(tiles):
            return not row.cut_after
        return tiles[n].token.data[0] & 0xC0 != 0x80

    cuts = [n for n in range(low, high + 1) if between_characters(n)]
    later = [n for n in cuts if n > change] or [high]
    starts = [n for n in cuts if n <= change and fits(n, later[0])]
    roomy = [n for n in starts if not n or fits(n, later[:3][-1])]  # with some of what follows
    first = (roomy or starts[-1:] or [change])[0]
    stop = max((n for n in later if fits(first, n)), default=change + 1)
    shown = replace(
        row, cut_before=row.cut_before or first > 0, cut_after=row.cut_after or stop < len(tiles)
    )
    whole = unwrapped(tiled(tile.token for tile in tiles), style)
    if (first, stop) != (low, high):
        line = apart.one_line(edges[first], edges[stop])
    return _Strip(shown, line, whole.one_line(first, stop))
