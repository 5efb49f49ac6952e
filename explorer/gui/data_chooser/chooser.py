"""The button that names a view's data, and whose menu chooses other data."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton

from explorer.corpus.dataset import DataSet
from explorer.corpus.tables import PATTERNS
from explorer.display.text import one_line, shortened
from explorer.gui.data_chooser.dialog import ReadingDialog
from explorer.gui.data_chooser.look import Look, look_at
from explorer.gui.state import State
from explorer.gui.widgets import dialogs
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.labels import literal, tooltip
from explorer.gui.widgets.menu_button import empty
from explorer.gui.worker import Job
from explorer.translation import _, join_list

_TITLE_WIDTH = 230  # pixels


class DataChooser(QPushButton):
    """`data` is ready to be read: its likeliest column has been chosen, without asking.

    Files that cannot be read are chosen too. The view then says why, and the menu still offers
    another sheet or encoding. No export replaces the chosen files.
    """

    changed = Signal()  # also when the same files are chosen again, since they may have been edited

    def __init__(
        self,
        state: State,
        invitation: str,
        own_entries: Callable[[QMenu], object] = lambda menu: None,
        parallel: bool = False,
    ) -> None:
        """`invitation` is its title without data, and `own_entries` lead its menu.

        A `parallel` text is one file or folder, and all its columns are read.
        """
        super().__init__(invitation)
        self._state, self._invitation = state, invitation
        self._own_entries, self._parallel = own_entries, parallel
        self._job = Job(state.worker, self)
        self.asked: DataSet | None = None  # the latest choice, also before it has been looked at
        self.look: Look | None = None
        self.setProperty("hasMenu", True)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)
        state.reads(lambda: self.data.paths if self.data else ())

    @property
    def data(self) -> DataSet | None:
        return self.look.data if self.look else None

    def open(self, paths: Sequence[Path]) -> None:
        self.use(DataSet(tuple(path.absolute() for path in paths)))

    def use(self, data: DataSet | None) -> None:
        """`changed` follows once the first rows have been read. None closes the data at once."""
        self.asked = data
        if data is None:
            self._job.discard()
            self._take(None)
        else:
            title = _("Reading {name}").format(name=data.name)
            self._job.start(partial(look_at, data), self._take, title=title)

    def show_title(self, title: str) -> None:
        """Stays until the data changes."""
        elide = self.fontMetrics().elidedText
        self.setText(literal(elide(one_line(title), Qt.TextElideMode.ElideMiddle, _TITLE_WIDTH)))

    def ask_files(self) -> None:
        patterns = (*PATTERNS, "*.tgz", "*.tar") if self._parallel else PATTERNS
        kinds = _("Data sets ({patterns})").format(patterns=" ".join(patterns))
        if self._parallel:
            dialogs.ask_file(self, _("Open a table or an archive"), kinds, self._open_one)
        else:
            dialogs.ask_files(self, _("Open a data set"), kinds, self.open)

    def ask_folder(self) -> None:
        dialogs.ask_folder(self, _("Open a folder of data"), self._open_one)

    def ask_how_to_read(self) -> ReadingDialog:
        assert self.data
        dialog = ReadingDialog(self, self._state.worker, self.data, not self._parallel)
        dialog.chosen.connect(self.use)
        dialog.open()
        return dialog

    def _open_one(self, path: Path) -> None:
        self.open([path])

    def _take(self, look: Look | None) -> None:
        self.look = look
        self.asked = self.data
        if look:
            field = None if self._parallel else join_list(look.fields)
            self.show_title(" · ".join(filter(None, (look.data.name, look.data.sheet, field))))
            self.setToolTip(tooltip("\n".join(map(str, look.data.paths[:20]))))
        else:
            self.show_title(self._invitation)
            self.setToolTip("")
        self.changed.emit()

    def _fill_menu(self) -> None:
        menu = self.menu()
        empty(menu)
        self._own_entries(menu)
        menu.addSeparator()
        if self._parallel:
            files = _("A &table with a column per language, or a .tar.gz…")
            folder = _("A &folder with a file per language…")
            reading = _("&Sheet and encoding of {name}…")
        else:
            files, folder = _("Open &files…"), _("Open a f&older…")
            reading = _("&Sheet, columns and encoding of {name}…")
        menu.addAction(action(menu, files, self.ask_files))
        menu.addAction(action(menu, folder, self.ask_folder))
        if self.data:
            name = literal(one_line(shortened(self.data.name, 30)))
            menu.addSeparator()
            menu.addAction(action(menu, reading.format(name=name), self.ask_how_to_read))
            menu.addAction(action(menu, _("&Close the data set"), partial(self.use, None)))
