"""The main window. It only wires its parts together."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from explorer.gui.chooser.button import VocabularyButton
from explorer.gui.shell.autosave import Autosave
from explorer.gui.shell.menus import add_menus
from explorer.gui.shell.opener import Opener
from explorer.gui.shell.status import MessageBar, TaskBar
from explorer.gui.shell.stored_texts import may_quit_unstored
from explorer.gui.shell.tours_menu import ToursMenu
from explorer.gui.state import State
from explorer.gui.tabs.explore.tab import ExploreTab
from explorer.gui.theme import theme
from explorer.gui.widgets.card import GAP
from explorer.gui.widgets.focus import move_focus
from explorer.gui.widgets.labels import button

if TYPE_CHECKING:
    from explorer.gui.presentation.controller import PresentationController

EXPLORE = "Explore"
_FRAME = QMargins(2, 30, 2, 6)  # the window manager adds about this much


def _train_tab(state: State) -> QWidget:
    from explorer.gui.tabs.train.tab import TrainTab

    return TrainTab(state)


def _languages_tab(state: State) -> QWidget:
    from explorer.gui.tabs.languages.tab import LanguagesTab

    return LanguagesTab(state)


def _vocabulary_tab(state: State) -> QWidget:
    from explorer.gui.tabs.vocabulary.tab import VocabularyTab

    return VocabularyTab(state)


# Each of these is imported and built when it is first shown.
OTHER_TABS: dict[str, Callable[[State], QWidget]] = {
    "Train": _train_tab,
    "Languages": _languages_tab,
    "Vocabulary": _vocabulary_tab,
}
TITLES = [EXPLORE, *OTHER_TABS]


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.install()
        self.setWindowTitle("Tokenizer Explorer")
        self.setAcceptDrops(True)
        self.state = State()
        self.explore = ExploreTab(self.state)
        self.autosave = Autosave(self.state, self.explore.editor)
        self.opener = Opener(self, self.state, self.open_text_file)
        self.messages, self.tasks = MessageBar(self.state), TaskBar(self.state)
        self.tours = ToursMenu(self)
        self._presentation: PresentationController | None = None
        self._tabs: dict[str, QWidget] = {EXPLORE: self.explore}
        self.pages = QStackedWidget()
        self.pages.addWidget(self.explore)
        self._tab_bar = QTabBar(drawBase=False, expanding=False)
        self._tab_bar.setAccessibleName("Tabs")
        for title in TITLES:
            self._tab_bar.addTab(title)
        self._tab_bar.currentChanged.connect(self._turn_to)
        self.state.text_opened.connect(self._open_text)
        self.state.explore_asked.connect(lambda: self.show_tab(EXPLORE))
        self._lay_out()
        add_menus(self, TITLES)
        self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(QSize(1400, 900)))
        self.state.settings.keep_widgets("window", tab=self._tab_bar)
        self.state.settings.keep(
            "window/geometry",
            lambda: bytes(self.saveGeometry().data()).hex(),
            self._restore_geometry,
        )
        self.explore.setFocus()

    @property
    def presentation(self) -> "PresentationController":
        """Tours and presentation mode, imported and built when they are first used."""
        from explorer.gui.presentation.controller import PresentationController

        self._presentation = self._presentation or PresentationController(self)
        return self._presentation

    @property
    def current_tab(self) -> str:
        return TITLES[self._tab_bar.currentIndex()]

    def built_tab(self, title: str) -> QWidget | None:
        return self._tabs.get(title)

    def swap_tab(self, title: str, tab: QWidget | None) -> QWidget | None:
        """Give a tab's place to another, or to one yet to be built. Returns the one it held."""
        if self.current_tab == title:
            self.show_tab(EXPLORE)
        old = self._tabs.pop(title, None)
        if tab:
            self._tabs[title] = tab
        return old

    def show_tab(self, title: str) -> QWidget:
        self._tab_bar.setCurrentIndex(TITLES.index(title))
        self._tabs[title].setFocus()
        return self._tabs[title]

    def show_panel(self, title: str) -> QWidget:
        """One of the views under Explore's editor."""
        self.show_tab(EXPLORE)
        panel = self.explore.panels.show_panel(title)
        panel.setFocus()
        return panel

    def open_text_file(self, path: Path) -> None:
        self.show_tab(EXPLORE)
        self.explore.text.file.open(path)

    def _restore_geometry(self, geometry: str) -> None:
        """Full screen belongs to presentation mode, which a restart does not bring back."""
        self.restoreGeometry(bytes.fromhex(geometry))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def _compare(self) -> None:
        """A tab that compares vocabularies itself is asked; otherwise Explore is."""
        if ask := getattr(self.pages.currentWidget(), "ask_vocabulary", None):
            ask()
        else:
            self.show_tab(EXPLORE)
            self.explore.show_compare().choose()

    def _open_text(self, text: str) -> None:
        self.show_tab(EXPLORE)
        self.explore.open_text(text)

    def _turn_to(self, index: int) -> None:
        title = TITLES[index]
        if title not in self._tabs:
            self._tabs[title] = OTHER_TABS[title](self.state)
            self.pages.addWidget(self._tabs[title])
            self.state.settings.keep_splitters(title.lower(), self._tabs[title])
        self.pages.setCurrentWidget(self._tabs[title])
        if not self._tab_bar.hasFocus():
            self._tabs[title].setFocus()

    def _lay_out(self) -> None:
        self.header = header = QFrame()
        header.setObjectName("header")
        row = QHBoxLayout(header)
        row.setContentsMargins(GAP, 0, GAP, 0)
        row.addWidget(self._tab_bar, 1, Qt.AlignmentFlag.AlignBottom)
        tours = button("Tours", lambda: None, "quiet", "Guided tours and presentation mode")
        tours.setObjectName("toursButton")
        tours.setMenu(self.tours)
        row.addWidget(tours)
        row.addWidget(VocabularyButton(self.state))
        row.addWidget(button("Compare +", self._compare))
        row.addWidget(button("Open…", self.opener.choose))
        self.body = body = QVBoxLayout()
        body.setContentsMargins(GAP, GAP, GAP, GAP)
        body.setSpacing(GAP)
        body.addWidget(self.pages, 1)
        body.addWidget(self.tasks)
        body.addWidget(self.messages)
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(header)
        column.addLayout(body, 1)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards) or super().focusNextPrevChild(forwards)

    def event(self, event: QEvent) -> bool:
        # Under GLib, Qt says that it is awake only after it has laid out and painted.
        if event.type() in (QEvent.Type.UpdateRequest, QEvent.Type.LayoutRequest):
            self.state.worker.give_way()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.messages.hide()
        super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from explorer.gui.export.menu import pop_up

        pop_up(self, event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        for path in _files(event)[:1]:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.opener.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._presentation:
            self._presentation.close()
        if (error := self.autosave.finish()) and not may_quit_unstored(self, error):
            event.ignore()
            return
        self.hide()
        self.autosave.release()
        self.state.worker.shut_down()


def _files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
