"""Compare: the current vocabulary and up to three others, on the editor's text."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer.display.characters import char_end
from explorer.display.text import quoted, shortened, visible
from explorer.gui.state import State
from explorer.gui.tabs.explore.compare.lanes import Comparison, LanePainter
from explorer.gui.tabs.explore.compare.legend import Legend
from explorer.gui.tabs.explore.compare.totals import Total
from explorer.gui.tabs.explore.compare.updater import Lane, LaneUpdater
from explorer.gui.tabs.explore.compare.view import LanesView
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.card import rule
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.translation import N_, _, ngettext

MOST_LANES = 4
FULL = N_("Up to four vocabularies get a lane. Remove one to make room for the next.")


class ComparePanel(QWidget):
    """Gives a lane to each open vocabulary."""

    def __init__(self, state: State, session: Session, editor: ExactTextEdit) -> None:
        super().__init__()
        self._state, self._session, self._editor = state, session, editor
        self._selecting = False  # the editor's selection is being set from here
        self._updater = LaneUpdater(state.worker, session)
        self.view, self.sentence = LanesView(), Label(wrap=True)
        self.totals = [Total(partial(self.remove, n - 1)) for n in range(MOST_LANES)]
        self.totals[0].remove.hide()
        self.previous = button(
            "◀", partial(self.go_to_difference, False), "quiet", _("Previous difference")
        )
        self.next = button(_("Next difference ▶"), self.go_to_difference, "quiet")
        self.more = button(_("Add a vocabulary…"), self.choose, "quiet")
        self.invitation = button(_("Choose a vocabulary to compare with…"), self.choose, "primary")
        self._legend = Legend()
        self._lay_out()
        self.setFocusProxy(self.view)
        self._updater.changed.connect(self._show)
        self.view.selected.connect(self._select)
        self.view.difference_asked.connect(self.go_to_difference)
        editor.installEventFilter(self)
        self.view.match_size(editor.font().pixelSize())
        session.selection_changed.connect(self._follow_cursor)
        self._show()
        state.vocabularies.compared_changed.connect(self._follow_vocabularies)

    @property
    def lanes(self) -> list[Lane]:
        """The vocabularies besides the current one."""
        return self._updater.lanes

    @property
    def settled(self) -> bool:
        return self._updater.settled

    @property
    def picture(self) -> LanePainter | None:
        return self.view.lane_painter

    def choose(self) -> None:
        from explorer.gui.chooser.picker import ask_to_compare

        ask_to_compare(self, self._state)

    def remove(self, number: int) -> None:
        """By its place in `lanes`."""
        self.view.setFocus()
        self._state.vocabularies.remove(self.lanes[number].tokenizer)

    def go_to_difference(self, forwards: bool = True) -> None:
        if (comparison := self._current()) and (found := comparison.differences):
            offset = self.view.selection[0]
            here = found.at(offset)
            if here is None or self.view.selection == found.span(here):
                here = found.beside(offset, forwards)
            self._select(*found.span(here))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self.view.match_size(self._editor.font().pixelSize())
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_vocabularies()
        self._updater.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._updater.set_active(False)

    def _lay_out(self) -> None:
        self.tools = QWidget()
        tools, totals = QHBoxLayout(self.tools), QHBoxLayout()
        tools.setContentsMargins(0, 0, 0, 0)
        tools.setSpacing(2)
        for each in (self.previous, self.next, self.more):
            tools.addWidget(each)
        totals.setSpacing(14)
        for total in self.totals:
            totals.addWidget(total)
        totals.addWidget(self.invitation)
        totals.addStretch(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(4)
        column.addLayout(totals)
        column.addWidget(rule())
        column.addWidget(self.view, 1)
        column.addWidget(self._legend)
        column.addWidget(self.sentence)

    def _follow_vocabularies(self) -> None:
        wanted = [each.tokenizer for each in self._state.vocabularies.compared]
        if len(wanted) >= MOST_LANES and self.isVisible():
            self._state.show_message(_(FULL))
        known = {lane.tokenizer: lane for lane in self.lanes}
        self.lanes[:] = [known.get(each) or Lane(each) for each in wanted[: MOST_LANES - 1]]
        self._updater.refresh()

    def _current(self) -> Comparison | None:
        """The comparison, unless the editor has moved on."""
        comparison, session = self._updater.comparison, self._session
        return comparison if comparison and comparison.data == session.data else None

    def _show(self) -> None:
        comparison = self._updater.comparison
        if not self.view.lane_painter or self.view.lane_painter.comparison is not comparison:
            self.view.show_comparison(comparison)
            self._follow_cursor()
        for each in (self.previous, self.next):
            each.setVisible(bool(self.lanes))
            each.setEnabled(bool(comparison and comparison.differences))
        self.more.setVisible(0 < len(self.lanes) < MOST_LANES - 1)
        self._legend.show_comparison(comparison)
        self.invitation.setVisible(not self.lanes)
        self._show_figures()

    def _follow_cursor(self) -> None:
        session, lane_painter = self._session, self.view.lane_painter
        if self._selecting or not self.isVisible() or not lane_painter or not self._current():
            return
        start, end = self._editor.selection()
        leader = lane_painter.comparison.lanes[0]
        if start == end and leader is session.tokens and session.selected is not None:
            encoding = leader.document.encoding
            start, end = (
                int(encoding.starts[session.selected]),
                int(encoding.ends[session.selected]),
            )
        self.view.select(start, end)
        self._show_figures()

    def _select(self, start: int, end: int) -> None:
        if not self._current():
            return
        self._selecting = True
        self._editor.select(char_end(self._session.data, end), start)
        self._selecting = False
        self.view.select(start, end)
        self._show_figures()

    def _show_figures(self) -> None:
        comparison, leader = self._current(), self._state.tokenizer
        shown = [Lane(leader, tokens=self._session.tokens), *self.lanes] if leader else []
        counts = [self._count(lane) for lane in shown]
        lost = [comparison.counts_of(lane.tokenizer) if comparison else None for lane in shown]
        for number, (lane, count) in enumerate(zip(shown, counts, strict=True)):
            detail = ngettext("token", "tokens", count or 0)
            if number and count is not None and counts[0]:
                # A ratio would reward the vocabulary that loses more of the text.
                if any(each and (each.unknown or each.dropped) for each in (lost[0], lost[number])):
                    detail = ngettext("token, not comparable", "tokens, not comparable", count)
                else:
                    detail = ngettext("token, {ratio:.2f}×", "tokens, {ratio:.2f}×", count)
                    detail = detail.format(ratio=count / counts[0])
            self.totals[number].show_total(lane.tokenizer, count, detail, lane.problem)
            self.totals[number].show_losses(lost[number])
        for number, total in enumerate(self.totals):
            total.setVisible(number < len(shown))
        if comparison:
            self.sentence.setText(_sentence(comparison, *self.view.selection))

    def _count(self, lane: Lane) -> int | None:
        session, document = self._session, lane.tokens.document if lane.tokens is not None else None
        if document is None or not document.exact or document.tokenizer is not lane.tokenizer:
            return None
        asked = session.data, session.parse_special, session.add_special
        answered = document.data, document.parse_special, document.add_special
        return len(document.encoding) if asked == answered else None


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
    costs = ", ".join(
        form.format(count=count, name=shortened(lane.document.tokenizer.name, 32))
        for form, count, lane in zip(forms, counts, lanes, strict=True)
    )
    return sentence.format(place=place + 1, places=len(found), text=f"\u200e{text}", costs=costs)
