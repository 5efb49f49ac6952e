"""The Tours menu. It reads no file and imports nothing more until it is opened."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.labels import literal
from explorer.translation import _


class ToursMenu(QMenu):
    tour_chosen = Signal(object)  # its Path
    presentation_asked = Signal()

    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(_("&Tours"), window)
        self._window, self._state = window, state
        self._listed: list[QAction] = []
        self._end_of_list = self.addSeparator()
        self.addAction(action(self, _("&Open a tour file…"), self._choose))
        self.addAction(action(self, _("Show my tours &folder"), self._show_folder))
        self.addSeparator()
        self.addAction(action(self, _("&Presentation mode"), self.presentation_asked.emit, "F5"))
        self.aboutToShow.connect(self._list)

    def open_first(self) -> None:
        from explorer.tours import tour

        self._open(tour.built_in()[0])

    def _list(self) -> None:
        from explorer.tours import tour

        for each in self._listed:
            self.removeAction(each)
            each.deleteLater()
        built_in = [(f"&{n}  {_title(p)}", p) for n, p in enumerate(tour.built_in(), 1)]
        self._listed = [
            action(self, title, partial(self._open, path))
            for title, path in built_in + [(_title(path), path) for path in tour.own()]
        ]
        self.insertActions(self._end_of_list, self._listed)

    def _open(self, path: Path) -> None:
        self.tour_chosen.emit(path)

    def _choose(self) -> None:
        name, _kind = QFileDialog.getOpenFileName(
            self._window, _("Open a tour"), "", _("Tours (*.toml)")
        )
        if name:
            self._open(Path(name))

    def _show_folder(self) -> None:
        from explorer.tours.tour import own_folder

        folder, state = own_folder(), self._state
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = _("{folder}: {reason}. Use Tours > Open a tour file instead.")
            state.show_error(message.format(folder=folder, reason=error.strerror))
            return
        state.show_message(
            _("Tour files in {folder} appear in the Tours menu.").format(folder=folder)
        )
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def _title(path: Path) -> str:
    """A bad file is listed by its name, and choosing it says what is wrong."""
    from explorer.tours.tour_file import read_tour

    try:
        return literal(read_tour(path).title)
    except ExplorerError:
        return literal(_("{name} (cannot be read)").format(name=path.name))
