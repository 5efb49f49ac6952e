"""How many rows have each number of tokens, with the limit as a line to drag."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen

from explorer.analysis.stats.distribution import Distribution
from explorer.analysis.stats.histogram import bin_edges, binned
from explorer.analysis.stats.sentences import group_label
from explorer.display.text import one_line
from explorer.gui.tabs.data.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.plot import Plot, Ticks
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.training.arrays import Floats
from explorer.translation import _

_Key, _LEFT = Qt.Key, Qt.AlignmentFlag.AlignLeft
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)
_LEGEND = 22  # pixels
_LOWEST = 0.015  # of the highest bar, so that a single long row shows
_STEPS = 8  # of the arrow keys, in each doubling


class Chart(Plot):
    """Bars for the vocabulary in focus, and lines for the others and for its trained tokens.

    x is the logarithm of the tokens. Bins hold whole lengths and so differ in width: a bar's area
    stands for its rows.
    """

    tick_size = 12

    def __init__(self, session: Session) -> None:
        super().__init__(_("Tokens in each row. The arrow keys move the limit."))
        self._session = session
        self._edges = bin_edges(())
        self._legend: list[tuple[str, QColor | QPen]] = []
        self.setMinimumHeight(110)
        self.margins = QMarginsF(0, _LEGEND, 0, 2)
        self.box.hide()
        self.dragged.connect(self._move_limit)
        for signal in (session.changed, session.limit_changed, theme.changed):
            signal.connect(self.redraw)

    def step_limit(self, by: int, steps: int = _STEPS) -> None:
        """Moves to the next of `steps` round numbers in each doubling."""
        limit = self._session.limit
        size = max(1, 2 ** (max(1, limit - (by < 0)).bit_length() - 1) // steps)
        self._session.set_limit((limit // size + 1 if by > 0 else (limit - 1) // size) * size)

    def draw(self, scale: float) -> None:
        session, colors = self._session, theme.colors
        self.box.clear()
        self.box.setVisible(bool(session.stats and session.group))
        self._legend = []
        if not ((stats := session.stats) and (group := session.group)):
            return
        everything = [figures.distribution for figures in stats.all.figures]
        others = [number for number in range(len(everything)) if number != session.focus]
        line_colors = QColor("#1f9d68"), QColor("#a066e0"), colors.text
        lines = [
            (number, stats.tokenizers[number].name, color, dashes)
            for number, color, dashes in zip(others, line_colors, _DASHES, strict=False)
        ]
        if (trained := stats.all.figures[session.focus].trained) and trained.tokens:
            lines.append((len(everything), _("trained on"), colors.muted, Qt.PenStyle.DashDotLine))
            everything.append(trained.by_row.without_zero())
        self._edges = bin_edges(everything)
        xs, heights = np.log2(self._edges - 0.5), list(map(self._heights, everything))
        top = max(each.max() for each in heights) or 1.0
        faded_warning = QColor(colors.warning)
        faded_warning.setAlphaF(0.4)
        self._add_bars(heights[session.focus], top, colors.accent_faded, faded_warning)
        self._legend.append((stats.tokenizers[session.focus].name, colors.accent_faded))
        if group.rows < stats.all.rows:
            part = self._heights(group.figures[session.focus].distribution)
            self._add_bars(part, top, colors.accent, colors.warning)
            name = one_line(group_label(stats, group.name)[:60])
            self._legend.append((_("of these, {group}").format(group=name), colors.accent))
        for number, name, color, dashes in lines:
            middles = np.r_[xs[0], (xs[:-1] + xs[1:]) / 2, xs[-1]]
            pen = pg.mkPen(color, width=2 * scale, style=dashes)
            self.box.addItem(
                pg.PlotCurveItem(middles, np.pad(heights[number], 1), pen=pen, antialias=True)
            )
            self._legend.append((name, QPen(color, 2, dashes)))
        room = max(0.04 * (xs[-1] - xs[0]), (3 - xs[-1] + xs[0]) / 2)
        low, high = xs[0] - room, xs[-1] + room
        powers = range(max(0, math.ceil(low)), math.floor(high) + 1)
        ticks: Ticks = {power: f"{2**power:,}" for power in powers[:: len(powers) // 13 + 1]}
        self.set_axes((low, high), top * 1.1, ticks, {})

    def _heights(self, rows: Distribution) -> Floats:
        heights: Floats = binned(rows, self._edges) / np.diff(np.log2(self._edges - 0.5))
        return heights

    def _add_bars(self, heights: Floats, top: float, within: QColor, over: QColor) -> None:
        xs, limit = np.log2(self._edges - 0.5), math.log2(self._session.limit + 0.5)
        gap = min((xs[-1] - xs[0]) / 800, np.diff(xs).min() / 4)
        left, right = xs[:-1] + gap, xs[1:] - gap
        for x0, x1, color in (
            (left, np.minimum(right, limit), within),
            (np.maximum(left, limit), right, over),
        ):
            if (shown := (x0 < x1) & (heights > 0)).any():
                height = np.maximum(heights[shown], top * _LOWEST)
                self.box.addItem(
                    pg.BarGraphItem(
                        x0=x0[shown], x1=x1[shown], height=height, brush=color, pen=pg.mkPen(None)
                    )
                )

    def drawForeground(self, painter: QPainter, _rect: QRectF) -> None:
        if self._legend:
            painter.setFont(ui_font(12))
            self._paint_legend(painter)
            self._paint_limit(painter)

    def _paint_legend(self, painter: QPainter) -> None:
        left, metrics = 0.0, QFontMetricsF(painter.font())
        for number, (name, mark) in enumerate(self._legend):
            if isinstance(mark, QPen):
                painter.setPen(mark)
                painter.drawLine(QPointF(left + 1, 9), QPointF(left + 19, 9))
            else:
                paint_tile(painter, QRectF(left, 3, 20, 12), fill=mark)
            room = (self.width() - left) / (len(self._legend) - number) - 40
            width = min(metrics.horizontalAdvance(name) + 2, room)
            paint_text(painter, QRectF(left + 26, 0, width, 18), name, theme.colors.muted, _LEFT)
            left += width + 40

    def _paint_limit(self, painter: QPainter) -> None:
        """A limit outside the chart stands at its edge, with an arrow."""
        limit, color = self._session.limit, theme.colors.warning
        area, true_x = self.area.adjusted(6, 0, -6, 0), self.point(math.log2(limit + 0.5)).x()
        x = min(max(true_x, area.left()), area.right())
        is_focused = self.hasFocus() and not self.still
        painter.setPen(QPen(color, 3 if is_focused else 1.6, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(x, area.top() + 2), QPointF(x, area.bottom()))
        text = _("limit {limit:,}") if self.still else _("limit {limit:,} · drag it")
        text = "← " * (true_x < x) + text.format(limit=limit) + " →" * (true_x > x)
        if not self.still:
            paint_tile(painter, QRectF(x - 5, area.top(), 10, 18), fill=color)
        width = QFontMetricsF(painter.font()).horizontalAdvance(text) + 8
        place = QRectF(x + 7, area.top(), width, 18)
        if place.right() > area.right():
            place.moveRight(x - 7)
        paint_tile(painter, place, fill=theme.colors.card)
        paint_text(painter, place, text, color)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves: dict[int, tuple[int, int]] = {
            _Key.Key_Left: (-1, _STEPS),
            _Key.Key_Right: (1, _STEPS),
            _Key.Key_PageDown: (-1, 1),
            _Key.Key_PageUp: (1, 1),
        }
        event.setAccepted(event.key() in moves)
        if event.isAccepted():
            self.step_limit(*moves[event.key()])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.setToolTip(tooltip(self._about_bin(round(2 ** self.x_at(event)))))

    def _move_limit(self, power: float) -> None:
        size = max(1, 2 ** int(power) // 16)  # so that it meets 512 and 1,024
        self._session.set_limit(round(2**power / size) * size)

    def _about_bin(self, tokens: int) -> str:
        edges, stats = self._edges, self._session.stats
        if not (stats and edges[0] <= tokens < edges[-1]):
            return ""
        place = int(np.searchsorted(edges, tokens, "right")) - 1
        title = _("Rows of {low:,} to {high:,} tokens")
        lines = [title.format(low=edges[place], high=edges[place + 1] - 1)]
        for tokenizer, figures in zip(stats.tokenizers, stats.all.figures, strict=True):
            rows = stats.estimate(int(binned(figures.distribution, edges)[place]))
            lines.append(f"{tokenizer.name}: {rows:,}")
        return "\n".join(lines)
