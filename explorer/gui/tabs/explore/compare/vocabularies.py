"""The current vocabulary and up to three others, on the text of the sequence on show."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.analysis.totals.counts import Counts
from explorer.display.text import quoted, shortened, visible
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.compare.comparison import Comparison, compare
from explorer.gui.tabs.explore.compare.legend import Legend
from explorer.gui.tabs.explore.compare.totals import Total
from explorer.gui.tabs.explore.compare.view import LanesView
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.card import rule
from explorer.gui.widgets.labels import Label, button
from explorer.translation import N_, _, join_list, ngettext

MOST_LANES = 4
FULL = N_("Up to four vocabularies get a lane. Remove one to make room for the next.")


class VocabularyComparison(QWidget):
    """Gives a lane to each open vocabulary."""

    def __init__(self, state: State, session: Session, editor: Editor) -> None:
        super().__init__()
        self._state, self._session, self._editor = state, session, editor
        self._job = LazyJob[Comparison](state.worker, self)
        self._latest: dict[Tokenizer, Tokens | None] = {}
        self.view, self.sentence, self._legend = LanesView(), Label(wrap=True), Legend()
        self.totals = [Total() for _lane in range(MOST_LANES)]
        previous = partial(self.go_to_difference, False)
        self.previous = button("◀", previous, "quiet", _("Previous difference"))
        self.next = button(_("Next difference ▶"), self.go_to_difference, "quiet")
        self.invitation = button(_("Choose a vocabulary to compare with…"), self._choose, "primary")
        self.tools = QWidget()
        row_in(self.tools, self.previous, self.next).setSpacing(2)
        totals = row_in(None, *self.totals, self.invitation, None)
        totals.setSpacing(18)
        parts = totals, rule(), self.view, self._legend, self.sentence
        column_in(self, *parts, grows=self.view).setSpacing(4)
        self.setFocusProxy(self.view)
        self.view.selected.connect(session.cover)
        self.view.difference_asked.connect(self.go_to_difference)
        self._job.changed.connect(self._take)
        editor.size_changed.connect(self._match_size)
        session.changed.connect(self._show_totals)
        session.focused.connect(self._follow)
        state.vocabularies.compared_changed.connect(self._follow_vocabularies)
        self._match_size()
        self._follow_vocabularies()

    @property
    def current(self) -> Comparison | None:
        """The comparison, unless the input has moved on."""
        found, session = self._job.result, self._session
        return found if found and session.exact and found.lanes[0] is session.tokens else None

    @property
    def settled(self) -> bool:
        return self._job.settled

    def go_to_difference(self, forwards: bool = True) -> None:
        if (comparison := self.current) and (found := comparison.differences):
            offset = self.view.selection[0]
            here = found.at(offset)
            if here is None or self.view.selection == found.span(here):
                here = found.beside(offset, forwards)
            self._session.cover(*found.span(here))

    def _choose(self) -> None:
        from explorer.gui.chooser.picker import ask_to_compare

        ask_to_compare(self, self._state)

    def _match_size(self) -> None:
        self.view.match_size(self._editor.font().pixelSize())

    def _follow_vocabularies(self) -> None:
        wanted = [each.tokenizer for each in self._state.vocabularies.compared]
        if len(wanted) >= MOST_LANES and self.isVisible():
            self._state.show_message(_(FULL))
        self._latest = {each: self._latest.get(each) for each in wanted[: MOST_LANES - 1]}
        self.invitation.setVisible(not wanted)
        self._follow()

    def _follow(self) -> None:
        if (leader := self._session.tokens) is None:
            self._job.clear()
        else:
            self._job.want((leader, *self._latest), partial(compare, leader, self._latest))
        self._show_selection()

    def _take(self) -> None:
        """The last lanes stay until the next have come, unless nobody sees them."""
        comparison = self._job.result
        if comparison or not self._job.running:
            self.view.show_comparison(comparison)
            self._legend.show_comparison(comparison)
            for each in (self.previous, self.next):
                each.setVisible(bool(self._latest))
                each.setEnabled(bool(comparison and comparison.differences))
        self._show_selection()

    def _show_selection(self) -> None:
        session, (start, end) = self._session, self._session.span
        if comparison := self.current:
            if start == end and session.selected is not None:
                start, end = comparison.lanes[0].document.encoding[session.selected :][:1].spans[0]
            self.view.select(start, end)
            self.sentence.setText(_sentence(comparison, start, end))
        elif session.tokens is None:
            self.sentence.clear()
        self._show_totals()

    def _show_totals(self) -> None:
        comparison, leader = self.current, self._state.tokenizer
        tokenizers = [leader, *self._latest] if leader and self._session.tokens is not None else []
        pairs = zip(comparison.lanes, comparison.counts, strict=True) if comparison else ()
        exact = [(lane.document.tokenizer, counts) for lane, counts in pairs if lane.document.exact]
        for number, total in enumerate(self.totals):
            total.setVisible(number < len(tokenizers))
        for number, tokenizer in enumerate(tokenizers):
            counts = dict(exact[1:] if number else exact[:1]).get(tokenizer)
            problem = comparison.problems.get(tokenizer, "") if comparison else ""
            detail = _beside_first(counts, exact[0][1] if number and exact else None)
            self.totals[number].show_total(tokenizer, counts, detail, problem)


def _beside_first(counts: Counts | None, first: Counts | None) -> str:
    """What stands after a count. A ratio would reward the vocabulary that loses more text."""
    total = counts.tokens if counts else 0
    if counts is None or first is None or not first.tokens:
        return ngettext("token", "tokens", total)
    if any(each.unknown or each.dropped for each in (counts, first)):
        return ngettext("token, not comparable", "tokens, not comparable", total)
    ratio = ngettext("token, {ratio:.2f}×", "tokens, {ratio:.2f}×", total)
    return ratio.format(ratio=total / first.tokens)


def _sentence(comparison: Comparison, start: int, end: int) -> str:
    found, lanes = comparison.differences, comparison.lanes
    if not comparison.data:
        return _("Type some text to compare.")
    if len(lanes) == 1:
        return _("Add a vocabulary to see where it cuts this text differently.")
    if not found or start == end:
        return comparison.verdict
    place = found.at(start)
    if place is not None and end <= found.ends[place]:
        start, end = found.span(place)
        sentence = _("Difference {place:,} of {places:,}: {text} is in {costs}.")
    else:
        place, sentence = 0, _("{text} is in {costs}.")
    text = quoted(shortened(visible(comparison.data[start : min(end, start + 120)]), 24))
    counts = [len(lane.touching(start, end)) for lane in lanes]
    first = ngettext("{count:,} token in {name}", "{count:,} tokens in {name}", counts[0])
    forms = [first] + [_("{count:,} in {name}")] * (len(lanes) - 1)
    costs = join_list(
        form.format(count=count, name=shortened(lane.document.tokenizer.name, 32))
        for form, count, lane in zip(forms, counts, lanes, strict=True)
    )
    return sentence.format(place=place + 1, places=len(found), text=f"\u200e{text}", costs=costs)
