"""The bar chart of the step's most frequent pairs, or likeliest pieces."""

from PySide6.QtCore import Qt

from explorer.gui.tabs.train.session import Session, View
from explorer.gui.theme import mono_font
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.card import Card
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.scene import formula


class _Chart(BarChart):
    row_heights, fewest_rows, label_share = (20, 52), TOP_PAIRS, 0.46
    label_font = staticmethod(mono_font)


class Bars(Card):
    def __init__(self, session: Session) -> None:
        super().__init__("Most frequent pairs")
        self.chart = _Chart(self.title.text())
        self.chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.chart.setMinimumHeight(TOP_PAIRS * _Chart.row_heights[0])
        self.body.addWidget(self.chart, 1)
        session.viewed.connect(self._show)

    def _show(self, view: View) -> None:
        scene, bars = view.scene, []
        for number, entry in enumerate(scene.bars):
            label = formula(entry.tokens, view.show)
            won = not number and scene.step > 0 and not scene.breaking
            bar = Bar(entry.tokens, label, entry.value, entry.label, faded=not won, bold=won)
            bars.append(bar)
        self.title.setText(scene.bars_title.upper())
        self.chart.setAccessibleName(scene.bars_title)
        self.chart.show_bars(bars)
