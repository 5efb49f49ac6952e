"""The main window. It only wires its parts together."""

from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from explorer.gui.state import State
from explorer.gui.theme import theme
from explorer.gui.widgets.bars import MessageBar, TaskBar
from explorer.gui.widgets.card import GAP

TABS: dict[str, Callable[[State], QWidget]] = {}


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.install()
        self.setWindowTitle("Tokenizer Explorer")
        self.state = State()
        self._tabs: dict[str, QWidget] = {}
        self._pages = QStackedWidget()
        self._tab_bar = QTabBar(drawBase=False, expanding=False)
        self.messages, self.tasks = MessageBar(self.state), TaskBar(self.state)
        header = QFrame(objectName="header")
        QHBoxLayout(header).addWidget(self._tab_bar)
        self.setMenuWidget(header)
        self.setCentralWidget(QWidget())
        body = QVBoxLayout(self.centralWidget())
        body.setContentsMargins(GAP, GAP, GAP, GAP)
        body.addWidget(self.messages)
        body.addWidget(self.tasks)
        body.addWidget(self._pages, 1)
        self.resize(1280, 720)

    def show_tab(self, title: str) -> QWidget:
        if title not in self._tabs:
            self._tabs[title] = TABS[title](self.state)
            self._pages.addWidget(self._tabs[title])
        self._pages.setCurrentWidget(self._tabs[title])
        return self._tabs[title]

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.state.worker.shut_down()
