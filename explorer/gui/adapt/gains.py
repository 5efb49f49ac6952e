"""The card on which a size is chosen: what held-out text costs with so many tokens."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal

from explorer.adaptation import sentences
from explorer.adaptation.held_out import Cost
from explorer.adaptation.report import Report
from explorer.corpus.files import listed
from explorer.gui.adapt.size_chart import SizeChart
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.form_button import FormButton, number_box
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.table import ROW_HEIGHT, Column, Table, TableModel
from explorer.translation import _

_MOST_ROWS = 4  # before the table scrolls


class _Costs(TableModel):
    def __init__(self) -> None:
        tokens, size = _("Tokens"), _("Characters per token")
        super().__init__(
            [Column(_("Text")), Column(tokens, 190, right=True), Column(size, 170, right=True)]
        )
        self.costs: list[Cost] = []

    def cell(self, row: int, column: int) -> str:
        cost = self.costs[row]
        tokens = f"{cost.before:,} → {cost.after:,}" if cost.before else f"{cost.after:,}"
        return (cost.name, tokens, f"{cost.characters_per_token:.2f}")[column]


class Gains(Card):
    """Give its `job` the work that makes a report."""

    changed = Signal()  # `report` or `step`

    def __init__(self, state: State, titles: Mapping[str, str], recommends: bool) -> None:
        """`titles` name the corpora. If it `recommends` a size, it starts at that one."""
        super().__init__()
        self._titles, self._recommends = titles, recommends
        self.job = LazyJob[Report](state.worker, self)
        self.headline, self.summary = self.title, Label(wrap=True)
        set_role(self.headline, "figure")
        self.headline.setWordWrap(True)
        self.recommended = button("", self._recommend, "link")
        self._size_title, self.size_box = Label(role="muted"), number_box(0, 0, 0)
        self.size_box.setSingleStep(100)
        self.size_box.setKeyboardTracking(False)
        self.size_box.setMinimumWidth(100)
        self.chart, self.costs = SizeChart(), _Costs()
        self.table = Table(self.costs, _("Tokens on held-out text"))
        self.method, self.method_link = Label(wrap=True), FormButton(_("Method"))
        self.method.setFixedWidth(440)
        self.method_link.rows.addRow(self.method)
        self.header.setStretch(0, 100)
        self.header.setSpacing(10)
        for widget in (self.recommended, self._size_title, self.size_box):
            self.header.addWidget(widget)
        under = row_in(None, self.summary, self.method_link, grows=self.summary)
        self.body.addLayout(under)
        self.body.addWidget(self.chart, 100)
        self.body.addWidget(self.table)
        self.body.addStretch(1)
        self.chart.dragged.connect(self._drag)
        self.size_box.valueChanged.connect(self._show_size)
        self.job.changed.connect(self._show_report)
        self._show_report()

    @property
    def report(self) -> Report | None:
        return self.job.result

    @property
    def step(self) -> int:
        """The step of the run that has the chosen size."""
        if self.report is None:
            return 0
        return self.report.run.steps - (self.size_box.maximum() - self.size_box.value())

    def _show_report(self) -> None:
        report = self.report
        figures = report.held_out if report else None
        has_curve = figures is not None and len(figures.curve.added) > 1
        for widget in (self.chart, self._size_title, self.size_box):
            widget.setVisible(has_curve)
        self.recommended.setVisible(has_curve and self._recommends)
        self.method_link.setVisible(figures is not None)
        if report:
            self._offer_sizes(report)
        if report and figures:
            method = [report.run.outcome, figures.basis]
            if has_curve:
                method.append(sentences.enough(figures))
                sizes, before = figures.curve.added + self._alphabet, figures.total.before or 0
                self.chart.show_curve(sizes, figures.curve.tokens, before, self.size_box.maximum())
            if report.others:
                method.append(" ".join(sentences.other_basis(report)))
            self.method.setText("\n\n".join(method))
            enough = _("Recommended: {size:,}").format(size=figures.curve.enough())
            self.recommended.setText(enough)
        self._show_size()
        if has_curve and self._recommends:
            self._recommend()

    @property
    def _alphabet(self) -> int:
        """A new vocabulary's size counts its alphabet. An extension counts only what is added."""
        run = self.report.run if self.report else None
        return run.size_at(0) if run and not run.settings.base else 0

    def _offer_sizes(self, report: Report) -> None:
        run = report.run
        title = _("New tokens") if run.settings.base else _("Vocabulary size")
        self._size_title.setText(title)
        self.size_box.setAccessibleName(title)
        first = self._alphabet + run.first_added
        with QSignalBlocker(self.size_box):
            self.size_box.setRange(first, first + run.steps)
            self.size_box.setValue(first + run.steps)

    def _show_size(self) -> None:
        report, costs = self.report, []
        if report and report.held_out:
            figures = report.held_out.up_to(self.size_box.value() - self._alphabet)
            costs = [replace(c, name=self._titles.get(c.name, c.name)) for c in figures.costs]
            headline = sentences.headline(figures.total, listed([c.name for c in costs], 3))
            summary = sentences.cost(figures.total)
            if report.run.settings.balance:
                summary += " " + sentences.spread(figures)
            self.chart.mark(self.size_box.value())
        elif report:
            headline, summary = report.run.outcome, sentences.no_held_out(report)
        elif self.job.error or self.job.cancelled:
            headline, summary = _("Nothing was measured"), self.job.error
        else:
            headline, summary = _("Measuring…"), ""
        self.headline.setText(headline)
        self.summary.setText(summary)
        self.costs.costs = costs
        self.costs.set_row_count(len(costs))
        self.table.setFixedHeight(ROW_HEIGHT * (1 + min(len(costs), _MOST_ROWS)) + 10)
        self.table.setVisible(len(costs) > 1)
        self.changed.emit()

    def _recommend(self) -> None:
        if self.report and self.report.held_out:
            self.size_box.setValue(self.report.held_out.curve.enough())

    def _drag(self, size: float) -> None:
        self.size_box.setValue(round(size))
