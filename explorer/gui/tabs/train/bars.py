"""The bar chart of the step's most frequent pairs, or likeliest pieces."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.gui.tabs.train.language_bars import LanguageBars
from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.session import View
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.han_font import han_font
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiles import paint_text
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.scene import Entry, formula
from explorer.translation import _

_LEFT = Qt.AlignmentFlag.AlignLeft
_LARGEST, _SMALLEST, _NOTE, _FIGURE = 24, 13, 13, 16  # sizes of type, in pixels


class PairChart(BarChart):
    """Labels are as large as their column allows, and a bar's note stands under its label."""

    row_heights, fewest_rows = (36, 50), TOP_PAIRS

    def __init__(self, name: str) -> None:
        self._widest, self._han = 0.0, ""
        super().__init__(name)

    def make_room(self, bars: list[Bar], han: str) -> None:
        """For all the bars of a step, so that the column holds still while it plays."""
        self._han = han
        self._widest = max([100, *(self._width(bar.label) for bar in bars)])

    def extent(self, slot: QRectF, value: float) -> QRectF:
        left, margin = min(self._widest + 12, 0.6 * slot.width()), round(slot.height() * 0.22)
        length = value / self.longest * max(0, slot.width() - left - 1.3 * self.figure_width)
        return QRectF(left, slot.top() + margin, length, slot.height() - 2 * margin)

    def paint_labels(self, painter: QPainter, slot: QRectF, bar: Bar) -> None:
        colors, extent = theme.colors, self.extent(slot, bar.value)
        place = QRectF(0, slot.top(), extent.left() - 6, slot.height())
        if bar.note:
            painter.setFont(han_font(ui_font(_NOTE), self._han))
            under = QRectF(0, place.center().y() + 7, place.width(), _NOTE)
            paint_text(painter, under, bar.note, colors.muted, _LEFT)
            place.translate(0, -_NOTE / 2)
        fitting = _LARGEST * (place.width() - 4) / max(1, self._width(bar.label))
        size = max(
            _SMALLEST, int(min(_LARGEST, fitting, (0.5 if bar.note else 0.62) * slot.height()))
        )
        painter.setFont(han_font(ui_font(size, bar.bold), self._han))
        paint_text(painter, place, bar.label, colors.text, _LEFT)
        painter.setFont(ui_font(_FIGURE))
        beyond = slot.adjusted(extent.right() + 6, 0, 0, 0)
        paint_text(painter, beyond, bar.figure, colors.muted, _LEFT)

    def _width(self, label: str) -> float:
        font = han_font(ui_font(_LARGEST, bold=True), self._han)
        return QFontMetricsF(font).horizontalAdvance(label)


class Bars(QWidget):
    """After the recount, the pair that was merged stays at the top, above the next contenders."""

    def __init__(self) -> None:
        super().__init__()
        self.languages, self.title = LanguageBars(), Label(role="caption")
        self.chart = PairChart(_("Most frequent pairs"))
        self.chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self.languages)
        column.addWidget(self.title)
        column.addWidget(self.chart, 1)
        self._view: View | None = None
        self._earlier: list[Bar] = []
        self._counted: list[Bar] = []
        self._won: list[Bar] = []
        self._recounted: list[Bar] = []

    def show_moment(self, moment: Moment) -> None:
        self.languages.show_moment(moment)
        if moment.view is not self._view:
            self._take(moment.view)
        if moment.asked:
            hidden = [replace(bar, value=0, figure="?") for bar in self._counted]
            self.chart.show_bars(sorted(hidden, key=lambda bar: bar.label))
        elif moment.phase is Phase.RECOUNT:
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
        self.title.setText(scene.bars_title)
        self.chart.setAccessibleName(scene.bars_title)
        self.chart.make_room(self._counted + self._recounted, view.han)
