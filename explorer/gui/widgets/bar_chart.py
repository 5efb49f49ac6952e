"""The bar chart: a row for each bar, scrolling between a legend and an axis that stay.

All text is painted here, because pyqtgraph's own labels would read <s> as HTML. Importing
pyqtgraph is slow, so nothing that the window starts with may import this module.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import count

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsView, QToolTip

from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.bar import Bar, Layer
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.pixel_view import PixelView
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

_LEFT, _Key = Qt.AlignmentFlag.AlignLeft, Qt.Key


class BarChart(PixelView):
    """The scene is in pixels, and every place in it follows from `slot` and `extent`."""

    moved = Signal(object)  # the key of the bar that a click or the keyboard went to
    toggled = Signal(object)  # the key of the bar to filter by, or None to filter no more
    heading = footing = 0  # the heights for the legend and the axis
    row_heights = (24, 24)  # the lowest and the highest
    fewest_rows = 1  # that the height is divided into
    label_share = 0.0  # of the width; 0 fits the labels
    label_font = staticmethod(ui_font)

    def __init__(self, name: str, filters: bool = False) -> None:
        """If it `filters`, a click, Space or Enter toggles a bar."""
        super().__init__(name)
        self.bars: Sequence[Bar] = ()
        self.chosen: Hashable = None
        self.legend: Sequence[Layer] = ()
        self.unit = self.empty = ""  # after each tick; in place of no bars
        self.longest, self._label_width, self.figure_width = 1.0, 0.0, 0.0
        self._filters = filters
        self._sliding: list[tuple[float, Bar]] = []  # each at a row's number, or between two
        self._cursor: Hashable = None
        self._items: dict[tuple[int, str, int], pg.BarGraphItem] = {}
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        if filters:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        theme.changed.connect(self.place_items)
        self.verticalScrollBar().valueChanged.connect(self.place_items)

    def show_bars(self, bars: Sequence[Bar], chosen: Hashable = None) -> None:
        is_new, self.bars, self.chosen = chosen != self.chosen, bars, chosen
        self._sliding = []
        values = [value for bar in bars for value in (bar.value, *dict(bar.layers).values())]
        self.longest = max(values, default=0) or 1.0
        width = QFontMetricsF(self.label_font(13, bold=True)).horizontalAdvance
        self._label_width = min(max((width(bar.label) for bar in bars), default=0) + 20, 200)
        self.figure_width = max((width(bar.figure) for bar in bars), default=0) + 10
        self.setAccessibleDescription("; ".join(bar.description for bar in bars))
        self.place_items()
        if is_new and chosen is not None:
            self._cursor = chosen
            self.reveal()

    def slide(self, before: Sequence[Bar], after: Sequence[Bar], share: float) -> None:
        """A moment, from 0 to 1, on the way to a new order. New bars come up from below."""
        if after is not self.bars or (share == 1 and self._sliding):
            self.show_bars(after)
        if share == 1:
            return
        share = share * share * (3 - 2 * share)

        def between(old: float, new: float) -> float:
            return old + (new - old) * share

        was = {bar.key: (number, bar.value) for number, bar in enumerate(before)}
        self._sliding = []
        for number, bar in enumerate(after):
            row, value = was.get(bar.key, (max(len(after), self.fewest_rows) + number / 2, 0))
            self._sliding.append(
                (between(row, number), replace(bar, value=between(value, bar.value)))
            )
        longest = (max((bar.value for bar in bars), default=0) or 1.0 for bars in (before, after))
        self.longest = between(*longest)
        self.place_items()

    def reveal(self) -> None:
        """Scroll to the bar that the keyboard is on."""
        slot, scroll = self.slot(self._cursor_number()), self.verticalScrollBar()
        lowest = slot.bottom() + self.footing - self.viewport().height()
        scroll.setValue(int(min(max(scroll.value(), lowest), slot.top() - self.heading)))

    def full_height(self, row_height: int = 28) -> int:
        return self.heading + self.footing + row_height * max(1, len(self.bars))

    def slot(self, number: float) -> QRectF:
        """The room of a bar with its labels. A fraction lies between two."""
        room = self.viewport().height() - self.heading - self.footing
        lowest, highest = self.row_heights
        height = min(max(room // max(self.fewest_rows, len(self.bars)), lowest), highest)
        return QRectF(0, self.heading + number * height, self.viewport().width(), height)

    def extent(self, slot: QRectF, value: float) -> QRectF:
        """What a bar of that value covers."""
        left = round(self.label_share * slot.width() or min(self._label_width, slot.width() / 2))
        length = value / self.longest * (slot.width() - left - self.figure_width)
        margin = round(slot.height() * 0.18)
        return QRectF(left, slot.top() + margin, max(0, length), slot.height() - 2 * margin)

    def paint_labels(self, painter: QPainter, slot: QRectF, bar: Bar) -> None:
        colors, extent = theme.colors, self.extent(slot, bar.value)
        painter.setFont(self.label_font(13, bold=bar.bold or bar.key == self.chosen))
        place = QRectF(6, slot.top(), extent.left() - 10, slot.height())
        paint_text(painter, place, bar.label, colors.text, _LEFT)
        place = slot.adjusted(extent.right() + 6, 0, 0, 0)
        painter.setFont(ui_font(12, bold=bool(bar.layers)))  # It may lie on a layer.
        paint_text(painter, place, bar.figure, colors.text if bar.layers else colors.muted, _LEFT)
        if bar.warning:
            place.adjust(painter.fontMetrics().horizontalAdvance(bar.figure) + 6, 0, 0, 0)
            painter.setFont(ui_font(12))
            paint_text(painter, place, f"⚠ {bar.warning}", colors.warning, _LEFT)

    def paint_frame(self, painter: QPainter, rows: QRectF) -> None:
        """Paint the legend above the rows and the axis below, in the viewport's pixels."""
        painter.setFont(ui_font(12))
        for layer, rect in self._legend_places():
            paint_tile(painter, QRectF(rect.left(), rect.top() + 3, 14, 14), fill=layer.color)
            paint_text(painter, rect.adjusted(19, 0, 0, 0), layer.legend, theme.colors.muted, _LEFT)
        steps = (size * 10**power for power in count() for size in (0.5, 1, 2))
        step = next(step for step in steps if self.longest / step <= 7)
        for tick in range(int(self.longest / step) + 1 if self.footing else 0):
            place = QRectF(self.extent(rows, tick * step).right() - 30, rows.bottom() + 2, 60, 18)
            paint_text(painter, place, f"{tick * step:g}{self.unit}", theme.colors.muted)

    def tooltip_at(self, point: QPointF, bar: Bar | None) -> str:
        legend = (layer.tooltip for layer, rect in self._legend_places() if rect.contains(point))
        return bar.description if bar else next(legend, "")

    def bar_at(self, point: QPointF) -> Bar | None:
        if not self._rows_rect().contains(point):
            return None
        point = point + QPointF(0, self.verticalScrollBar().value())
        return next((bar for slot, bar in self._in_view() if slot.contains(point)), None)

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        for number, bar in enumerate(self.bars):
            if bar.key == self.chosen:
                paint_tile(painter, self.slot(number), fill=theme.colors.accent_soft)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        whole, rows = QRectF(self.viewport().rect()), self._rows_rect()
        for slot, bar in self._in_view():
            self.paint_labels(painter, slot, bar)
        if self.hasFocus():
            place = self.slot(self._cursor_number()) if self.bars else whole
            paint_outline(painter, place, width=1)
        if not self.bars:
            paint_text(painter, whole, self.empty, theme.colors.muted)
            return
        painter.translate(0, self.verticalScrollBar().value())
        if self.verticalScrollBar().maximum():  # Rows pass under the legend and the axis.
            for top, height in ((0, self.heading), (rows.bottom(), self.footing)):
                painter.fillRect(QRectF(0, top, whole.width(), height), theme.colors.card)
        self.paint_frame(painter, rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if bar := self.bar_at(event.position()):
            self._go_to(bar)
            self._toggle(bar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        number, total = self._cursor_number(), len(self.bars)
        page = max(1, int(self._rows_rect().height() // self.slot(0).height()))
        steps: dict[int, int] = {_Key.Key_Down: 1, _Key.Key_PageDown: page, _Key.Key_End: total}
        steps |= {_Key.Key_Up: -1, _Key.Key_PageUp: -page, _Key.Key_Home: -total}
        if self._filters:
            steps |= {_Key.Key_Right: 1, _Key.Key_Left: -1}
            steps |= dict.fromkeys((_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter), 0)
        if not total or (step := steps.get(event.key())) is None:
            event.ignore()
        elif not step:
            self._toggle(self.bars[number])
        else:
            if not self._filters and self.bars[number].key != self._cursor:
                number = -1  # so that the first bar is not passed over
            self._go_to(self.bars[min(max(number + step, 0), total - 1)])

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.bars:
            text = self.tooltip_at(QPointF(event.pos()), self.bar_at(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return bool(super().viewportEvent(event))

    def place_items(self) -> None:
        """One item draws all that look alike. Its outline rounds their corners."""
        bottom = max(self.slot(len(self.bars) - 1).bottom() + self.footing, self.height())
        self.setSceneRect(0, 0, self.viewport().width(), bottom)
        alike: dict[tuple[int, str, int], list[QRectF]] = defaultdict(list)
        for slot, bar in self._in_view():
            plain = theme.colors.accent_faded if bar.faded else theme.colors.accent
            parts = [(layer.color, value) for layer, value in bar.layers] or [(plain, bar.value)]
            for depth, (color, value) in enumerate(parts):
                if value:
                    rect = self.extent(slot, value)
                    rect.setSize(rect.size().expandedTo(QSizeF(2, 2)))
                    edge = int(min(rect.width(), rect.height(), 6)) // 2
                    alike[depth, color.name(), edge].append(rect.adjusted(edge, edge, -edge, -edge))
        for look in alike.keys() - self._items.keys():
            depth, name, edge = look
            pen = pg.mkPen(name, width=2 * edge, cosmetic=False)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            item = self._items[look] = pg.BarGraphItem(x0=0, width=0, height=0, pen=pen, brush=name)
            item.setZValue(depth)
            self.addItem(item)
        for look, item in self._items.items():
            item.setVisible(look in alike)
            if look in alike:
                sides = ((r.left(), r.top(), r.width(), r.height()) for r in alike[look])
                x0, y0, width, height = zip(*sides, strict=True)
                item.setOpts(x0=x0, y0=y0, width=width, height=height)
        self.viewport().update()

    def _in_view(self) -> list[tuple[QRectF, Bar]]:
        view = QRectF(self.viewport().rect()).translated(0, self.verticalScrollBar().value())
        slots = ((self.slot(number), bar) for number, bar in self._sliding or enumerate(self.bars))
        return [(slot, bar) for slot, bar in slots if slot.intersects(view)]

    def _rows_rect(self) -> QRectF:
        """The part of the viewport that shows rows."""
        last = self.slot(len(self.bars) - 1)
        bottom = min(last.bottom(), self.viewport().height() - self.footing)
        return QRectF(0, self.heading, self.viewport().width(), bottom - self.heading)

    def _legend_places(self) -> Iterator[tuple[Layer, QRectF]]:
        slot, measure = self.slot(0), QFontMetricsF(ui_font(12)).horizontalAdvance
        widths = [measure(layer.legend) + 36 for layer in self.legend]
        left = max(6, min(self.extent(slot, 0).left(), slot.width() - sum(widths)))
        for layer, width in zip(self.legend, widths, strict=True):
            yield layer, QRectF(left, 2, width, 20)
            left += width

    def _cursor_number(self) -> int:
        return next((n for n, bar in enumerate(self.bars) if bar.key == self._cursor), 0)

    def _go_to(self, bar: Bar) -> None:
        self._cursor = bar.key
        self.reveal()
        self.viewport().update()
        self.moved.emit(bar.key)

    def _toggle(self, bar: Bar) -> None:
        self.toggled.emit(None if bar.key == self.chosen else bar.key)
