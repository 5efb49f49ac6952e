"""Which files, which columns and which limit; and export."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSpinBox, QWidget

from explorer.corpus.tables import SUFFIXES
from explorer.corpus.text import CHOICES
from explorer.display.text import one_line, quoted, shortened
from explorer.gui.tabs.data.columns_dialog import ColumnsDialog
from explorer.gui.tabs.data.session import HIGHEST_LIMIT, Session
from explorer.gui.widgets import dialogs
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.labels import Label, literal, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import _

_PATTERNS = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, ".txt", ".md", ".log", ".gz"))
_SAMPLES = (1_000, 10_000, 100_000)
_MOST_LISTED = 15  # columns in a menu; the dialog has them all


def ask_files(parent: QWidget, session: Session) -> None:
    kinds = _("Data sets ({patterns})").format(patterns=_PATTERNS)
    dialogs.ask_files(parent, _("Open a data set"), kinds, session.open)


def ask_folder(parent: QWidget, session: Session) -> None:
    dialogs.ask_folder(parent, _("Open a folder of data"), lambda path: session.open([path]))


class Toolbar(QWidget):
    exports_asked = Signal(object)  # the QMenu to fill

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.source = menu_button(_("Files"), self._fill_sources)
        self.field = menu_button(_("Text"), partial(self._fill_columns, "field"))
        self.group_by = menu_button(_("Group by"), partial(self._fill_columns, "group_by"))
        self.limit = QSpinBox(minimum=1, maximum=HIGHEST_LIMIT, value=session.limit)
        self.limit.setLocale(QLocale(QLocale.Language.English))  # as every other figure is written
        self.limit.setGroupSeparatorShown(True)
        self.limit.setKeyboardTracking(False)
        self.limit.setFixedWidth(112)
        self.limit.setAccessibleName(_("Limit in tokens"))
        self.limit.setToolTip(tooltip(_("The most tokens that a row may have")))
        self.export = menu_button(_("Export"), self.exports_asked.emit)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.source, self.field, self.group_by):
            widget.setMinimumWidth(90)
            row.addWidget(widget)
        row.addWidget(Label(_("Limit"), "muted"))
        row.addWidget(self.limit)
        row.addStretch()
        row.addWidget(self.export)
        self.limit.valueChanged.connect(session.set_limit)
        session.limit_changed.connect(self._show_limit)
        session.changed.connect(self._show)

    def choose_columns(self) -> ColumnsDialog:
        dialog = ColumnsDialog(self, self._session)
        dialog.open()
        return dialog

    def _show_limit(self) -> None:
        self.limit.setValue(self._session.limit)

    def _show(self) -> None:
        if not (source := self._session.source):
            return
        self._name(self.source, _("{name} · sample") if source.sample else "{name}", source.name)
        self.source.setToolTip(tooltip("\n".join(map(str, source.paths[:20]))))
        self._name(self.field, _("Text: {name}"), source.field or "")
        self._name(self.group_by, _("Group by: {name}"), source.group_by or _("script"))
        for each in (self.field, self.group_by):
            each.setVisible(bool(self._session.preview and self._session.preview.columns))
        self.export.setEnabled(bool(self._session.stats))

    def _name(self, button: QPushButton, title: str, name: str) -> None:
        room = 130 if button is self.source else 84
        name = self.fontMetrics().elidedText(one_line(name), Qt.TextElideMode.ElideMiddle, room)
        button.setText(literal(title.format(name=name)))

    def _fill_sources(self, menu: QMenu) -> None:
        session = self._session
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.addAction(action(menu, _("Open &files…"), partial(ask_files, self, session)))
        menu.addAction(action(menu, _("Open a f&older…"), partial(ask_folder, self, session)))
        menu.addAction(action(menu, _("Count &again"), session.count_again))
        menu.addSeparator()
        sizes: dict[int | None, str] = {None: _("All")}
        sizes |= {size: _("A random sample of {count:,}").format(count=size) for size in _SAMPLES}
        self._offer(menu.addMenu(_("&Rows to count")), "sample", sizes)
        encodings = {None: _("Automatic")} | {name: name for name in CHOICES}
        self._offer(menu.addMenu(_("&Encoding")), "encoding", encodings)
        units = {"auto": _("Automatic"), "lines": _("Each line"), "files": _("Each file")}
        self._offer(menu.addMenu(_("A row of &plain text")), "text_rows", units)
        special = {False: _("Count the text alone"), True: _("Add those that the model adds")}
        self._offer(menu.addMenu(_("&Start and end tokens")), "add_special", special)
        menu.addSeparator()
        menu.addAction(action(menu, _("&Close the data set"), session.close))

    def _fill_columns(self, choice: str, menu: QMenu) -> None:
        if not (preview := self._session.preview):
            return
        menu.addAction(action(menu, _("&Choose from the first rows…"), self.choose_columns))
        menu.addSeparator()
        titles: dict[str | None, str] = {} if choice == "field" else {None: _("The text's script")}
        for column in preview.columns[:_MOST_LISTED]:
            example = one_line(shortened(next(filter(None, column.values), ""), 32))
            titles[column.name] = f"{one_line(shortened(column.name, 40))}\t{quoted(example)}"
        self._offer(menu, choice, titles)

    def _offer(self, menu: QMenu, choice: str, titles: Mapping[Any, str]) -> None:
        """An entry for each value of one of the source's choices."""
        for value, title in titles.items():
            entry = action(menu, literal(title), partial(self._session.change, **{choice: value}))
            entry.setCheckable(True)
            entry.setChecked(getattr(self._session.source, choice) == value)
            menu.addAction(entry)
