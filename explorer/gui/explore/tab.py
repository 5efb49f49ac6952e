"""Lays out the Explore tab."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QVBoxLayout, QWidget

from explorer.gui.explore.commands import Commands
from explorer.gui.explore.inspector import Inspector
from explorer.gui.explore.ribbon import Ribbon
from explorer.gui.explore.session import Session
from explorer.gui.explore.text_card import TextCard
from explorer.gui.explore.token_table import TokenTable
from explorer.gui.state import State
from explorer.gui.widgets.card import Card, splitter
from explorer.gui.widgets.labels import tooltip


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

        left = splitter(
            Qt.Orientation.Vertical,
            (self.text, 12),
            (self._bytes_card(), 1),
            (self._table_card(), 6),
        )
        left.setCollapsible(1, True)
        left.setCollapsible(2, True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(splitter(Qt.Orientation.Horizontal, (left, 73), (self.inspector, 27)))
        self.setFocusProxy(self.editor)

    def open_text(self, text: str) -> None:
        self.text.file.hide()
        self.editor.setPlainText(text)

    def showEvent(self, event: QShowEvent) -> None:
        self.commands.set_enabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commands.set_enabled(False)

    def _bytes_card(self) -> Card:
        card = Card("Bytes around the cursor")
        card.body.addWidget(self.ribbon)
        card.setFixedHeight(card.sizeHint().height())
        return card

    def _table_card(self) -> Card:
        copy = QPushButton("Copy")
        copy.setObjectName("copyTokens")
        copy.setProperty("role", "quiet")
        copy.setToolTip(tooltip("Copy the tokens of the selected text, or all of them."))
        menu = QMenu(copy)
        menu.addActions(self.commands.copying)
        copy.setMenu(menu)
        self.table.addActions(self.commands.copying)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        card = Card("Tokens")
        card.header.addWidget(copy)
        card.body.setSpacing(0)
        card.setFocusProxy(self.table)
        card.body.addWidget(self.table)
        return card
