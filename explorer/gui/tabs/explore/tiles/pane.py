"""The tiles under the editor, with their controls."""

from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QPushButton, QVBoxLayout, QWidget

from explorer.analysis.history.merge_history import MergeHistory
from explorer.display.labels import Form
from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.tiles.history_bar import HistoryBar
from explorer.gui.tabs.explore.tiles.linked import LinkedTiles
from explorer.gui.widgets.card import rule
from explorer.gui.widgets.tiled_text.style import ID, TileStyle
from explorer.translation import N_, _

_UNDER = {Form.G_FORM.value: N_("Ġ form or spelling"), Form.HEX.value: N_("Hex"), ID: N_("Id")}


class TilePane(QWidget):
    def __init__(self, state: State, session: Session, editor: Editor) -> None:
        super().__init__()
        self._state, self._editor = state, editor
        self._offers_replay = True
        self.view = LinkedTiles(_("Tiles"), TileStyle(), session)
        self.view.setObjectName("tiles")
        self.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves it in the editor
        self.view.installEventFilter(self)
        self.bar = HistoryBar(state, session, self.view)
        self.under_button = QPushButton(_("Under each"))
        self.under_button.setProperty("role", "quiet")
        menu = QMenu(self.under_button)
        self.under_button.setMenu(menu)
        self.under = {key: menu.addAction(_(title)) for key, title in _UNDER.items()}
        for each in self.under.values():
            each.setCheckable(True)
            each.toggled.connect(self._restyle)
        self._choose_under([Form.G_FORM.value, ID])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(rule())
        column.addWidget(self.view, 1)
        column.addWidget(self.bar)
        self.bar.hide()
        self.bar.moved.connect(self._restyle)
        self.view.picked.connect(self._keep_typing)
        session.changed.connect(self.view.follow)  # in the key's own frame, as the bands are
        editor.size_changed.connect(self._restyle)
        state.vocabulary_changed.connect(self._load_history)
        state.settings.keep("explore/under_tiles", self._chosen_under, self._choose_under)

    def offer_replay(self, offered: bool) -> None:
        self._offers_replay = offered
        self.bar.setVisible(offered and self.bar.history is not None)
        if not offered:
            self.bar.slider.setValue(self.bar.slider.maximum())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """What is typed on the tiles goes into the text."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if (event.text() and event.text().isprintable()) or event.key() == Qt.Key.Key_Backspace:
            self._editor.setFocus()
            return QCoreApplication.sendEvent(self._editor, event)
        return False

    def _keep_typing(self) -> None:
        if not self.view.hasFocus():
            self._editor.setFocus()

    def _chosen_under(self) -> list[str]:
        return [key for key, each in self.under.items() if each.isChecked()]

    def _choose_under(self, keys: list[str]) -> None:
        for key, each in self.under.items():
            each.setChecked(key in keys)

    def _restyle(self) -> None:
        early = self.bar.cut is not None
        style = replace(
            self.view.tile_style,
            size=max(13, round(0.82 * self._editor.font().pixelSize())),
            under=tuple(key for key in self._chosen_under() if not (early and key == ID)),
        )
        if style != self.view.tile_style:
            self.view.set_style(style)
            self.view.setMinimumHeight(min(style.line_height + 4, 120))

    def _load_history(self) -> None:
        tokenizer = self._state.tokenizer
        self.bar.load(MergeHistory.of(tokenizer) if tokenizer else None)
        self.offer_replay(self._offers_replay)
