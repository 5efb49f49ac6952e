"""Gives the whole screen to the tabs, enlarged, and puts the window back as it was."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from explorer.gui.presentation.zoom import Zoom
from explorer.gui.tabs.tab_set import TabSet

_UNLIMITED = 2**24 - 1  # Qt's largest widget


@dataclass(frozen=True)
class WindowParts:
    window: QMainWindow
    header: QWidget
    body: QVBoxLayout  # which holds the tabs
    tabs: TabSet
    messages: QWidget


class FullScreen:
    def __init__(self, parts: WindowParts) -> None:
        self._parts, window = parts, parts.window
        self.zoom = Zoom()
        self._window_state, self._geometry = window.windowState(), window.geometry()
        parts.header.hide()
        window.menuBar().setMaximumHeight(0)  # a hidden one would lose its shortcuts
        parts.body.insertWidget(parts.body.indexOf(parts.tabs), self.zoom, 1)
        self.zoom.hold(parts.tabs)
        window.setWindowState(self._window_state | Qt.WindowState.WindowFullScreen)

    def leave(self) -> None:
        parts, window = self._parts, self._parts.window
        parts.body.insertWidget(parts.body.indexOf(self.zoom), parts.tabs, 1)
        parts.body.removeWidget(self.zoom)
        self.zoom.hide()
        self.zoom.deleteLater()
        parts.header.show()
        window.menuBar().setMaximumHeight(_UNLIMITED)
        window.setWindowState(self._window_state)
        if self._window_state == Qt.WindowState.WindowNoState:
            window.setGeometry(self._geometry)  # not every window manager does this
