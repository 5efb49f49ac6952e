"""The selected token: what it is, and why the text has it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from explorer.gui.lazy_job import LazyJob
from explorer.gui.nearest import Nearest, TableOffer
from explorer.gui.state import State
from explorer.gui.tabs.explore.inspector.answer import Answer, answer
from explorer.gui.tabs.explore.inspector.characters import CharacterList
from explorer.gui.tabs.explore.inspector.facts import FactList
from explorer.gui.tabs.explore.inspector.stages import StagesView
from explorer.gui.tabs.explore.inspector.why import Why
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.actions import switch
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.large_token import LargeToken
from explorer.translation import _

_ROOMY = 620  # pixels from which the picture stands beside the rest
_BESIDE_PICTURE = 270  # pixels for the rest, then


class Inspector(Card):
    arranged = Signal()  # it was opened, closed, enlarged or made small again

    def __init__(self, state: State, session: Session) -> None:
        super().__init__(_("Selected token"))
        self.setMinimumWidth(290)
        self._session = session
        self._job = LazyJob[Answer](state.worker, self)
        self.answer: Answer | None = None
        self.opened = switch(self, _("Selected token"), True)
        self.enlarged = switch(self, _("Enlarge the selected token"))
        self.large_token, self.facts, self.why = LargeToken(), FactList(), Why()
        self.heading, self.remark = Label(_("Why").upper(), "title"), Label(wrap=True)
        self.characters, self.stages = CharacterList(), StagesView()
        self.nearest, self.offer = Nearest(state), TableOffer(state)
        self.limit = Label(role="caption", wrap=True)
        self.hint = Label(_("Click a token to see how it came about."), "muted", wrap=True)
        self.lists_characters = button("▸ " + _("Characters"), self._fill, "fold")
        self.lists_stages = button("▸ " + _("Every step"), self._fill, "fold")
        self._lay_out()
        for picture in (self.stages, self.why.view):
            picture.picked.connect(self._pick)
        self.opened.toggled.connect(self._open)
        self.enlarged.toggled.connect(self._enlarge)
        self._job.changed.connect(self._take)
        session.focused.connect(self._follow)
        self._fill()

    @property
    def settled(self) -> bool:
        return self._job.settled and self.answer is self._job.result

    @property
    def beside_why(self) -> list[QWidget]:
        """All that a slide of the picture does without."""
        parts = self.large_token, self.facts, self.heading, self.stages, self.characters
        return [*parts, self.nearest, self.offer, self.tools, self._folds, self.why.buttons]

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With room, the picture is beside the facts, and else between them and the lists."""
        roomy = self.width() >= _ROOMY
        if roomy != (self._columns.indexOf(self.why) >= 0):
            (self._side if roomy else self._columns).removeWidget(self.why)
            if roomy:
                self._columns.addWidget(self.why, 1, Qt.AlignmentFlag.AlignTop)
            else:
                self._side.insertWidget(self._side.indexOf(self.remark) + 1, self.why)
            self._left.setMinimumWidth(_BESIDE_PICTURE if roomy else 0)
            self._left.setMaximumWidth(_BESIDE_PICTURE if roomy else _ROOMY)
        self.why.view.set_tallest(self.height() - 130 if roomy or self.enlarged.isChecked() else 0)

    def _lay_out(self) -> None:
        self.tools = QWidget()
        enlarge = button("⤢", self.enlarged.toggle, "quiet", _("Enlarge, or make small again"))
        close = button("✕", self.opened.toggle, "quiet", _("Close"))
        row_in(self.tools, enlarge, close).setSpacing(0)
        self.header.addWidget(self.tools)
        self._left, self._content = QWidget(), QWidget()
        self._side = column_in(
            self._left,
            *(self.large_token, self.facts, self.heading, self.remark, self.why),
            *(self.stages, self.limit, self.characters, self.nearest, self.offer, None),
        )
        self._side.setSpacing(8)
        self._columns = row_in(self._content, self._left)
        self._columns.setSpacing(20)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setAccessibleName(_("Selected token"))
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._content)
        self._folds = QWidget()
        row_in(self._folds, self.lists_characters, self.lists_stages, None)
        for fold, part in (
            (self.lists_characters, self.characters),
            (self.lists_stages, self.stages),
        ):
            fold.setCheckable(True)
            fold.clicked.connect(partial(self._reveal, part))
        self.body.addWidget(self.hint)
        self.body.addWidget(self._scroll, 1)
        self.body.addWidget(self._folds)

    def _reveal(self, part: QWidget) -> None:
        if part.isVisible():
            self._side.activate()
            self._content.adjustSize()
            self._scroll.ensureWidgetVisible(part, 0, 0)

    def _open(self, opened: bool) -> None:
        self.setVisible(opened)
        if not opened:
            self.enlarged.setChecked(False)
        self.arranged.emit()

    def _enlarge(self, enlarged: bool) -> None:
        if enlarged:
            self.opened.setChecked(True)
        self._fill()
        self.arranged.emit()

    def _pick(self, index: int) -> None:
        self._session.select(index, move_cursor=index not in self._session.covered)

    def _follow(self) -> None:
        session, tokens = self._session, self._session.tokens
        if tokens is None or not (len(tokens) or tokens.document.data):
            self._job.clear()
        elif not session.shown.edited:
            key = tokens, session.covered, session.selected
            self._job.want(key, partial(answer, *key))
            if self.settled:
                self._fill()  # the colouring or the notes may be new

    def _take(self) -> None:
        """The last answer stays until the next has come, unless nobody sees it."""
        if self._job.running:
            return
        self.answer = found = self._job.result
        if found:
            self.why.show_explanation(found.explanation, found.tokens, found.index)
        else:
            self.why.clear()
        self._fill()

    def _fill(self) -> None:
        found, title = self.answer, _("Selected token")
        self.hint.setVisible(found is None)
        for part in (self._content, self._folds):
            part.setVisible(found is not None)
        if found is None:
            self.nearest.show_token(None)
            self.stages.show_rows((), None, 0)
        else:
            self._show_token(found)
            self._show_stages(found)
            if found.index is not None:
                title = _("Token {place}").format(place=found.index)
        self.title.setText(title.upper())
        self.heading.setVisible(not all(map(QWidget.isHidden, (self.remark, self.why.sentence))))

    def _show_token(self, found: Answer) -> None:
        session, facts, index = self._session, found.facts, found.index
        for part in (self.large_token, self.facts, self.lists_characters, self.remark):
            part.setVisible(facts is not None)
        self.characters.setVisible(facts is not None and self.lists_characters.isChecked())
        if facts is None or index is None:
            self.nearest.show_token(None)
            return
        tokens, notes = found.tokens, list[str]()
        tiles = tokens.tiles
        if tokens is session.tokens:
            tiles = session.tiles
            notes = [each.sentence for each in session.shown.notes if each.token == index]
        token = tiles.tokens[index]
        if token.untrained:
            notes.append(_("Its row in the embedding table looks untrained."))
        document = tokens.document
        self.nearest.show_token((document.tokenizer, document.encoding.id_array.item(index)))
        self.large_token.show_token(token, tiles.data)
        self.facts.show_facts(facts.facts)
        self.characters.show_characters(facts.characters)
        self.remark.setText("\n".join(notes) or facts.remark)
        self.remark.setVisible(bool(self.remark.text()))
        set_role(self.remark, "remark" if notes or facts.warns else "")

    def _show_stages(self, found: Answer) -> None:
        """Unless all are asked for, only those that changed the text."""
        every = self.lists_stages.isChecked() or self.enlarged.isChecked()
        rows = [replace(row, rule="") for row in found.stages if row.changed]
        self.stages.show_rows(found.stages if every else rows, found.tokens, found.index or 0)
        self.stages.setVisible(bool(self.stages.rows))
        self.limit.setText(found.limit)
        self.limit.setVisible(every and bool(found.limit))
        self.lists_stages.setVisible(bool(found.stages) and not self.enlarged.isChecked())
