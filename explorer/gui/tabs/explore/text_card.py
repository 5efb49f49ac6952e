"""The editor with its switches, its totals and the vocabulary's notes."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.counts_bar import CountsBar
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.font_notice import FontNotice
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_file import TextFileButton
from explorer.gui.tabs.explore.tiles.pane import TilePane
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.keyed import KeyedTabBar
from explorer.gui.widgets.labels import Label, tooltip
from explorer.translation import _

BANDS, TILES = "bands", "tiles"
_UNLIMITED = 2**24 - 1  # Qt's largest height


class TextCard(Card):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__(_("Text"))
        self._state, self._session = state, session
        self._most_lines = 2  # of the editor, above tiles
        self.editor = Editor(session)
        self.tiles = TilePane(state, session, self.editor)
        self.look = KeyedTabBar(_("Show tokens as"), {BANDS: _("Bands"), TILES: _("Tiles")})
        self.look.setObjectName("tokenLook")
        self.file = TextFileButton(state, self.editor)
        self.counts = CountsBar(state, session)
        self.notes = Label(role="caption", wrap=True)
        self.parse_special = QCheckBox(_("Read special tokens"))
        self.parse_special.setChecked(session.parse_special)
        self.parse_special.setToolTip(
            tooltip(
                _("Off, a special token in the text, such as <|endoftext|>, is cut like any text.")
            )
        )
        self.add_special = QCheckBox(_("Add BOS/EOS"))
        self.look.setUsesScrollButtons(False)
        self.controls: list[QWidget] = [self.look, self.tiles.under_button]  # a slide hides these
        self.header.setSpacing(12)
        self.header.insertWidget(1, self.look)
        self.header.insertWidget(2, self.tiles.under_button)
        self.header.insertWidget(3, self.file)
        for switch in (self.parse_special, self.add_special):
            self.header.addWidget(switch)
            switch.toggled.connect(self._switch)
        self.body.addWidget(self.editor, 1)
        self.body.addWidget(self.tiles, 100)
        self.body.addWidget(self.notes)
        self.body.addWidget(FontNotice(self.editor, session))
        self.rule = rule()
        self.body.addWidget(self.rule)
        self.body.addWidget(self.counts)
        self.notes.hide()
        self.setFocusProxy(self.editor)
        self.editor.refused.connect(state.show_error)
        state.vocabulary_changed.connect(self._describe_vocabulary)
        self.look.turned.connect(self._show_look)
        self.tiles.bar.moved.connect(self._caption_count)
        self.editor.size_changed.connect(self._fit_editor)
        session.focused.connect(self._fit_editor)
        self._show_look()

    def set_compact(self, compact: bool) -> None:
        """Beside a tall panel, tiles have one line of the editor above them and no replay below."""
        self._most_lines = 1 if compact else 2
        self.tiles.offer_replay(not compact)
        self._fit_editor()

    def _show_look(self) -> None:
        tiled, bar = self.look.key == TILES, self.tiles.bar
        self.tiles.setVisible(tiled)
        self.tiles.under_button.setVisible(tiled)
        bar.slider.setValue(bar.slider.maximum())
        self._fit_editor()

    def _caption_count(self) -> None:
        early = self.tiles.bar.cut is not None
        self.counts.tokens.caption.setText(_("tokens with all merges") if early else _("tokens"))

    def _fit_editor(self) -> None:
        """Above tiles, the editor keeps a line or two to type in."""
        editor = self.editor
        if self.look.key == TILES:
            lines = min(self._most_lines, editor.document().lineCount())
            editor.setFixedHeight(round(lines * 1.75 * editor.font().pixelSize()) + 8)
        else:
            editor.setMinimumHeight(0)
            editor.setMaximumHeight(_UNLIMITED)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_notes()

    def _fit_notes(self) -> None:
        """A splitter does not ask how high wrapped text is."""
        self.notes.setMinimumHeight(0)
        needed = self.notes.heightForWidth(self.body.contentsRect().width())
        self.notes.setMinimumHeight(min(max(0, needed), 3 * self.notes.fontMetrics().lineSpacing()))

    def _switch(self) -> None:
        self._session.set_switches(self.parse_special.isChecked(), self.add_special.isChecked())

    def _describe_vocabulary(self) -> None:
        if (tokenizer := self._state.tokenizer) is None:
            return
        self.notes.setText(" ".join(tokenizer.notes))
        self.notes.setVisible(bool(tokenizer.notes))
        self._fit_notes()
        before, after = (
            [tokenizer.vocabulary.spelling(each) for each in ids]
            for ids in (tokenizer.prefix_ids, tokenizer.suffix_ids)
        )
        wrapped = " ".join([*before, _("text"), *after])
        self.add_special.setEnabled(bool(before or after))
        self.add_special.setToolTip(
            tooltip(
                _("As the model expects: {wrapped}").format(wrapped=wrapped)
                if before or after
                else _("This model adds none.")
            )
        )
