"""The Data tab: what the user's own data set costs, row by row and group by group."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout

from explorer.gui.data_chooser.drops import DataDrops
from explorer.gui.export.exportable import Exportable
from explorer.gui.state import State
from explorer.gui.tabs.data.detail import Detail
from explorer.gui.tabs.data.exports import exports
from explorer.gui.tabs.data.groups import Groups
from explorer.gui.tabs.data.overview import Overview
from explorer.gui.tabs.data.session import Session
from explorer.gui.tabs.data.toolbar import Toolbar
from explorer.gui.tabs.data.welcome import Welcome
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.tab import Slide, Tab
from explorer.gui.widgets.card import splitter


class DataTab(Tab):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = session = Session(state, self)
        toolbar = Toolbar(session, export_button(state, self, self.exports))
        self.welcome, self.overview = Welcome(session.chooser), Overview(session, toolbar)
        self.groups, self.detail = Groups(session), Detail(session)
        left = splitter(Qt.Orientation.Vertical, (self.overview, 3), (self.groups, 2))
        self._figures = splitter(Qt.Orientation.Horizontal, (left, 2), (self.detail, 1))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._figures)
        self.setFocusProxy(self.welcome)
        DataDrops(self, session.chooser.open)
        session.changed.connect(self._turn)
        state.data_opened.connect(session.chooser.open)
        state.settings.keep("data/source", session.stored, session.restore)
        state.settings.keep_widgets("data", limit=toolbar.limit, list=self.detail.kinds)

    def exports(self) -> list[Exportable]:
        return exports(self.session, self.overview, self.detail)

    def slide(self, view: str = "") -> Slide:
        overview, room = self.overview, QSize(760, 340)
        if not self.session.source:
            return Slide(room, [self.welcome])
        return Slide(room, [overview], [overview.toolbar], step=overview.chart.step_limit)

    def show_compared(self) -> bool:
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.session.state.shows_data = True

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.state.shows_data = False

    def _turn(self) -> None:
        page = self._figures if self.session.source else self.welcome
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            self.setFocusProxy(self.overview if self.session.source else self.welcome)
            if self.isVisible():
                self.setFocus()
                self.view_changed.emit()
