"""The card on which a size is chosen: what held-out text costs with so many tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, QTimer, Signal

from explorer.adaptation.held_out import Cost
from explorer.gui.adapt.size_chart import Curve, SizeChart
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.form_button import FormButton, number_box
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.table import ROW_HEIGHT, Column, Table, TableModel
from explorer.translation import _

_MOST_ROWS = 4  # before the table scrolls
Measured = TypeVar("Measured")
Result = TypeVar("Result")


@dataclass(frozen=True)
class SizeOffer:
    """The sizes that a report offers. All but `uncounted` are as the user reads them."""

    title: str
    sizes: range
    curve: Curve | None
    method: Sequence[str]
    uncounted: int = 0
    """The tokens of the vocabulary that those sizes leave out."""
    recommended: int | None = None
    recommendation: str = ""


_NO_OFFER = SizeOffer("", range(1), None, ())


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


class SizeCard(Card, Generic[Measured, Result]):
    """Give its `job` the work that makes a report. Subclasses put that report into words."""

    changed = Signal()  # `report`, `vocab_size` or the result of `sized`

    def __init__(self, state: State, titles: Mapping[str, str]) -> None:
        """`titles` name the corpora."""
        super().__init__()
        self._titles, self._offer = titles, _NO_OFFER
        self.job = LazyJob[Measured](state.worker, self)
        self.sized = LazyJob[Result](state.worker, self)
        """The report at the chosen size, once the dragging pauses."""
        self.next_size: int | None = None
        """The size at which the next report starts, in place of the recommended one."""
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
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._measure_size)
        self.chart.dragged.connect(self._drag)
        self.size_box.valueChanged.connect(self._choose_size)
        self.job.changed.connect(self._show_report)
        self.sized.changed.connect(self._show_size)
        self._show_report()

    @property
    def report(self) -> Measured | None:
        return self.job.result

    @property
    def vocab_size(self) -> int:
        """The chosen size, counting every token."""
        return self._offer.uncounted + self.size_box.value()

    def offer(self, report: Measured) -> SizeOffer:
        raise NotImplementedError

    def describe(self, report: Measured) -> tuple[str, str, Sequence[Cost]]:
        """The headline, the line under it and the table's rows, at the chosen size."""
        raise NotImplementedError

    def at(self, report: Measured, size: int) -> Result:
        """Runs in the worker."""
        raise NotImplementedError

    def titled(self, costs: Sequence[Cost]) -> list[Cost]:
        return [replace(cost, name=self._titles.get(cost.name, cost.name)) for cost in costs]

    def _show_report(self) -> None:
        report = self.report
        self._offer = offer = self.offer(report) if report else _NO_OFFER
        for widget in (self.chart, self._size_title, self.size_box):
            widget.setVisible(offer.curve is not None)
        if offer.curve:
            self.chart.show_curve(offer.curve, offer.sizes[-1])
        self.recommended.setVisible(offer.recommended is not None)
        self.recommended.setText(offer.recommendation)
        self.method_link.setVisible(bool(offer.method))
        self.method.setText("\n\n".join(offer.method))
        self._size_title.setText(offer.title)
        self.size_box.setAccessibleName(offer.title)
        size = offer.sizes[-1] if offer.recommended is None else offer.recommended
        if report and self.next_size:
            size, self.next_size = self.next_size - offer.uncounted, None
        with QSignalBlocker(self.size_box):
            self.size_box.setRange(offer.sizes[0], offer.sizes[-1])
            self.size_box.setValue(size)
        self._choose_size()

    def _choose_size(self) -> None:
        self.sized.clear()
        self._pause.start()
        self.chart.mark(self.size_box.value())
        self._show_size()

    def _measure_size(self) -> None:
        if report := self.report:
            work = partial(self.at, report, self.vocab_size)
            self.sized.want((report, self.vocab_size), work)

    def _show_size(self) -> None:
        costs: Sequence[Cost] = ()
        if self.report:
            headline, summary, costs = self.describe(self.report)
        elif self.job.error or self.job.cancelled:
            headline, summary = _("Nothing was measured"), self.job.error
        else:
            headline, summary = _("Measuring…"), ""
        self.headline.setText(headline)
        self.summary.setText(summary)
        self.costs.costs = self.titled(costs)
        self.costs.set_row_count(len(costs))
        self.table.setFixedHeight(ROW_HEIGHT * (1 + min(len(costs), _MOST_ROWS)) + 10)
        self.table.setVisible(len(costs) > 1)
        self.changed.emit()

    def _recommend(self) -> None:
        self.size_box.setValue(self._offer.recommended or 0)

    def _drag(self, size: float) -> None:
        self.size_box.setValue(round(size))
