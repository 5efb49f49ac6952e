"""The editor, with its file and its two switches."""

from PySide6.QtWidgets import QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.editor.encoder import Encoder
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text.file import TextFileButton
from explorer.gui.tabs.explore.text.font_notice import FontNotice
from explorer.gui.widgets.actions import switch
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import _


class TextInput(QWidget):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._state = state
        self.encoder = Encoder(state, session)
        self.editor = Editor(session, self.encoder)
        self.file = TextFileButton(state, self.editor)
        as_text = _(
            "Off, a special token in the text, such as <|endoftext|>, is cut like any text."
        )
        self.parse_special = switch(self, _("Read special tokens"), True, as_text)
        self.add_special = switch(self, _("Add BOS/EOS"))
        switches = [self.parse_special, self.add_special]
        options = menu_button(_("Options"), lambda menu: menu.addActions(switches), "quiet")
        self.tools = QWidget()
        row_in(self.tools, self.file, options)
        column_in(self, self.editor, FontNotice(self.editor, session), grows=self.editor)
        self.setFocusProxy(self.editor)
        for each in switches:
            each.toggled.connect(self._switch)
        self.editor.refused.connect(state.show_error)
        state.vocabulary_changed.connect(self._describe_switch)
        state.text_opened.connect(self._open)
        state.text_file_opened.connect(self.file.open)
        state.switches_asked.connect(self._set_switches)
        state.settings.keep(
            "explore/text_size", lambda: self.editor.font().pixelSize(), self.editor.set_size
        )
        state.settings.keep_widgets(
            "explore", parse_special=self.parse_special, add_special=self.add_special
        )

    def _open(self, text: str) -> None:
        if self.editor.replace_all(text):
            self.file.hide()

    def _set_switches(self, parse_special: bool, add_special: bool) -> None:
        self.parse_special.setChecked(parse_special)
        self.add_special.setChecked(add_special)

    def _switch(self) -> None:
        self.encoder.set_switches(self.parse_special.isChecked(), self.add_special.isChecked())

    def _describe_switch(self) -> None:
        if (tokenizer := self._state.tokenizer) is None:
            return
        before, after = (
            [tokenizer.vocabulary.spelling(each) for each in ids]
            for ids in (tokenizer.prefix_ids, tokenizer.suffix_ids)
        )
        tip = _("This model adds none.")
        if before or after:
            wrapped = " ".join([*before, _("text"), *after])
            tip = _("As the model expects: {wrapped}").format(wrapped=wrapped)
        self.add_special.setEnabled(bool(before or after))
        self.add_special.setToolTip(tooltip(tip))
