"""Diff: the current vocabulary against one of the compared ones."""

from pathlib import Path

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from explorer.analysis.diff.results import Diff, Difference
from explorer.corpus.dataset import DataSet
from explorer.display.text import shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.vocabulary.findings import Example, Finding, FindingList
from explorer.gui.widgets.dialogs import ask_file
from explorer.gui.widgets.labels import Label, button
from explorer.gui.worker import Job
from explorer.translation import _

Pair = tuple[Tokenizer, Tokenizer]


class DiffView(QWidget):
    """It works only while it is shown, and catches up when it becomes so."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._job = state, Job(state.worker, self)
        self._others: list[Tokenizer] = []
        self._data: Path | None = None
        self._asked: tuple[Pair | None, Path | None] | None = None
        self.diff: Diff | None = None
        self.current = Label()
        self.other = QComboBox()
        self.other.setAccessibleName(_("The vocabulary to compare with"))
        self.other.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.add = button(_("Add a vocabulary…"), self._choose, "quiet")
        self.data = button("", self._choose_or_drop_data, "quiet")
        self.verdict, self.hint = Label(role="figure", wrap=True), Label(role="muted", wrap=True)
        self.invitation = button(_("Choose a vocabulary to compare with…"), self._choose, "primary")
        self.again = button(_("Compare again"), self._start)
        self.findings = FindingList(state, _("Differences"))
        self._lay_out()
        self.other.currentIndexChanged.connect(self._catch_up)
        state.vocabulary_changed.connect(self._list_others)
        state.vocabularies.compared_changed.connect(self._list_others)
        self._list_others()

    @property
    def pair(self) -> Pair | None:
        current = self._state.tokenizer
        return (
            (current, self._others[self.other.currentIndex()]) if current and self._others else None
        )

    def use_data(self, path: Path | None) -> None:
        self._data = path
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._job.running:
            self._job.discard()
            self._asked = None

    def _lay_out(self) -> None:
        self._pair_row = QWidget()
        row = QHBoxLayout(self._pair_row)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (
            Label("A", "strong"),
            self.current,
            Label("  B", "strong"),
            self.other,
            self.add,
        ):
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(self.data)
        buttons = QHBoxLayout()
        buttons.addWidget(self.invitation)
        buttons.addWidget(self.again)
        buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        for part in self._pair_row, self.verdict, self.hint:
            column.addWidget(part)
        column.addLayout(buttons)
        column.addWidget(self.findings, 1)

    def _list_others(self) -> None:
        """A vocabulary that has just been added becomes B."""
        chosen = self._others[self.other.currentIndex()] if self._others else None
        others = self._state.vocabularies.tokenizers[1:]
        new = [each for each in others if each not in self._others]
        chosen = new[-1] if new else chosen
        self._others = others
        self.other.blockSignals(True)
        self.other.clear()
        self.other.addItems([shortened(each.name, 30) for each in others])
        self.other.setCurrentIndex(others.index(chosen) if chosen and chosen in others else 0)
        self.other.blockSignals(False)
        self.current.setText(
            shortened(self._state.tokenizer.name, 30) if self._state.tokenizer else ""
        )
        self._pair_row.setVisible(bool(others))
        self.invitation.setVisible(not others)
        self.setFocusProxy(self.other if others else self.invitation)
        self._catch_up()

    def _catch_up(self) -> None:
        self.data.setText(_("Without the data set") if self._data else _("Try a data set…"))
        if self._asked == (self.pair, self._data):
            return
        self._job.discard()
        self._asked = None
        hint = _(
            "See where another tokenizer gives other ids, with a text that proves each difference."
        )
        self._say(_("Do two tokenizers agree?"), hint)
        if self.isVisible():
            self._start()

    def _start(self) -> None:
        from explorer.analysis.diff.run import compare

        pair, data = self._asked = self.pair, self._data
        if pair:
            self._say(_("Looking for differences…"))
            self._job.start(
                lambda: compare(*pair, DataSet((data,)) if data else None),
                lambda diff: self._show(diff, pair),
                title=_("Looking for differences"),
                failed=self._failed,
                cancelled=lambda: self._say(_("The comparison was cancelled."), stopped=True),
            )

    def _failed(self, error: ExplorerError) -> None:
        self._say(_("They could not be compared."), str(error), stopped=True)

    def _say(self, verdict: str, hint: str = "", stopped: bool = False) -> None:
        self.diff = None
        self.verdict.setText(verdict)
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.again.setVisible(stopped)
        self.findings.show_findings([])

    def _show(self, diff: Diff, pair: Pair) -> None:
        hint = _("A click or Enter on an example opens it in Compare.")
        self._say(diff.message, hint if any(each.examples for each in diff.differences) else "")
        self.diff = diff
        findings = [_finding(each, pair) for each in (*diff.differences, *diff.unproven)]
        if data := diff.data:
            findings.insert(0, Finding(_("Data set"), data.message, [*data.details, *data.notes]))
        self.findings.show_findings(findings)

    def _choose(self) -> None:
        from explorer.gui.chooser.picker import ask_to_compare

        ask_to_compare(self, self._state)

    def _choose_or_drop_data(self) -> None:
        if self._data:
            self.use_data(None)
        else:
            kinds = _("Data sets (*.jsonl *.json *.csv *.tsv *.parquet *.arrow *.xlsx *.txt *.gz)")
            ask_file(self, _("Choose a data set"), kinds, self.use_data)


def _finding(difference: Difference, pair: Pair) -> Finding:
    examples = [Example(e.text, pair, e.parse_special, e.add_special) for e in difference.examples]
    if difference.counts:
        return Finding(difference.topic.heading, difference.message, difference.lines, examples)
    details = [*difference.lines, _("This is not counted, as no example was found.")]
    return Finding(difference.topic.heading, difference.message, details, role="muted")
