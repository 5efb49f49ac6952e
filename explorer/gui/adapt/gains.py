"""The card on which the size is chosen: what held-out text costs with so many tokens added."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QSpinBox

from explorer.adaptation import sentences
from explorer.adaptation.report import Report
from explorer.gui.adapt.size_chart import SizeChart
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, tooltip
from explorer.translation import _

_MOST_NAMED = 5


class Gains(Card):
    def __init__(self, titles: Mapping[str, str]) -> None:
        """`titles` are what to call the corpora, by their names."""
        super().__init__(_("Tokens on held-out text"))
        self._titles = titles
        self._report: Report | None = None
        self.added = QSpinBox(singleStep=100)
        self.added.setKeyboardTracking(False)
        self.added.setGroupSeparatorShown(True)
        self.added.setMinimumWidth(100)
        self.added.setAccessibleName(_("New tokens to keep"))
        self.headline, self.costs = Label(role="figure", wrap=True), Label(wrap=True)
        self.chart, self.basis = SizeChart(), Label(role="caption", wrap=True)
        self.header.addWidget(Label(_("New tokens to keep")))
        self.header.addWidget(self.added)
        self.body.addWidget(self.headline)
        self.body.addWidget(self.costs)
        self.body.addWidget(self.chart, 1)
        self.body.addWidget(self.basis)
        self.chart.dragged.connect(self._drag)
        self.added.valueChanged.connect(self._show_size)

    @property
    def step(self) -> int:
        return self.added.value() - self.added.minimum()

    def show_report(self, report: Report) -> None:
        self._report, figures = report, report.held_out
        self.added.blockSignals(True)
        self.added.setRange(report.run.first_added, report.run.first_added + report.run.steps)
        self.added.setValue(self.added.maximum())
        self.added.blockSignals(False)
        self.chart.setEnabled(figures is not None)
        self.chart.box.setVisible(figures is not None)
        if figures:
            self.chart.show_curve(figures.curve, figures.total.before or 0, self.added.maximum())
            enough = [sentences.enough(figures)] * bool(report.run.steps)
            self.basis.setText(" ".join([*enough, figures.basis]))
        else:
            self.headline.setText(_("No figures yet"))
            self.costs.setText(sentences.no_held_out(report))
            self.costs.show()
            self.basis.setText("")
        self._show_size()

    def _show_size(self) -> None:
        if not (self._report and self._report.held_out):
            return
        figures = self._report.held_out.up_to(self.added.value())
        costs = [replace(c, name=self._titles.get(c.name, c.name)) for c in figures.costs]
        self.chart.mark(self.added.value())
        self.headline.setText(sentences.cost(costs[0] if len(costs) == 1 else figures.total))
        lines = [sentences.cost(each) for each in costs]
        self.costs.setToolTip(tooltip("\n".join(lines)))
        lines[_MOST_NAMED:] = ["…"] * (len(lines) > _MOST_NAMED)
        if self._report.run.settings.balance:
            lines.append(sentences.spread(figures))
        self.costs.setText("\n".join(lines))
        self.costs.setVisible(len(costs) > 1)

    def _drag(self, added: float) -> None:
        self.added.setValue(round(added))
