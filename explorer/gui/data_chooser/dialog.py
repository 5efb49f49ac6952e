"""Choosing the sheet, the header, the columns and the encoding, with the first rows in view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QMenu,
    QVBoxLayout,
    QWidget,
)

from explorer.corpus.columns import Column
from explorer.corpus.dataset import DataSet
from explorer.corpus.packing import suffix_of
from explorer.corpus.parallel_archive import is_archive
from explorer.corpus.rows import RowStream
from explorer.corpus.text import CHOICES
from explorer.display.text import one_line, shortened
from explorer.gui.data_chooser.first_rows import FirstRows
from explorer.gui.data_chooser.look import Look, look_at
from explorer.gui.lazy_job import LazyJob
from explorer.gui.widgets.actions import action, key_text
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.keyed import choose
from explorer.gui.widgets.labels import Label, button, literal
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import Worker
from explorer.translation import _, join_list, pgettext


class _Choice(QWidget):
    """A label and a list of names. Its `value` is None for "Automatic"."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.combo = QComboBox(maxVisibleItems=20)
        self.combo.setAccessibleName(label)
        self.combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 10, 0)
        row.addWidget(Label(label, "muted"))
        row.addWidget(self.combo)

    @property
    def value(self) -> str | None:
        return self.combo.currentData() or None

    def offer(self, names: Sequence[str], chosen: str | None) -> None:
        self.combo.clear()
        self.combo.addItem(_("Automatic"), "")
        for name in dict.fromkeys([*names, chosen] if chosen else names):
            self.combo.addItem(one_line(shortened(name, 24)), name)
        choose(self.combo, chosen or "")


class ReadingDialog(QDialog):
    chosen = Signal(object)  # a DataSet

    def __init__(self, parent: QWidget, worker: Worker, data: DataSet, has_field: bool) -> None:
        """Unless it `has_field`, all the columns are read and none is chosen."""
        super().__init__(parent)
        self.setWindowTitle(_("How to read {name}").format(name=data.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._data, self._has_field = data, has_field
        self._looking = LazyJob[tuple[Look, Sequence[Column]]](worker, self)
        self.sheet, self.fields = _Choice(_("Sheet")), data.fields
        self.columns = menu_button(_("Columns to read"), self._fill_columns)
        self._names: list[str] = []  # of the columns on show
        self.encoding = _Choice(pgettext("of a file", "Encoding"))
        self.header = QCheckBox(_("The first row names the columns"))
        self.header.setChecked(data.header)
        self.sheet.offer((), data.sheet)
        self.encoding.offer(CHOICES, data.encoding)
        self.rows, self.problem = FirstRows(), Label(role="remark", wrap=True)
        hint = _("Click a heading to read that column. Hold {key} to add it.")
        self._hint = Label(hint.format(key=key_text(Qt.Key.Key_Control)), "caption")
        self._lay_out()
        for choice in (self.sheet, self.encoding):
            choice.combo.activated.connect(self._look)
        self.header.toggled.connect(self._look)
        if has_field:
            self.rows.horizontalHeader().sectionClicked.connect(self._choose_field)
        self._looking.ended.connect(self._show)
        self.finished.connect(self._finish)
        self._look()

    @property
    def data(self) -> DataSet:
        return replace(
            self._data,
            fields=self.fields,
            sheet=self.sheet.value,
            header=self.header.isChecked(),
            encoding=self.encoding.value,
        )

    def _lay_out(self) -> None:
        card, buttons = Card(_("First rows")), QHBoxLayout()
        card.header.addWidget(self._hint)
        card.body.addWidget(self.problem)
        card.body.addWidget(self.rows, 1)
        choices = row_in(None, self.sheet, self.encoding, self.header, None)
        buttons.addWidget(self.columns)
        buttons.addStretch()
        buttons.addWidget(button(_("Cancel"), self.reject))
        buttons.addWidget(read := button(_("Read"), self.accept, "primary"))
        column = QVBoxLayout(self)
        column.addLayout(choices)
        column.addWidget(card, 1)
        column.addLayout(buttons)
        for optional in (self.sheet, self.columns, self._hint, self.problem):
            optional.hide()
        read.setDefault(True)
        self.resize(900, 480)

    def _choose_field(self, column: int) -> None:
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            self.fields = self.fields or self.rows.marked
            self.toggle(self._names[column])
        else:
            self.choose(self._names[column : column + 1])

    def choose(self, fields: Sequence[str]) -> None:
        """No fields leaves the choice to the columns' names."""
        self.fields = tuple(fields)
        self._look()

    def toggle(self, name: str) -> None:
        self.choose([each for each in self._names if (each in self.fields) != (each == name)])

    def _fill_columns(self, menu: QMenu) -> None:
        entries = [(_("Automatic"), not self.fields, partial(self.choose, ()))]
        for name in self._names:
            title = literal(one_line(shortened(name, 40)))
            entries.append((title, name in self.fields, partial(self.toggle, name)))
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for title, is_chosen, command in entries:
            menu.addAction(entry := action(menu, title, command))
            entry.setCheckable(True)
            entry.setChecked(is_chosen)

    def _look(self) -> None:
        self._looking.want(self.data, partial(_first_rows, self.data))

    def _show(self) -> None:
        """The choices stay on offer when reading fails, so that there is a way back."""
        look, columns = self._looking.result or (None, ())
        problem = look.error if look else self._looking.error
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.rows.show_columns(columns, look.fields if look and self._has_field else ())
        if look and not problem:
            self._names = names = [column.name for column in look.preview.columns]
            self.sheet.offer(look.preview.sheets, self.sheet.value)
            self.fields = tuple(name for name in self.fields if name in names)
            title = _("Columns to read: {names}").format(names=join_list(look.fields))
            self.columns.setText(literal(one_line(shortened(title, 60))))
            self.header.setVisible(bool(names) and any(map(_may_lack_header, look.data.paths)))
            for widget in (self.columns, self._hint):
                widget.setVisible(bool(names) and self._has_field)
        self.sheet.setVisible(self.sheet.combo.count() > 1)

    def _finish(self, code: int) -> None:
        self._looking.clear()
        if code == QDialog.DialogCode.Accepted:
            self.chosen.emit(self.data)


def _may_lack_header(path: Path) -> bool:
    """JSON, Parquet and Arrow always name their columns."""
    return path.is_dir() or suffix_of(path) in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


def _first_rows(data: DataSet) -> tuple[Look, Sequence[Column]]:
    """Plain text is shown as one column. A table without a readable row raises the reason."""
    look = look_at(data)
    has_rows = any(column.values for column in look.preview.columns)
    if look.error or has_rows or is_archive(data.paths[0]):
        return look, look.preview.columns
    texts = tuple(shortened(row.text or "", 300) for row in islice(RowStream(look.data), 20))
    return look, [Column(_("Text"), texts, "text")]
