"""The bar chart of the step's most frequent pairs, or likeliest pieces."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.session import View
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.han_font import han_font
from explorer.gui.widgets.tiles import paint_text
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.scene import Entry, formula
from explorer.translation import _

_LEFT = Qt.AlignmentFlag.AlignLeft
_SHORTEST_BAR = 56  # pixels; labels that leave less stand above their bars


class PairChart(BarChart):
    """A label gets the room that it needs, and is followed by its bar's note."""

    row_heights, fewest_rows = (20, 52), TOP_PAIRS

    def __init__(self, name: str) -> None:
        self._labels = self._notes = 0.0  # the widths of the two columns
        self._han = ""
        super().__init__(name)

    def make_room(self, bars: list[Bar], han: str) -> None:
        """For all the bars of a step, so that the columns hold still while it plays."""
        self._han = han
        label, note = QFontMetricsF(self._font(13, True)), QFontMetricsF(self._note_font())
        self._labels = max([64, *(label.horizontalAdvance(bar.label) for bar in bars)]) + 10
        self._notes = max([0, *(note.horizontalAdvance(bar.note) for bar in bars)]) + 8

    def extent(self, slot: QRectF, value: float) -> QRectF:
        share, figures = value / self.longest, self.figure_width
        if self._stacked:
            return QRectF(0, slot.bottom() - 7, share * (slot.width() - figures), 4)
        left, margin = self._labels + self._notes, round(slot.height() * 0.18)
        length = share * (slot.width() - left - figures)
        return QRectF(left, slot.top() + margin, length, slot.height() - 2 * margin)

    def paint_labels(self, painter: QPainter, slot: QRectF, bar: Bar) -> None:
        colors, room, figure = theme.colors, self._labels, self.extent(slot, bar.value).right()
        font = self._font(13, bar.bold)
        if self._stacked:
            slot, figure = slot.adjusted(0, 0, 0, -6), slot.width() - self.figure_width
            room = figure - self._notes * bool(bar.note)
            needed = QFontMetricsF(font).horizontalAdvance(bar.label) + 4
            font = self._font(max(8, min(13, int(13 * room / needed))), bar.bold)
        painter.setFont(font)
        paint_text(
            painter, QRectF(0, slot.top(), room, slot.height()), bar.label, colors.text, _LEFT
        )
        painter.setFont(self._note_font())
        paint_text(painter, slot.adjusted(room, 0, 0, 0), bar.note, colors.muted, _LEFT)
        paint_text(painter, slot.adjusted(figure + 6, 0, 0, 0), bar.figure, colors.muted, _LEFT)

    @property
    def _stacked(self) -> bool:
        taken = self._labels + self._notes + self.figure_width
        return bool(self.viewport().width() - taken < _SHORTEST_BAR)

    def _font(self, size: int, bold: bool) -> QFont:
        return han_font(mono_font(size, bold), self._han)

    def _note_font(self) -> QFont:
        return han_font(ui_font(12), self._han)


class Bars(Card):
    """After the recount, the pair that was merged stays at the top, above the next contenders."""

    def __init__(self) -> None:
        super().__init__(_("Most frequent pairs"))
        self.chart = PairChart(self.title.text())
        self.chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.chart.setMinimumHeight(TOP_PAIRS * PairChart.row_heights[0])
        self.body.addWidget(self.chart, 1)
        self._view: View | None = None
        self._earlier: list[Bar] = []
        self._counted: list[Bar] = []
        self._won: list[Bar] = []
        self._recounted: list[Bar] = []

    def show_moment(self, moment: Moment) -> None:
        if moment.view is not self._view:
            self._take(moment.view)
        if moment.phase is Phase.RECOUNT:
            self.chart.slide(self._won, self._recounted, moment.share(Phase.RECOUNT.value, 0.96))
        elif moment.phase in (Phase.WINNER, Phase.FUSE):
            self.chart.slide(self._won, self._won, 1)
        else:
            end = Phase.WINNER.value / 2 if moment.phase else 1
            self.chart.slide(self._earlier, self._counted, moment.share(0, end))

    def _take(self, view: View) -> None:
        def bar(entry: Entry) -> Bar:
            label = formula(entry.tokens, view.show)
            return Bar(entry.tokens, label, entry.value, entry.label, faded=True, note=entry.note)

        scene, self._view = view.scene, view
        self._earlier, self._counted = list(self.chart.bars), list(map(bar, scene.bars))
        self._won = self._recounted = self._counted
        if scene.merge:
            winner, others = replace(self._counted[0], faded=False, bold=True), self._counted[1:]
            self._won = self._recounted = [winner, *others]
            if scene.recount is not None:
                merged = replace(winner, note=_("merged"))
                self._recounted = [merged, *map(bar, scene.recount[: TOP_PAIRS - 1])]
        self.title.setText(scene.bars_title.upper())
        self.chart.setAccessibleName(scene.bars_title)
        self.chart.make_room(self._counted + self._recounted, view.han)
