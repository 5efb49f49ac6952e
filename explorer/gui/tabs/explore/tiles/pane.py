"""The Tiles view, with its menus and what stands under it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from explorer.analysis.history.merge_history import MergeHistory
from explorer.display.glossary import meaning, spelling_term
from explorer.display.labels import Form
from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.sequence import MASK, ORIGIN, PLAIN
from explorer.gui.tabs.explore.session import CHAT, IDS, TEXT, Session
from explorer.gui.tabs.explore.tiles.legend import ColourLegend
from explorer.gui.tabs.explore.tiles.linked import LinkedTiles
from explorer.gui.tabs.explore.tiles.replay import ReplayBar
from explorer.gui.widgets.actions import switch
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.keyed import KeyedActions
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.widgets.tiled_text.style import ID, TileStyle
from explorer.translation import N_, _

SPELLING, HEX, CODE_POINTS = Form.G_FORM.value, Form.HEX.value, "code-points"
_COLOURINGS = {PLAIN: N_("Tokens"), ORIGIN: N_("Template or message"), MASK: N_("Training mask")}
_STORED = {TEXT: "explore/under_tiles", CHAT: "chat/under_tiles", IDS: "ids/under_tiles"}
_SHARE_OF_TEXT_SIZE = 0.73


class TilePane(QWidget):
    def __init__(self, state: State, session: Session, editor: Editor) -> None:
        super().__init__()
        self._state, self._session, self._editor = state, session, editor
        self._shown: object = None  # what the controls were last arranged for
        self.view = LinkedTiles(_("Tiles"), TileStyle(), session)
        self.view.setObjectName("tiles")
        self.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves it in the editor
        self.view.installEventFilter(self)
        self.replay, self.legend = ReplayBar(state, session, self.view), ColourLegend()
        by_byte = _("Every token as its bytes, under each character and its code point.")
        self.under = {
            SPELLING: switch(self, ""),
            ID: switch(self, _("Id")),
            HEX: switch(self, _("Hex"), tip=meaning("Byte")),
            CODE_POINTS: switch(self, _("Code points"), tip=by_byte),
        }
        # Prompts and batches are read across many tokens, so their tiles start with less.
        self._chosen = {TEXT: [SPELLING, ID, HEX], CHAT: [ID], IDS: [ID]}
        self.colours = KeyedActions(self, {key: _(title) for key, title in _COLOURINGS.items()})
        self.colour_button = menu_button(_("Colour by"), self._fill_colours, "quiet")
        under = menu_button(_("Under each"), self._fill_under, "quiet")
        self.tools = QWidget()
        row_in(self.tools, self.colour_button, under)
        column_in(self, self.view, self.replay, self.legend, grows=self.view).setSpacing(2)
        self.setFocusProxy(self.view)
        for each in self.under.values():
            each.triggered.connect(self._choose_under)
        self.replay.moved.connect(self._restyle)
        editor.size_changed.connect(self._restyle)
        self.colours.turned.connect(session.colour_by)
        self.view.picked.connect(self._take_focus)
        session.changed.connect(self._follow)
        state.vocabulary_changed.connect(self._load_history)
        for input, key in _STORED.items():
            state.settings.keep(
                key, partial(self._chosen.__getitem__, input), partial(self._set_under, input)
            )
        self._load_history()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """What is typed on the text's tiles goes into the text."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        types = (event.text() and event.text().isprintable()) or event.key() == Qt.Key.Key_Backspace
        if types and self._session.input == TEXT:
            self._editor.setFocus()
            return QCoreApplication.sendEvent(self._editor, event)
        return False

    def _take_focus(self) -> None:
        if not self.view.hasFocus():
            (self._editor if self._session.input == TEXT else self.view).setFocus()

    def _fill_under(self, menu: QMenu) -> None:
        if tokenizer := self._state.tokenizer:
            term = spelling_term(tokenizer.vocabulary.byte_level)
            self.under[SPELLING].setText(_(term))
            self.under[SPELLING].setToolTip(tooltip(meaning(term)))
        menu.addActions(list(self.under.values()))

    def _fill_colours(self, menu: QMenu) -> None:
        if tokens := self._session.tokens:
            self.colours.check(self._session.colouring)
            menu.addActions([a for a in self.colours.actions() if a.data() in tokens.colourings])

    def _choose_under(self) -> None:
        ticked = [key for key, each in self.under.items() if each.isChecked()]
        self._set_under(self._session.input, ticked)

    def _set_under(self, input: str, keys: list[str]) -> None:
        self._chosen[input] = [key for key in self.under if key in keys]
        self._restyle()

    def _load_history(self) -> None:
        tokenizer = self._state.tokenizer
        self.replay.load(MergeHistory.of(tokenizer) if tokenizer else None)
        self._shown = None
        self._follow()

    def _follow(self) -> None:
        """The replay belongs to tokens that the merges made, in their usual colours."""
        session, tokens = self._session, self._session.tokens
        replays = bool(tokens and not tokens.foreign and session.colouring == PLAIN)
        choices, estimated = tokens.colourings if tokens else [], bool(tokens and tokens.estimated)
        if (
            shown := (session.input, session.colouring, replays, choices, estimated)
        ) != self._shown:
            self._shown = shown
            self.replay.playback.seek(self.replay.playback.length)
            self.replay.setVisible(replays and self.replay.history is not None)
            self.legend.show_colouring(session.colouring, estimated)
            self.colour_button.setVisible(len(choices) > 1)
            self._restyle()
        self.view.follow()  # in the key's own frame, as the bands are

    def _restyle(self) -> None:
        under = self._chosen[self._session.input]
        for key, each in self.under.items():
            each.setChecked(key in under)
        by_byte = CODE_POINTS in under
        left_out = {CODE_POINTS, HEX} if by_byte else set()
        if self.replay.cut:
            left_out.add(ID)
        style = replace(
            self.view.tile_style,
            size=max(13, round(_SHARE_OF_TEXT_SIZE * self._editor.font().pixelSize())),
            under=tuple(key for key in under if key not in left_out),
            by_byte=by_byte,
        )
        if style != self.view.tile_style:
            self.view.set_style(style)
            self.view.setMinimumHeight(min(style.line_height + 4, 120))
