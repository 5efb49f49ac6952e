"""The widget that shows a tiled text."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QToolTip

from explorer.display.tiles import TiledText
from explorer.gui.theme import theme
from explorer.gui.widgets.han_font import han_forms
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.tiled_text.direction import runs_right_to_left
from explorer.gui.widgets.tiled_text.layout import MARGIN, TileLayout
from explorer.gui.widgets.tiled_text.line import Line
from explorer.gui.widgets.tiled_text.painting import movement, paint_fusion, paint_lines
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_outline

_SMALLEST = 13  # pixels; a text that does not fit at this size scrolls
_Action = QAbstractSlider.SliderAction


class TileView(QAbstractScrollArea):
    """Scrolls by lines. With `fitted`, tiles shrink from the style's size until all are in view."""

    picked = Signal(int)  # a token's number, by a click or a key
    pointed = Signal(object)  # the number of the token under the pointer, or None

    def __init__(self, name: str, style: TileStyle | None = None, fitted: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        self.text, self.tile_style, self.fitted = TiledText(), style or TileStyle(), fitted
        self.lines: list[Line] = []  # those in view
        self.selected: int | None = None
        self.hovered: int | None = None
        self.covered = range(0)
        self._layout = TileLayout(self.text, self.tile_style, 0)
        self._fusion: tuple[TiledText, list[Line]] | None = None
        self._time, self._top, self._wheel = 0.0, 0, 0
        self.verticalScrollBar().actionTriggered.connect(self._scroll)
        theme.han_changed.connect(self._arrange)

    def show_text(
        self, text: TiledText, keep_place: bool = False, unchanged: tuple[int, int] = (0, 0)
    ) -> None:
        """Lines are not laid out again within the `unchanged` bytes at each end of the text."""
        old, offset = self.text, self.lines[0].start if self._top and self.lines else 0
        self.text = text
        if not (keep_place and offset):
            self._top = 0
        elif offset >= unchanged[0]:  # before that, tokens have the numbers that they had
            self._top = text.token_at(offset)
        if any(unchanged) and not self.fitted and self._style() == self._layout.style:
            self._layout = TileLayout(text, self._layout.style, self.viewport().width())
            self._scroll_to(self._first(), self._layout.kept(self.lines, old, unchanged))
        else:
            self._arrange()

    def describe(self, number: int) -> str:
        """A token's tooltip."""
        return ""

    def set_style(self, style: TileStyle, fitted: bool | None = None) -> None:
        self.tile_style, self.fitted = style, self.fitted if fitted is None else fitted
        self._arrange()

    def show_fusion(self, after: TiledText, time: float) -> None:
        """A moment, from 0 to 1, on the way to a coarser cut of the text. `show_text` ends it."""
        if self._fusion is None or self._fusion[0] is not after:
            layout = TileLayout(after, self._layout.style, self.viewport().width())
            first = after.token_at(self.text.tokens[self._top].start) if self._top else 0
            self._fusion = after, layout.in_view(first, self.viewport().height())
            self.viewport().update()
        elif movement(time) != movement(self._time):
            self.viewport().update()
        self._time = time

    def mark(self, selected: int | None, hovered: int | None, covered: range = range(0)) -> None:
        if (selected, hovered, covered) != (self.selected, self.hovered, self.covered):
            self._update_rings(self.lines)
            self.selected, self.hovered, self.covered = selected, hovered, covered
            self._update_rings(self.lines)

    def reveal(self, number: int) -> None:
        """Scroll, if need be, until this token is in view."""
        if not 0 <= number < len(self.text.tokens) or number in self._whole():
            return
        lines = self._layout.lines_before(number + 1)
        first = own = lines[-1].tokens.start
        below = number > self._top  # then it comes last
        room: float = self.viewport().height() - MARGIN if below else 0
        while lines and (room := room - (lines[-1].bottom - lines[-1].top)) >= 0:
            first = lines.pop().tokens.start
            lines = lines or self._layout.lines_before(first)
        self._scroll_to(first)
        if number not in self._whole():
            self._scroll_to(own)

    def span_in_view(self) -> tuple[int, int]:
        """The bytes of the lines that are not cut off."""
        shown, tokens = self._whole(), self.text.tokens
        return (tokens[shown[0]].start, tokens[shown[-1]].end) if shown else (0, 0)

    def box_of(self, number: int | None) -> QRectF | None:
        """Where a token is in the viewport, if it is in view."""
        tiles = (tile for line in self.lines for tile in line.tiles if number is not None)
        found = next((tile.box for tile in tiles if tile.cell.number == number), None)
        return found and found.translated(0, self._drop())

    def token_at(self, point: QPointF) -> int | None:
        x, y = point.x(), point.y() - self._drop()
        tiles = (tile for line in self.lines if line.top <= y < line.bottom for tile in line.tiles)
        return next(
            (t.cell.number for t in tiles if t.box.left() - 1 <= x <= t.box.right() + 1), None
        )

    def _style(self) -> TileStyle:
        return replace(self.tile_style, han=self.tile_style.han or han_forms(self.text.data))

    def _arrange(self) -> None:
        before, style = self._layout.style, self._style()
        self._layout = TileLayout(self.text, style, self.viewport().width())
        while self.fitted and style.size > _SMALLEST and not self._fits():
            style = replace(style, size=max(_SMALLEST, int(0.88 * style.size)))
            self._layout = TileLayout(self.text, style, self.viewport().width())
        if style != before:
            self.viewport().update()
        self._scroll_to(self._first())

    def _first(self) -> int:
        """The token to scroll to, to stay in place."""
        return 0 if self._top and self._fits() else self._top

    def _fits(self) -> bool:
        style, room = self._layout.style, self.viewport().size()
        if len(self.text.tokens) * style.size * style.tile_height > room.width() * room.height():
            return False
        return all(line.bottom <= room.height() for line in self._layout.lines())

    def _whole(self) -> range:
        """The tokens of the lines that are not cut off."""
        whole = [line for line in self.lines if line.bottom <= self.viewport().height()]
        return range(self._top, (whole or self.lines[:1])[-1].tokens.stop if self.lines else 0)

    def _drop(self) -> float:
        """How far down the lines stand, when they are centred."""
        if not (self.tile_style.centred and self.lines):
            return 0
        return max(0, (self.viewport().height() - self.lines[-1].bottom) // 2)

    def _scroll_to(self, first: int, kept: Iterable[Line] = ()) -> None:
        if self._fusion or self.tile_style.centred:
            self.viewport().update()
        self._top, self._fusion = first, None
        before, self.lines = self.lines, self._layout.in_view(first, self.viewport().height(), kept)
        self._update_changed(before)
        bar, shown, count = self.verticalScrollBar(), self._whole(), len(self.text.tokens)
        bar.setRange(0, first if shown.stop >= count else max(first + 1, count - len(shown)))
        bar.setPageStep(len(shown))
        bar.setValue(first)

    def _update_changed(self, before: list[Line]) -> None:
        """Painting takes longer than laying out, and a key leaves most tiles as they were."""
        for old, new in zip_longest(before, self.lines):
            if not (old and new and (old.top, old.bottom) == (new.top, new.bottom)):
                for line in filter(None, (old, new)):
                    self.viewport().update(self._area(line))
            elif old is not new:
                self._update(new, list(old.unlike(new)))
        self._update_rings(before)  # the same numbers may now be other tiles
        self._update_rings(self.lines)

    def _update_rings(self, lines: list[Line]) -> None:
        marked = {self.selected, self.hovered} - {None}
        for line in lines:
            if self.covered:
                self.viewport().update(self._area(line))
            elif any(each in line.tokens for each in marked):
                self._update(line, [each.box for each in line.tiles if each.cell.number in marked])

    def _update(self, line: Line, boxes: list[QRectF]) -> None:
        if boxes:
            area, overhang = self._area(line), self._overhang
            area.setLeft(int(min(map(QRectF.left, boxes))) - overhang)
            area.setRight(int(max(map(QRectF.right, boxes))) + overhang)
            self.viewport().update(area)

    @property
    def _overhang(self) -> int:
        """How far a ring, a note or a glyph may reach beyond its box."""
        return self._layout.style.size // 2

    def _area(self, line: Line) -> QRect:
        top = line.top + self._drop() - MARGIN
        return QRect(0, int(top), self.viewport().width(), int(line.bottom - line.top))

    def _scroll(self, action: int) -> None:
        bar = self.verticalScrollBar()
        if action in (_Action.SliderSingleStepAdd.value, _Action.SliderSingleStepSub.value):
            self._scroll_lines(1 if action == _Action.SliderSingleStepAdd.value else -1)
        elif bar.sliderPosition() == bar.maximum():
            self.reveal(len(self.text.tokens) - 1)
        elif lines := self._layout.lines_before(bar.sliderPosition() + 1):
            self._scroll_to(lines[-1].tokens.start)

    def _scroll_lines(self, count: int) -> None:
        for _ in range(abs(count)):
            if count > 0 and self._whole().stop < len(self.text.tokens):
                self._scroll_to(self.lines[0].tokens.stop)
            elif count < 0 and self._top:
                self._scroll_to(self._layout.lines_before(self._top)[-1].tokens.start)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.translate(0, self._drop())
            if self._fusion:
                paint_fusion(painter, self.lines, self._fusion[1], self._layout.style, self._time)
                return
            stale = (event.region().intersected(self._area(line)) for line in self.lines)
            lines = [
                line.between(part.left() - self._overhang, part.right() + self._overhang)
                for line, region in zip(self.lines, stale, strict=True)
                if (part := region.boundingRect()).isValid()
            ]
            paint_lines(painter, lines, self._layout.style)
            for cell, box, _backwards in (tile for line in lines for tile in line.tiles):
                if cell.number is None:
                    continue
                if cell.number == self.selected:
                    paint_outline(painter, box.adjusted(-1, -1, 1, 1), width=2 + self.hasFocus())
                elif cell.number == self.hovered:
                    paint_outline(painter, box, theme.colors.text, 1.2)
                elif cell.number in self.covered:
                    paint_outline(painter, box, width=1.2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_in_view = self.box_of(self.selected) is not None
        self._arrange()
        if was_in_view and self.selected is not None:
            self.reveal(self.selected)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.verticalScrollBar().maximum():
            event.ignore()
            return
        self._wheel -= event.angleDelta().y()
        steps = int(self._wheel / 120)
        self._wheel -= 120 * steps
        self._scroll_lines(steps)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self.token_at(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.pointed.emit(None)
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            number = self.token_at(QPointF(event.pos()))
            text = "" if number is None else self.describe(number)
            QToolTip.showText(event.globalPos(), text and tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (number := self.token_at(event.position())) is not None:
            self.picked.emit(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.selected is None or (number := self._moved(self.selected, event.key())) is None:
            super().keyPressEvent(event)
        else:
            self.picked.emit(max(0, min(number, len(self.text.tokens) - 1)))

    def _moved(self, number: int, key: int) -> int | None:
        """The token that a key leads to. Left and Right follow the paragraph's direction."""
        keys = Qt.Key
        if key in (keys.Key_Up, keys.Key_Down):
            return self._neighbour(number, 1 if key == keys.Key_Down else -1)
        backwards = runs_right_to_left(self.text.data, self.text.tokens[number].start)
        step = -1 if backwards else 1
        goals: dict[int, int] = {
            keys.Key_Left: number - step,
            keys.Key_Right: number + step,
            keys.Key_Home: 0,
            keys.Key_End: len(self.text.tokens),
        }
        return goals.get(key)

    def _neighbour(self, number: int, by: int) -> int:
        """The nearest token in the line below (1) or above (-1)."""
        self.reveal(number)
        box, line = self.box_of(number), next((n for n in self.lines if number in n.tokens), None)
        if box is None or line is None:
            return number
        below = self._layout.lines(line.tokens.stop)
        above = reversed(self._layout.lines_before(line.tokens.start))
        tiles = next(below if by > 0 else above, line).tiles
        x = box.center().x()
        near = [(abs(t.box.center().x() - x), n) for t in tiles if (n := t.cell.number) is not None]
        return min(near)[1] if near else number
