"""Paste ids, read their text, and see where they part from the editor's."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.analysis.ids.decoding import Decoded
from explorer.analysis.ids.difference import Difference, compare
from explorer.analysis.ids.fit import Fit, better_fit
from explorer.analysis.ids.pasted import ListRefused, read_pasted
from explorer.display.tiles import TiledText
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.explore.ids.choices import Choices
from explorer.gui.tabs.explore.ids.mask_view import MaskView
from explorer.gui.tabs.explore.ids.reading import Reading, read_sequence
from explorer.gui.tabs.explore.ids.table import SideBySide
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_box import TextBox
from explorer.gui.theme import ui_font
from explorer.gui.widgets.keyed import keyed_combo
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.table import Table
from explorer.gui.worker import Job
from explorer.translation import N_, _

HINT = "[15496, 995]   tensor([[15496, 995]])\nHello Ġworld   ▁Hello ▁world   E4 BD A0"
FORMS = {"": N_("Detect"), "ids": N_("Ids"), "tokens": N_("Tokens"), "hex": N_("Hex")}


class IdsPanel(QWidget):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._state, self._session = state, session
        self._decoding = Job(state.worker, self)
        self._comparing = Job(state.worker, self)
        self._reading: Reading | None = None
        self._difference: Difference | None = None
        self.input = TextBox(_("Ids, tokens or hex"), HINT)
        self.form = keyed_combo(_("Read as"), {key: _(title) for key, title in FORMS.items()})
        self.form.setProperty("role", "quiet")
        self.text = TextBox(_("Decoded text"))
        self.text.setReadOnly(True)
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.text.setFont(ui_font(16))
        self.summary = Label(role="title")
        self.notes = Label(role="remark", wrap=True)
        self.choice = Label(role="muted", wrap=True)
        self.verdict, self.causes = Label(role="strong"), Label(wrap=True)
        self.open = button(_("Open in the editor"), self._open, "quiet")
        self.jump = button(_("Jump to it"), self.jump_to_difference, "quiet")
        self.tools = Choices()
        self.mask_view = MaskView()
        self._fit: Fit | None = None
        self.fit = Label(role="remark", wrap=True)
        self.switch = button(_("Switch to it"), self._switch)
        self._model = SideBySide()
        self.table = Table(self._model, _("Pasted ids beside the text's"))
        self._lay_out()
        self.setFocusProxy(self.input)
        self.input.edited.connect(self._read_anew)
        self.form.currentIndexChanged.connect(self._read)
        self.tools.changed.connect(self._read)
        self.tools.labels.toggled.connect(self._turn)
        state.vocabularies.compared_changed.connect(self._compare)
        self.table.selectionModel().currentRowChanged.connect(self._pick)
        state.vocabulary_changed.connect(self._change_vocabulary)
        session.focused.connect(self._follow_text)
        self._compared: object = None
        self._show(None)
        self.tools.offer((), 0)
        state.settings.keep_widgets("ids", pasted=self.input, form=self.form)

    def paste(self, written: str) -> None:
        """Decode this, as if the user had pasted it."""
        self.form.setCurrentIndex(0)
        self.input.setPlainText(written)

    def jump_to_difference(self) -> None:
        if self._difference and self._session.tokens:
            self._scroll_to(self._difference.at)
            self._session.select(min(self._difference.at, len(self._session.tokens) - 1))

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _change_vocabulary(self) -> None:
        self._decoding.discard()
        self._show(None)
        self._read()

    def _read_anew(self) -> None:
        self.tools.reset()
        self._read()

    def _read(self) -> None:
        tokenizer, written = self._state.tokenizer, self.input.toPlainText()
        form = self.form.currentData() or None
        chosen, number = self.tools.chosen, self.tools.sequence.value()
        if tokenizer is None or not self.isVisible():
            return
        if not written.strip():
            self._decoding.discard()
            self._show(None)
            self.tools.offer((), 0)
            return

        def work() -> Reading:
            pasted = read_pasted(written, tokenizer.vocabulary, form, chosen)
            return read_sequence(pasted, number, tokenizer)

        self._decoding.start(work, self._show, failed=self._fail)

    def _show(self, reading: Reading | None) -> None:
        self._reading = reading
        decoded = reading.decoded if reading else Decoded("", "", ())
        self.text.show_result(decoded.text)
        notes = "\n".join(filter(None, (decoded.unknown, *decoded.notes)))
        self._remark(notes, reading.pasted.choice if reading else "")
        self.open.setEnabled(bool(decoded.text))
        self.summary.setText(reading.title if reading else _("TEXT"))
        if reading:
            self.tools.offer(reading.pasted.lists, len(reading.pasted.sequences))
        self._turn()
        self.mask_view.show_mask(decoded.mask, reading.tiles if reading else TiledText())
        self._compare()

    def _fail(self, error: ExplorerError) -> None:
        self._show(None)
        self._remark(str(error))
        self.tools.offer(error.lists if isinstance(error, ListRefused) else (), 0, refused=True)

    def _remark(self, notes: str, choice: str = "") -> None:
        for label, text in ((self.notes, notes), (self.choice, choice)):
            label.setText(text)
            label.setVisible(bool(text))
        self._remarks.setVisible(bool(notes or choice))

    def _turn(self) -> None:
        """The right half shows the labels if there are any, and else the comparison."""
        labelled = bool(self._reading and self._reading.decoded.mask)
        shown = labelled and self.tools.labels.isChecked()
        self.tools.labels.setVisible(labelled)
        self._comparison.setVisible(not shown)
        self.mask_view.setVisible(shown)

    def _follow_text(self) -> None:
        if self.isVisible() and self._reading and self._session.tokens is not self._compared:
            self._compare()

    def _compare(self) -> None:
        reading, tokens = self._reading, self._session.tokens
        self._compared = tokens if reading else None
        self._comparing.discard()
        self._offer(None)
        if reading is None or (ids := reading.ids) is None or tokens is None:
            self._model.show(None, [], [], None)
            self._say(
                _("Compare with the text"), _("Paste ids or tokens to find where they differ.")
            )
            return
        document, tokenizer = tokens.document, reading.tokenizer
        if document.tokenizer is not tokenizer or not document.exact:
            return  # the rest is on its way

        own = document.encoding.id_array.data  # a list of millions would hold up the window
        others = self._state.vocabularies.tokenizers if reading.pasted.form == "ids" else []

        def work() -> tuple[Difference | None, Fit | None]:
            text = document.data[:100_000].decode(errors="ignore")
            fit = better_fit(ids, text, tokenizer, others)
            return compare(ids, own, tokenizer), fit

        def done(found: tuple[Difference | None, Fit | None]) -> None:
            difference, fit = found
            self._offer(fit)
            if not document.data:
                difference = None
                self._say(
                    _("No text to compare with"), _("Put the text that you expected in the editor.")
                )
            elif difference is None:
                self._say(_("The same ids as the text"), "")
            else:
                causes = " ".join(difference.causes) or _(
                    "None of the usual causes fits: compare the tokens."
                )
                self._say(
                    _("First difference at #{at}").format(at=difference.at), causes, difference
                )
            self._model.show(tokenizer, ids, own, difference.at if difference else None)
            if difference:
                self._scroll_to(difference.at)

        self._comparing.start(work, done)

    def _offer(self, fit: Fit | None) -> None:
        self._fit = fit
        self.fit.setText(fit.reason if fit else "")
        self.fit.setVisible(fit is not None)
        self.switch.setVisible(fit is not None)

    def _switch(self) -> None:
        if self._fit:
            self.input.setFocus()
            self._state.vocabularies.promote(self._fit.tokenizer)

    def _say(self, verdict: str, causes: str, difference: Difference | None = None) -> None:
        self._difference = difference
        self.verdict.setText(verdict)
        set_role(self.verdict, "warning" if difference else "strong")
        self.causes.setText(causes)
        self.causes.setVisible(bool(causes))
        self.jump.setVisible(difference is not None)

    def _scroll_to(self, row: int) -> None:
        self.table.scrollTo(self._model.index(max(row - 2, 0), 0), Table.ScrollHint.PositionAtTop)

    def _pick(self, current: QModelIndex) -> None:
        if self.table.hasFocus():
            self._session.select(current.row())

    def _open(self) -> None:
        self._state.open_text(self.text.toPlainText())

    def _lay_out(self) -> None:
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._remarks = QScrollArea(widgetResizable=True)
        self._remarks.setAccessibleName(_("Notes on the ids"))
        self._remarks.setWidget(_column(self.choice, self.notes, None))
        self._remarks.setMinimumHeight(30)
        left, right = QVBoxLayout(), QVBoxLayout()
        left.addLayout(_heading(Label(_("PASTE IDS, TOKENS OR HEX"), "title"), self.form))
        left.addWidget(self.input, 1)
        left.addLayout(_heading(self.summary, self.open))
        left.addWidget(self.text, 1)
        left.addWidget(self._remarks, 1)
        self._comparison = _column(_heading(self.verdict, self.jump), self.causes, self.table)
        right.addLayout(_heading(self.fit, self.switch))
        right.addWidget(self._comparison, 1)
        right.addWidget(self.mask_view, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 4, 0, 0)
        row.setSpacing(18)
        for column, share in ((left, 4), (right, 5)):
            column.setSpacing(4)
            row.addLayout(column, share)


def _column(top: QWidget | QHBoxLayout, middle: QWidget, rest: QWidget | None) -> QWidget:
    """`rest` takes the room that is left."""
    widget = QWidget()
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)
    if isinstance(top, QWidget):
        column.addWidget(top)
    else:
        column.addLayout(top)
    column.addWidget(middle)
    column.addWidget(rest or QWidget(), 1)
    return widget


def _heading(title: Label, tool: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(title, 1)
    row.addWidget(tool)
    return row
