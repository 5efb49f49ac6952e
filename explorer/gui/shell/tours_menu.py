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
from explorer.translation import _, current_language


class ToursMenu(QMenu):
    tour_chosen = Signal(object)  # its Path
    presentation_asked = Signal()

    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(_("&Tours"), window)
        self._window, self._state = window, state
        self._listed: list[QAction] = []
        self._opened: list[Path] = []  # from elsewhere, and listed until the window closes
        state.reads(lambda: self._opened)
        self._end_of_list = self.addSeparator()
        self.addAction(action(self, _("&Open a tour file…"), self._choose))
        self.addAction(action(self, _("Show my tours &folder"), self._show_folder))
        self._saving = {
            self.addMenu(_("Save as P&DF")): True,
            self.addMenu(_("Save as a &worksheet, without answers")): False,
        }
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
        lecture = tour.built_in()
        titles = {path: f"{_numbered(n)}  {_title(path)}" for n, path in enumerate(lecture, 1)}
        titles |= {path: _title(path) for path in (*tour.own(), *self._opened)}
        self._listed = [action(self, titles[path], partial(self._open, path)) for path in titles]
        self.insertActions(self._end_of_list, self._listed)
        for menu, answers in self._saving.items():
            menu.clear()
            menu.addAction(
                action(menu, _("The &whole lecture…"), partial(self._save, lecture, answers))
            )
            menu.addSeparator()
            for path, title in titles.items():
                menu.addAction(action(menu, f"{title}…", partial(self._save, [path], answers)))

    def _save(self, paths: list[Path], answers: bool) -> None:
        from explorer.gui.export.delivery import save
        from explorer.gui.shell.handout import Handout

        stem = paths[0].stem if len(paths) == 1 else "lecture"
        name = f"{stem}.pdf" if answers else f"{stem}-worksheet.pdf"
        save(
            self._state,
            self._window,
            name,
            Handout(paths, current_language(), answers).make_in_child,
        )

    def _open(self, path: Path) -> None:
        self.tour_chosen.emit(path)

    def _choose(self) -> None:
        name, _kind = QFileDialog.getOpenFileName(
            self._window, _("Open a tour"), "", _("Tours (*.toml)")
        )
        if name:
            self._opened.append(Path(name))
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


def _numbered(number: int) -> str:
    """With its last digit as the menu's key."""
    return f"{number // 10 or ''}&{number % 10}"


def _title(path: Path) -> str:
    """A bad file is listed by its name, and choosing it says what is wrong."""
    from explorer.tours.tour_file import read_tour

    try:
        return literal(read_tour(path).title)
    except ExplorerError:
        return literal(_("{name} (cannot be read)").format(name=path.name))
