"""The Ids input: ids, tokens or hex, as a log or a program printed them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.ids.choices import Choices
from explorer.gui.tabs.explore.ids.reading import Paste, Reading, read
from explorer.gui.tabs.explore.session import IDS, TEXT, Offer, Session
from explorer.gui.tabs.explore.text_box import TextBox
from explorer.gui.theme import ui_font
from explorer.gui.widgets.actions import action, switch
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.keyed import KeyedActions
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import N_, _

_HINT = "[15496, 995]   tensor([[15496, 995]])\nHello Ġworld   ▁Hello ▁world   E4 BD A0"
_FORMS = {"": N_("Detect"), "ids": N_("Ids"), "tokens": N_("Tokens"), "hex": N_("Hex")}
_EXPECTED_BYTES = 100_000


class IdsInput(QWidget):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._state, self._session = state, session
        self._job = LazyJob[Reading](state.worker, self)
        self.box = TextBox(_("Ids, tokens or hex"), _HINT)
        self.decoded = TextBox(_("Decoded text"))
        self.decoded.setReadOnly(True)
        self.decoded.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.decoded.setFont(ui_font(16))
        self.decoded.hide()
        self.form = KeyedActions(self, {key: _(title) for key, title in _FORMS.items()})
        self.shows_text = switch(self, _("Show the decoded text"))
        self.open = action(self, _("Open the decoded text as text"), self._open)
        self.choices = Choices()
        self.fit = Label(role="remark", wrap=True)
        self.switch = button(_("Switch to it"), self._switch)
        self._advice, self.tools = QWidget(), QWidget()
        row_in(self._advice, self.fit, self.switch, grows=self.fit)
        row_in(self.tools, self.choices, menu_button(_("Options"), self._fill_options, "quiet"))
        column_in(self, row_in(None, self.box, self.decoded), self._advice)
        self.setFocusProxy(self.box)
        self.shows_text.toggled.connect(self.decoded.setVisible)
        self.box.refused.connect(state.show_error)
        self.box.edited.connect(self.choices.reset)
        self._job.changed.connect(self._offer)
        for signal in (self.box.edited, self.form.turned, self.choices.changed):
            signal.connect(self._read)
        state.vocabularies.compared_changed.connect(self._read)
        state.vocabulary_changed.connect(self._change_vocabulary)
        state.settings.keep_widgets("ids", pasted=self.box, form=self.form, text=self.shows_text)
        self._offer()

    def take(self, written: str) -> None:
        """Shows a row of a data set. Undo brings back the earlier paste."""
        self.form.turn_to("")
        self.box.setPlainText(written)

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _change_vocabulary(self) -> None:
        self._session.offer(IDS, Offer(exact=False))
        self._read()

    def _read(self) -> None:
        written, tokenizers = self.box.toPlainText(), self._state.vocabularies.tokenizers
        if not written.strip() or self._state.tokenizer is None:
            self._job.clear()
            self._offer()
            return
        typed = self._session.offers[TEXT].tokens
        expected = typed.document.data[:_EXPECTED_BYTES].decode(errors="ignore") if typed else ""
        sequence = self.choices.sequence.value()
        paste = Paste(written, self.form.key or None, self.choices.chosen, sequence)
        self._job.want((paste, tokenizers, expected), partial(read, paste, tokenizers, expected))

    def _offer(self) -> None:
        """The last tokens stay on show until the next have come."""
        if not self._job.settled:
            self._session.offer(IDS, replace(self._session.offers[IDS], exact=False))
            return
        hint = _("Paste ids, tokens or hex above. A whole log line or printed batch will do.")
        reading = self._job.result or Reading(Offer(problem=self._job.error or hint))
        self.choices.offer(reading.lists, reading.sequences, refused=bool(reading.offer.problem))
        self.decoded.show_result(reading.text)
        self.open.setEnabled(bool(reading.text))
        self.fit.setText(reading.fit.reason if reading.fit else "")
        self._advice.setVisible(reading.fit is not None)
        self._session.offer(IDS, reading.offer)

    def _fill_options(self, menu: QMenu) -> None:
        menu.addMenu(_("Read as")).addActions(self.form.actions())
        menu.addActions([self.shows_text, self.open])

    def _switch(self) -> None:
        if (reading := self._job.result) and reading.fit:
            self.box.setFocus()
            self._state.vocabularies.promote(reading.fit.tokenizer)

    def _open(self) -> None:
        self._state.open_text(self.decoded.toPlainText())
