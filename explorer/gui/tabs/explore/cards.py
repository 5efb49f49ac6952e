"""The card of the inputs, and that of the views. Most are imported when they are first shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.footer import Footer
from explorer.gui.tabs.explore.session import CHAT, IDS, TEXT, Session
from explorer.gui.tabs.explore.text.input import TextInput
from explorer.gui.tabs.explore.tiles.pane import TilePane
from explorer.gui.tabs.explore.warnings.badge import Badge
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.panels import Panel, Panels
from explorer.translation import _

TILES, TABLE, COMPARE = "tiles", "table", "compare"
LATER_MODULES = ("chat_input", "ids.input", "token_table", "compare.panel", "warnings.card")


class InputCard(Panels):
    def __init__(self, state: State, session: Session) -> None:
        text = TextInput(state, session)

        def chat() -> QWidget:
            from explorer.gui.tabs.explore.chat_input import ChatInput

            return ChatInput(state, session)

        def ids() -> QWidget:
            from explorer.gui.tabs.explore.ids.input import IdsInput

            return IdsInput(state, session)

        super().__init__(
            _("Inputs"),
            {
                TEXT: Panel(_("Text"), lambda: text),
                CHAT: Panel(_("Chat"), chat),
                IDS: Panel(_("Ids"), ids),
            },
        )
        self.text = text
        self.badge = Badge(state.worker, session, self)
        self.footer = Footer(state, session, self.badge)
        self.body.addWidget(self.footer)
        self.body.setContentsMargins(14, 3, 14, 4)
        self.body.setSpacing(2)
        self.turned.connect(session.turn_to)


class TokensCard(Panels):
    def __init__(self, state: State, session: Session, editor: Editor) -> None:
        tiles = TilePane(state, session, editor)

        def table() -> QWidget:
            from explorer.gui.tabs.explore.token_table import TokenTable

            return TokenTable(session)

        def compare() -> QWidget:
            from explorer.gui.tabs.explore.compare.panel import ComparePanel

            return ComparePanel(state, session, editor)

        super().__init__(
            _("Views of the tokens"),
            {
                TILES: Panel(_("Tiles"), lambda: tiles),
                TABLE: Panel(_("Table"), table),
                COMPARE: Panel(_("Compare"), compare),
            },
        )
        self.tiles, self._session = tiles, session
        self.problem = Label(wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.problem.setMargin(6)
        self.problem.hide()
        self.body.insertWidget(1, self.problem)
        self.body.setContentsMargins(14, 3, 14, 6)
        session.focused.connect(self._show_problem)

    def _show_problem(self) -> None:
        self.problem.setText(self._session.shown.problem)
        self.problem.setVisible(bool(self._session.shown.problem))
