"""Gives the whole screen to one view, and puts the window back as it was."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from explorer.gui.presentation.hiding import HiddenWidgets, beside
from explorer.gui.presentation.views import View
from explorer.gui.presentation.zoom import Zoom

if TYPE_CHECKING:
    from explorer.gui.shell.window import MainWindow

_UNLIMITED = 2**24 - 1  # Qt's largest widget


class Screen:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.zoom, self._hidden = Zoom(), HiddenWidgets()
        self._window_state = window.windowState()
        self._geometry = window.geometry()
        self._text_size = window.explore.editor.font().pixelSize()
        window.header.hide()
        window.menuBar().setMaximumHeight(0)  # a hidden one would lose its shortcuts
        window.body.insertWidget(0, self.zoom, 1)
        self.zoom.hold(window.pages)
        window.setWindowState(self._window_state | Qt.WindowState.WindowFullScreen)

    def isolate(self, view: View) -> None:
        self.uncover()
        explore = self._window.explore
        self._hidden.remember(explore.column)
        self._hidden.cover([*beside(view.kept), *view.hidden])
        if view.text_size:
            explore.editor.set_size(view.text_size)
            explore.column.setOrientation(view.direction)
            rest = 100 - view.text_share
            explore.column.setSizes([100 * view.text_share, 100 * rest, 100 * rest])
        self.zoom.fit(view.room)

    def uncover(self) -> None:
        self._hidden.open()

    def leave(self) -> None:
        window = self._window
        self.uncover()
        window.explore.editor.set_size(self._text_size)
        window.body.insertWidget(0, window.pages, 1)
        window.body.removeWidget(self.zoom)
        self.zoom.hide()
        self.zoom.deleteLater()
        window.header.show()
        window.menuBar().setMaximumHeight(_UNLIMITED)
        window.setWindowState(self._window_state)
        if self._window_state == Qt.WindowState.WindowNoState:
            window.setGeometry(self._geometry)  # not every window manager does this
