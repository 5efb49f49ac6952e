"""The Data tab: what the user's own data set costs, row by row and group by group."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedLayout

from explorer.formats.recognise import looks_like_vocabulary
from explorer.formats.table import FILE_NAMES
from explorer.gui.export.exportable import Exportable
from explorer.gui.export.menu import fill
from explorer.gui.state import State
from explorer.gui.tabs.data.detail import Detail
from explorer.gui.tabs.data.exports import chart_export
from explorer.gui.tabs.data.groups import Groups
from explorer.gui.tabs.data.overview import Overview
from explorer.gui.tabs.data.session import Session
from explorer.gui.tabs.data.welcome import Welcome
from explorer.gui.tabs.tab import Slide, Tab
from explorer.gui.widgets.card import splitter


class DataTab(Tab):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = session = Session(state, self)
        self.welcome, self.overview = Welcome(session), Overview(session)
        self.groups, self.detail = Groups(session), Detail(session)
        left = splitter(Qt.Orientation.Vertical, (self.overview, 3), (self.groups, 2))
        self._figures = splitter(Qt.Orientation.Horizontal, (left, 2), (self.detail, 1))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._figures)
        self.setFocusProxy(self.welcome)
        self.setAcceptDrops(True)
        session.changed.connect(self._turn)
        state.data_opened.connect(session.open)
        self.overview.toolbar.exports_asked.connect(self._fill_export_menu)
        state.settings.keep(
            "data/source",
            lambda: session.source.stored() if session.source else {},
            session.restore,
        )
        state.settings.keep_widgets(
            "data", limit=self.overview.toolbar.limit, list=self.detail.kinds
        )

    def exports(self) -> list[Exportable]:
        return [chart_export(self.session, self.overview)]

    def slide(self, view: str = "") -> Slide:
        overview, room = self.overview, QSize(760, 340)
        if not self.session.source:
            return Slide(room, [self.welcome])
        return Slide(room, [overview], [overview.toolbar], step=overview.chart.step_limit)

    def show_compared(self) -> bool:
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.session.state.shows_data = True
        self.session.catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.state.shows_data = False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(bool(_dropped(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dropped(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.session.open(paths)

    def _turn(self) -> None:
        page = self._figures if self.session.source else self.welcome
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            self.setFocusProxy(self.overview if self.session.source else self.welcome)
            if self.isVisible():
                self.setFocus()
                self.view_changed.emit()

    def _fill_export_menu(self, menu: QMenu) -> None:
        fill(menu, self.session.state, self.exports())


def _dropped(event: QDropEvent) -> list[Path]:
    """Anything but a vocabulary or a model's folder, which the window opens."""
    paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
    for path in paths[:1]:
        files = (
            (file for name in FILE_NAMES for file in path.glob(name)) if path.is_dir() else [path]
        )
        if any(map(looks_like_vocabulary, files)):
            return []
    return paths
