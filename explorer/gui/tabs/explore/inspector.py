"""Everything about the selected token."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.analysis.explain.token_facts import FACT_NAMES, TokenFacts, facts_of
from explorer.display.text import shortened
from explorer.gui.state import State
from explorer.gui.tabs.explore.character_list import CharacterList
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.session import Focus, Session
from explorer.gui.tabs.explore.steps import StepsView
from explorer.gui.theme import mono_font
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label, button, set_role, tooltip
from explorer.gui.widgets.large_token import LargeToken
from explorer.gui.worker import Job
from explorer.translation import _


class Inspector(Card):
    replay_asked = Signal()

    def __init__(self, state: State, session: Session) -> None:
        super().__init__(_("Selected token"))
        self.setMinimumWidth(290)
        self._job = Job(state.worker, self)
        self._previous = button(
            "◀", partial(session.step, -1), "quiet", _("Previous token (Alt+Left)")
        )
        self._next = button("▶", partial(session.step, 1), "quiet", _("Next token (Alt+Right)"))
        self.header.addWidget(self._previous)
        self.header.addWidget(self._next)
        self.large_token = LargeToken()
        self.remark = Label(role="warning", wrap=True)
        self.facts = {name: _fact_label() for name in FACT_NAMES}
        self.steps = StepsView(session)
        self.characters = CharacterList()
        self.replay = button(_("Replay"), self.replay_asked.emit, "primary")
        self._has_steps, self._explained = False, False
        self._form = QFormLayout()
        self._form.setHorizontalSpacing(18)
        self._form.setVerticalSpacing(4)
        for name, label in self.facts.items():
            self._form.addRow(Label(_(FACT_NAMES[name]), "muted"), label)
        self._character_part = _section(Label(_("CHARACTERS"), "title"), self.characters)
        self._step_part = _section(self.steps)
        self._content = QWidget()
        column = QVBoxLayout(self._content)
        column.setContentsMargins(0, 0, 3, 0)
        column.setSpacing(8)
        column.addWidget(self.large_token)
        column.addWidget(self.remark)
        column.addLayout(self._form)
        column.addWidget(self._step_part)
        column.addWidget(self._character_part)
        column.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName(_("Selected token"))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self._content)
        self._hint = Label(
            _("Type some text, then click a token to see how it came about."), "muted", True
        )
        self.body.addWidget(self._hint)
        self.body.addWidget(scroll, 1)
        self.body.addWidget(self.replay)
        self._follow(Focus())
        session.focused.connect(self._follow)

    def set_explained(self, explained: bool) -> None:
        """While the Explain panel shows the steps, they are not listed here as well."""
        self._explained = explained
        self._offer_steps()

    def _offer_steps(self) -> None:
        for part in (self._step_part, self.replay):
            part.setVisible(self._has_steps and not self._explained)

    def _follow(self, focus: Focus) -> None:
        tokens, index = focus.tokens, focus.selected
        self._previous.setEnabled(bool(index))
        self._next.setEnabled(index is not None and index + 1 < len(tokens or ()))
        if tokens is None or index is None:
            self._job.discard()
            self._content.hide()
            self._hint.show()
            self._has_steps = False
            self._offer_steps()
        else:
            work = partial(facts_of, tokens.document, index)
            self._job.start(work, partial(self._show, tokens, index))

    def _show(self, tokens: Tokens, index: int, facts: TokenFacts) -> None:
        self._hint.hide()
        self._content.show()
        self.large_token.show_token(tokens.tiles.tokens[index], tokens.document.data)
        self.remark.setText(facts.remark)
        self.remark.setVisible(bool(facts.remark))
        set_role(self.remark, "warning" if facts.warns else "strong")
        for name, label in self.facts.items():
            fact = facts.facts[name]
            # A label wraps only at spaces, and only the hex has any.
            label.setText(fact if " " in fact else shortened(fact, 22))
            label.setToolTip(tooltip(fact) if label.text() != fact else "")
            self._form.setRowVisible(label, bool(label.text()))
        self.steps.show_steps(facts.steps, tokens, index)
        self.replay.setText(_("Replay the merges") if facts.steps.replayable else _("Explain"))
        self._has_steps = bool(facts.steps.rows)
        self._offer_steps()
        self.characters.show_characters(facts.characters)
        self._character_part.setVisible(bool(facts.characters))


def _fact_label() -> Label:
    label = Label(wrap=True)
    label.setFont(mono_font())
    label.setAlignment(
        Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute
    )
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setMinimumWidth(1)
    return label


def _section(*parts: QWidget) -> QWidget:
    section = QWidget()
    column = QVBoxLayout(section)
    column.setContentsMargins(0, 2, 0, 0)
    column.setSpacing(8)
    for part in (rule(), *parts):
        column.addWidget(part)
    return section
