"""Diff: the current vocabulary against one of the compared ones."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from explorer.analysis.diff.results import Diff, Difference, Topic
from explorer.analysis.diff.run import compare
from explorer.display.text import shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.chooser.picker import ask_to_compare
from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.data_chooser.drops import DataDrops
from explorer.gui.export.token_lists import copy_commands
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.vocabulary.findings import CommandMenu, Example, Finding, FindingList
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, button
from explorer.translation import _

Pair = tuple[Tokenizer, Tokenizer]


class DiffView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._others: list[Tokenizer] = []
        self.job = LazyJob[Diff](state.worker, self)
        self.current, self.other = Label(), QComboBox()
        self.other.setAccessibleName(_("The vocabulary to compare with"))
        self.other.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser = DataChooser(state, _("Try a data set"))
        self.verdict, self.hint = Label(role="figure", wrap=True), Label(role="muted", wrap=True)
        choose = partial(ask_to_compare, self, state)
        self.invitation = button(_("Choose a vocabulary to compare with…"), choose, "primary")
        self.again = button(_("Compare again"), self.job.restart, "primary")
        self.findings = FindingList(state, _("Differences"))
        self._lay_out()
        DataDrops(self, self.chooser.open)
        self.job.changed.connect(self._show)
        self.chooser.changed.connect(self.job.clear)
        self.chooser.changed.connect(self._compare)
        self.other.activated.connect(self._compare)
        state.vocabulary_changed.connect(self._list_others)
        state.vocabularies.compared_changed.connect(self._list_others)
        self._list_others()
        self._show()

    @property
    def pair(self) -> Pair | None:
        if (current := self._state.tokenizer) and self._others:
            return current, self._others[self.other.currentIndex()]
        return None

    def _lay_out(self) -> None:
        self._pair_row = QWidget()
        row_in(
            self._pair_row,
            Label("A", "strong"),
            self.current,
            Label("  B", "strong"),
            self.other,
            None,
            self.chooser,
        )
        buttons = row_in(None, self.invitation, self.again, None)
        column_in(
            self,
            self._pair_row,
            self.verdict,
            self.hint,
            buttons,
            self.findings,
            grows=self.findings,
        )

    def _list_others(self) -> None:
        """A vocabulary that has just been added becomes B."""
        current, others = self._state.tokenizer, self._state.vocabularies.tokenizers[1:]
        new = [each for each in others if each not in self._others]
        before = self._others[self.other.currentIndex()] if self._others else None
        chosen = new[-1] if new else before
        self._others = others
        self.other.clear()
        self.other.addItems([shortened(each.name, 30) for each in others])
        self.other.setCurrentIndex(others.index(chosen) if chosen and chosen in others else 0)
        self.current.setText(shortened(current.name, 30) if current else "")
        self._pair_row.setVisible(bool(others))
        self.invitation.setVisible(not others)
        self.setFocusProxy(self.other if others else self.invitation)
        self._compare()

    def _compare(self) -> None:
        if pair := self.pair:
            data, title = self.chooser.data, _("Looking for differences")
            self.job.want((pair, data), partial(compare, *pair, data), title=title)
        else:
            self.job.clear()

    def _show(self) -> None:
        diff, pair = self.job.result, self.pair
        verdict, hint = self._words()
        self.verdict.setText(verdict)
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.again.setVisible(self.job.cancelled or bool(self.job.error))
        self.findings.show_findings(_findings(self._state, diff, pair) if diff and pair else [])

    def _words(self) -> tuple[str, str]:
        """The verdict, and the hint below it."""
        if diff := self.job.result:
            hint = _("A click or Enter on an example opens it in Compare.")
            drawn = any(e.is_of_files for each in diff.differences for e in each.examples)
            return diff.message, hint if drawn else ""
        if self.job.error:
            return _("They could not be compared."), self.job.error
        if self.job.cancelled:
            return _("The comparison was cancelled."), ""
        if self.pair:
            return _("Looking for differences…"), ""
        return _("Do two tokenizers agree?"), _(
            "See where another tokenizer gives other ids, with a text that proves each difference."
        )


def _findings(state: State, diff: Diff, pair: Pair) -> list[Finding]:
    findings = [_finding(state, each, pair) for each in (*diff.differences, *diff.unproven)]
    if data := diff.data:
        findings.insert(0, Finding(_("Data set"), data.message, [*data.details, *data.notes]))
    return [*findings, Finding(_("What was compared"), diff.scope[0], diff.scope[1:], role="muted")]


def _finding(state: State, difference: Difference, pair: Pair) -> Finding:
    heading, message, menus = difference.topic.heading, difference.message, {}
    if difference.ids:
        owner = pair[1] if difference.topic is Topic.ADDED else pair[0]
        menus[message] = CommandMenu(
            _("Copy them all"), copy_commands(state, owner, difference.ids)
        )
    if not difference.counts:
        details = [*difference.lines, _("This is not counted, as no example was found.")]
        return Finding(heading, message, details, role="muted", menus=menus)
    examples = [
        Example(each.text, pair, each.parse_special, each.add_special)
        for each in difference.examples
        if each.is_of_files
    ]
    return Finding(heading, message, difference.lines, examples, menus=menus)
