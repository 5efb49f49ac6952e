"""A dialog that asks which vocabulary."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from explorer.errors import ExplorerError
from explorer.gui.chooser.choices import all_choices, search
from explorer.gui.chooser.listing import ChoiceList
from explorer.gui.state import State
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import GAP, Card
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.translation import N_, _
from explorer.vocabularies import library, recent

_Mode = QFileDialog.FileMode
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ABOUT_DOWNLOADS = N_("Only tokenizer files are downloaded, never a model. They then work offline.")
_NOTHING_FOUND = N_(
    "Nothing matches. For any model on Hugging Face, type its whole id: owner/model."
)


class VocabularyPicker(QDialog):
    """Connect to `chosen`, then call open(). The dialog deletes itself when it closes."""

    chosen = Signal(object, object)  # the source, and its pattern or None
    saved_changed = Signal(object, object)  # a Saved, and what it was renamed to or None

    def __init__(
        self, parent: QWidget, in_use: str | Path | None = None, comparing: bool = False
    ) -> None:
        """While `comparing` nothing is renamed or deleted, as the one in use would not follow."""
        super().__init__(parent)
        self._comparing = comparing
        self.setWindowTitle(_("Compare with") if comparing else _("Choose a vocabulary"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices = all_choices()
        self.query = QLineEdit(placeholderText=_("Search, or paste a Hugging Face id or address"))
        self.query.setAccessibleName(_("Search"))
        self.listing = ChoiceList(in_use)
        self.hint = Label(role="caption", wrap=True)
        self.open_file = button(_("Open a &file…"), lambda: self._browse(_Mode.ExistingFile))
        self.open_folder = button(_("Open a f&older…"), lambda: self._browse(_Mode.Directory))
        self.rename = button(_("Re&name…"), self._ask_name)
        self.delete = button(_("&Delete…"), self._confirm_deletion)
        self.use = button(_("Use"), self._use_current, "primary")
        self._lay_out()
        self.query.textChanged.connect(self._search)
        self.listing.currentRowChanged.connect(self._update_buttons)
        self.listing.itemDoubleClicked.connect(self._use_current)
        self._show(in_use)

    def _lay_out(self) -> None:
        card = Card()
        card.title.hide()
        card.body.setContentsMargins(6, 0, 4, 6)
        card.body.addWidget(self.listing)
        row = row_in(
            None,
            self.open_file,
            self.open_folder,
            self.rename,
            self.delete,
            None,
            button(_("Cancel"), self.reject),
            self.use,
        )
        self.use.setMinimumWidth(100)
        self.use.setDefault(True)
        column = QVBoxLayout(self)
        column.setSpacing(GAP)
        column.addWidget(self.query)
        column.addWidget(card, 1)
        column.addWidget(self.hint)
        column.addLayout(row)
        self.resize(680, 580)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrow keys move through the list while the search field keeps the focus."""
        if event.key() in _LIST_KEYS:
            self.listing.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._show(None)

    def _show(self, select: str | Path | None) -> None:
        found = search(self._choices, self.query.text())
        self.listing.show_choices(found, select)
        self.hint.setText(_(_ABOUT_DOWNLOADS if found else _NOTHING_FOUND))
        set_role(self.hint, "caption")
        self._update_buttons()

    def _update_buttons(self) -> None:
        choice = self.listing.current
        self.use.setEnabled(choice is not None)
        self.use.setText(_("Download") if choice and choice.needs_download else _("Use"))
        for each in (self.rename, self.delete):
            each.setVisible(bool(choice and choice.saved) and not self._comparing)

    def _use_current(self) -> None:
        if choice := self.listing.current:
            self._finish(choice.source, choice.pattern)

    def _finish(self, source: str | Path, pattern: str | None = None) -> None:
        self.accept()
        self.chosen.emit(source, pattern)

    def _browse(self, mode: _Mode) -> None:
        start = next((str(file.path.parent) for file in recent.entries()), "")
        dialog = QFileDialog(self, _("Open a vocabulary"), start)
        dialog.setFileMode(mode)
        dialog.fileSelected.connect(lambda name: self._finish(Path(name)))
        _open(dialog)

    def _ask_name(self) -> None:
        if (choice := self.listing.current) and (saved := choice.saved):
            dialog = QInputDialog(self)
            dialog.setWindowTitle(_("Rename"))
            dialog.setLabelText(_("New name for this vocabulary"))
            dialog.setTextValue(saved.name)
            dialog.textValueSelected.connect(
                lambda name: self._change(saved, lambda: library.rename(saved, name))
            )
            _open(dialog)

    def _confirm_deletion(self) -> None:
        if (choice := self.listing.current) and (saved := choice.saved):
            box = QMessageBox(self)
            box.setWindowTitle(_("Delete"))
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(_("Delete “{name}”? This cannot be undone.").format(name=saved.name))
            delete = box.addButton(_("Delete"), QMessageBox.ButtonRole.DestructiveRole)
            box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
            delete.clicked.connect(lambda: self._change(saved, lambda: library.delete(saved)))
            _open(box)

    def _change(self, saved: library.Saved, change: Callable[[], library.Saved | None]) -> None:
        try:
            changed = change()
        except ExplorerError as error:
            self.hint.setText(str(error))
            set_role(self.hint, "warning")
            return
        path = changed.path if changed else None
        if self.listing.in_use == saved.path:
            self.listing.in_use = path
        self._choices = all_choices()
        self._show(path)
        self.saved_changed.emit(saved, changed)


def ask_to_compare(parent: QWidget, state: State) -> None:
    picker = VocabularyPicker(parent, comparing=True)
    picker.chosen.connect(state.vocabularies.compare_with)
    picker.open()


def _open(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
