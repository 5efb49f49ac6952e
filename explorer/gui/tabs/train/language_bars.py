"""The bar chart of a balanced run: each language's length in tokens."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.session import View
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.labels import Label
from explorer.training.scene import Balance
from explorer.translation import _, number

_EACH_END = 3  # of many languages, this many of the dearest and of the cheapest are shown


class _Chart(BarChart):
    label_share = 0.36  # fixed, so that the bars hold still as the mark moves


class LanguageBars(QWidget):
    """Hidden unless the run is balanced."""

    def __init__(self) -> None:
        super().__init__()
        self.chart = _Chart(_("Tokens by language"))
        self.chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.caption = Label(role="caption", wrap=True)
        column_in(self, self.chart, self.caption)
        self._view: View | None = None
        self._before: list[Bar] = []
        self._after: list[Bar] = []
        self.hide()

    def show_moment(self, moment: Moment) -> None:
        if moment.view is not self._view:
            self._take(moment.view)
        if moment.phase in (Phase.RECOUNT, None):
            self.chart.slide(self._before, self._after, moment.share(Phase.RECOUNT.value, 0.96))
        else:
            self.chart.slide(self._before, self._before, 1)

    def _take(self, view: View) -> None:
        self._view, balance = view, view.scene.balance
        self._before, self._after = map(_bars, balance) if balance else ([], [])
        self.setVisible(bool(balance))
        if not balance:
            return
        self.chart.setFixedHeight(len(self._after) * _Chart.row_heights[0])
        said = [_("Tokens by language. ▶ gets the next merge, and 1× is the cheapest.")]
        if (count := len(balance[1].lengths)) > len(self._after):
            few = _("The dearest and cheapest of {count:,} languages")
            said.append(few.format(count=count))
        self.caption.setText("\n".join(said))


def _bars(balance: Balance) -> list[Bar]:
    lengths, cheapest = balance.lengths, min(balance.lengths.values()) or 1
    return [
        Bar(
            name,
            f"▶ {name}" if name == balance.turn else name,
            lengths[name],
            f"{number(lengths[name], ',')} · {number(lengths[name] / cheapest, '.2f')}×",
            faded=name != balance.turn,
            bold=name == balance.turn,
        )
        for name in _shown(balance)
    ]


def _shown(balance: Balance) -> list[str]:
    """A few languages keep their places. Many are sorted, and the middle is left out."""
    if len(balance.lengths) <= 2 * _EACH_END:
        return list(balance.lengths)
    names = sorted(balance.lengths, key=lambda name: -balance.lengths[name])
    if balance.turn in names[_EACH_END:-_EACH_END]:  # the dearer ones have no pair left
        names[_EACH_END - 1] = balance.turn
    return names[:_EACH_END] + names[-_EACH_END:]
