"""Lays out the Explore tab."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QVBoxLayout, QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.commands import Commands
from explorer.gui.tabs.explore.inspector import Inspector
from explorer.gui.tabs.explore.ribbon import Ribbon
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.tabs.explore.token_table import TokenTable
from explorer.gui.tabs.explore.warnings.scanner import WarningScanner
from explorer.gui.widgets.card import Card, splitter
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.panels import Panels

if TYPE_CHECKING:
    from explorer.gui.tabs.explore.compare.panel import ComparePanel
    from explorer.gui.tabs.explore.explain.panel import ExplainPanel
    from explorer.gui.tabs.explore.ids.panel import IdsPanel

TOKENS, EXPLAIN, COMPARE = "Tokens", "Explain", "Compare"
IDS, CHAT, WARNINGS = "Ids", "Chat", "Warnings"


class ExploreTab(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = Session(state)
        self.text = TextCard(state, self.session)
        self.editor = self.text.editor
        self.ribbon = Ribbon(self.session)
        self.table = TokenTable(self.session)
        self.inspector = Inspector(state, self.session)
        self.commands = Commands(self, state, self.session, self.editor)
        self.warnings = WarningScanner(state.worker, self.session)

        self.panels = Panels(
            {
                TOKENS: self._table_panel,
                EXPLAIN: lambda: self._explain_panel(state),
                COMPARE: lambda: self._compare_panel(state),
                IDS: lambda: self._ids_panel(state),
                CHAT: lambda: self._chat_panel(state),
                WARNINGS: lambda: self._warnings_panel(state),
            }
        )
        self.warnings.scanned.connect(lambda count: self.panels.set_count(WARNINGS, count))
        self._bytes = self._bytes_card()
        self.column = left = splitter(
            Qt.Orientation.Vertical, (self.text, 12), (self._bytes, 1), (self.panels, 7)
        )
        left.setCollapsible(1, True)
        self._sizes = {False: [6000, 0, 10000]}  # by whether the token table is shown
        self.panels.turned.connect(self._make_room)
        self.panels.turned.connect(lambda title: self.inspector.set_explained(title == EXPLAIN))
        self.inspector.replay_asked.connect(lambda: self.show_explain().replay())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(splitter(Qt.Orientation.Horizontal, (left, 73), (self.inspector, 27)))
        self.setFocusProxy(self.editor)
        settings, text = state.settings, self.text
        settings.keep(
            "explore/text_size", lambda: self.editor.font().pixelSize(), self.editor.set_size
        )
        settings.keep_widgets(
            "explore",
            parse_special=text.parse_special,
            add_special=text.add_special,
            panel=self.panels.bar,
        )
        settings.keep_splitters("explore", self)

    def open_text(self, text: str) -> None:
        self.text.file.hide()
        self.editor.setPlainText(text)

    def show_explain(self) -> "ExplainPanel":
        return cast("ExplainPanel", self.panels.show_panel(EXPLAIN))

    def show_compare(self) -> "ComparePanel":
        return cast("ComparePanel", self.panels.show_panel(COMPARE))

    def show_ids(self) -> "IdsPanel":
        return cast("IdsPanel", self.panels.show_panel(IDS))

    def arrangement(self) -> dict[bool, list[int]]:
        """The heights of the editor, the ribbon and the panels, for `arrange` to bring back."""
        return self._sizes | {self.panels.current == TOKENS: self.column.sizes()}

    def arrange(self, sizes: dict[bool, list[int]]) -> None:
        self._sizes = {True: [12000, 1000, 7000]} | sizes
        self.column.setSizes(self._sizes[self.panels.current == TOKENS])

    def showEvent(self, event: QShowEvent) -> None:
        self.commands.set_enabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commands.set_enabled(False)

    def _bytes_card(self) -> Card:
        card = Card("Bytes around the cursor")
        card.body.addWidget(self.ribbon)
        card.setFixedHeight(card.sizeHint().height())
        return card

    def _table_panel(self) -> QWidget:
        copy = QPushButton("Copy")
        copy.setObjectName("copyTokens")
        copy.setProperty("role", "quiet")
        copy.setToolTip(tooltip("Copy the tokens of the selected text, or all of them."))
        menu = QMenu(copy)
        menu.addActions(self.commands.copying)
        copy.setMenu(menu)
        self.table.addActions(self.commands.copying)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.tools = copy
        return self.table

    def _explain_panel(self, state: State) -> QWidget:
        from explorer.gui.tabs.explore.explain.panel import ExplainPanel

        return ExplainPanel(state, self.session)

    def _compare_panel(self, state: State) -> QWidget:
        from explorer.gui.tabs.explore.compare.panel import ComparePanel

        return ComparePanel(state, self.session, self.editor)

    def _ids_panel(self, state: State) -> QWidget:
        from explorer.gui.tabs.explore.ids.panel import IdsPanel

        return IdsPanel(state, self.session)

    def _chat_panel(self, state: State) -> QWidget:
        from explorer.gui.tabs.explore.chat.panel import ChatPanel

        return ChatPanel(state, self.text)

    def _warnings_panel(self, state: State) -> QWidget:
        from explorer.gui.tabs.explore.warnings.panel import WarningsPanel

        return WarningsPanel(state.worker, self.warnings, self.editor)

    def _make_room(self, title: str) -> None:
        """The other panels need more height than the table, so they take the ribbon's place."""
        table = title == TOKENS
        if table == self._bytes.isHidden():
            self._sizes[not table] = self.column.sizes()
            self._bytes.setVisible(table)
            self.column.setSizes(self._sizes[table])
