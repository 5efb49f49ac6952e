"""The main window. It only wires its parts together."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QVBoxLayout, QWidget

from explorer.gui.chooser.button import VocabularyButton
from explorer.gui.chooser.chips import ComparedChips
from explorer.gui.shell.autosave import Autosave
from explorer.gui.shell.invitation import Invitation
from explorer.gui.shell.language import LanguageMenu
from explorer.gui.shell.menus import add_menus
from explorer.gui.shell.opener import Opener
from explorer.gui.shell.status import MessageBar, TaskBar
from explorer.gui.shell.stored_texts import may_quit_unstored
from explorer.gui.shell.tours_menu import ToursMenu
from explorer.gui.state import EXPLORE, State
from explorer.gui.tabs.tab import Tab
from explorer.gui.tabs.tab_set import TabSet
from explorer.gui.theme import theme
from explorer.gui.widgets.card import GAP
from explorer.gui.widgets.focus import move_focus
from explorer.gui.widgets.labels import button
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable
    from explorer.gui.presentation.controller import PresentationController

_FRAME = QMargins(2, 30, 2, 6)  # the window manager adds about this much


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.install()
        self.setWindowTitle("Tokenizer Explorer")
        self.setAcceptDrops(True)
        self.state = State()
        self.tabs = TabSet(self.state)
        self.explore = self.tabs.built[EXPLORE]
        assert self.explore.editor
        self.editor = self.explore.editor
        self.autosave = Autosave(self.state, self.editor)
        self.opener = Opener(self, self.state)
        self.messages, self.tasks = MessageBar(self.state), TaskBar(self.state)
        self.chooser = VocabularyButton(self.state)
        self.chips = ComparedChips(self.state)
        self.add = button("+", self._compare, name=_("Compare with another vocabulary"))
        self.tours = ToursMenu(self, self.state)
        self.tours.tour_chosen.connect(lambda path: self.presentation.open_tour(path))
        self.tours.presentation_asked.connect(lambda: self.presentation.toggle_presentation())
        self.invitation = Invitation(self.tours.open_first)
        self.state.vocabularies.compared_changed.connect(self.invitation.hide)  # for the room
        self.languages = LanguageMenu(self, self.state)
        self._lay_out()
        add_menus(
            self,
            self.state,
            self.tabs,
            self.opener,
            self.autosave,
            self.tours,
            self.languages,
            self.exports,
        )
        theme.style(self)
        self.resize(self.screen().availableSize().shrunkBy(_FRAME).boundedTo(QSize(1400, 900)))
        self.state.settings.keep_widgets("window", tab=self.tabs.bar)
        self.state.settings.keep(
            "window/geometry",
            lambda: bytes(self.saveGeometry().data()).hex(),
            self._restore_geometry,
        )
        self.explore.setFocus()

    @cached_property
    def presentation(self) -> PresentationController:
        """Tours and presentation mode, imported and built when they are first used."""
        from explorer.gui.presentation.controller import PresentationController
        from explorer.gui.presentation.screen import WindowParts

        parts = WindowParts(self, self.header, self.body, self.tabs, self.messages)
        self.invitation.hide()
        presentation = PresentationController(self.state, parts)
        # The stored workspace stays the user's during a tour, so even a crash loses nothing.
        presentation.tour_began.connect(self.autosave.hold)
        presentation.tour_ended.connect(self.autosave.resume)
        presentation.vocabulary_asked.connect(self.chooser.choose)
        return presentation

    def show_tab(self, key: str) -> Tab:
        return self.tabs.show_tab(key)

    def exports(self) -> list[Exportable]:
        slide = self.presentation.exports() if "presentation" in vars(self) else []
        return slide + self.tabs.current.exports()

    def _restore_geometry(self, geometry: str) -> None:
        """Full screen belongs to presentation mode, which a restart does not bring back."""
        self.restoreGeometry(bytes.fromhex(geometry))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def _compare(self) -> None:
        if not self.tabs.current.show_compared():
            self.show_tab(EXPLORE).show_compared()
        self.chooser.choose_compared()

    def _lay_out(self) -> None:
        self.header = header = QFrame()
        header.setObjectName("header")
        row = QHBoxLayout(header)
        row.setContentsMargins(GAP, 0, GAP, 0)
        row.addWidget(self.tabs.bar, 1, Qt.AlignmentFlag.AlignBottom)
        for each in (self.invitation, self.chooser, self.chips, self.add):
            row.addWidget(each)
        self.body = body = QVBoxLayout()
        body.setContentsMargins(GAP, GAP, GAP, GAP)
        body.setSpacing(GAP)
        body.addWidget(self.tabs, 1)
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

        pop_up(self, self.state, self.exports(), event)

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
        if "presentation" in vars(self):
            self.presentation.close()
        if (error := self.autosave.finish()) and not may_quit_unstored(self, error):
            event.ignore()
            return
        self.hide()
        self.autosave.release()
        self.state.worker.shut_down()


def _files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
