"""The user's trained vocabularies: use one, rename it or delete it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.widgets.labels import Label, button
from explorer.storage import library


class LibraryDialog(QDialog):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Your library")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(480, 380)
        self._state = state
        self._entries: list[library.Saved] = []
        self.names = QListWidget()
        self.names.setSpacing(2)
        self.names.setAccessibleName("Trained vocabularies")
        self.message = Label(role="muted", wrap=True)
        self.use = button("Use", self._use, "primary")
        self.rename = button("Rename", lambda: self.names.edit(self.names.currentIndex()))
        self.delete = button("Delete…", self._delete)
        row = QHBoxLayout()
        for each in (self.use, self.rename, self.delete):
            row.addWidget(each)
        row.addStretch()
        row.addWidget(button("Close", self.close))
        column = QVBoxLayout(self)
        column.addWidget(self.names, 1)
        column.addWidget(self.message)
        column.addLayout(row)
        self.names.itemChanged.connect(self._renamed)
        self._list(0)

    def _list(self, row: int) -> None:
        self._entries = library.entries()
        self.names.clear()
        for saved in self._entries:
            item = QListWidgetItem(saved.name)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.names.addItem(item)
        self.names.setCurrentRow(min(row, len(self._entries) - 1))
        for each in (self.use, self.rename, self.delete):
            each.setEnabled(bool(self._entries))
        self.message.setText(f"What you train is kept in {library.folder()}.")

    def _use(self) -> None:
        self._state.load_vocabulary(self._entries[self.names.currentRow()].path)
        self.accept()

    def _renamed(self, item: QListWidgetItem) -> None:
        row = self.names.row(item)
        old = self._entries[row]
        try:
            self._entries[row] = library.rename(old, item.text())
        except ExplorerError as error:
            self.message.setText(str(error))
        if self._state.source == old.path:
            self._state.source = self._entries[row].path
        self.names.blockSignals(True)
        item.setText(self._entries[row].name)
        self.names.blockSignals(False)

    def _delete(self) -> None:
        row = self.names.currentRow()
        answers = QMessageBox.StandardButton
        text = f"Delete “{self._entries[row].name}”? This cannot be undone."
        box = QMessageBox(QMessageBox.Icon.Question, "Delete", text, answers.Yes | answers.No, self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(answers.No)
        if box.exec() != answers.Yes:
            return
        try:
            library.delete(self._entries[row])
        except ExplorerError as error:
            self.message.setText(str(error))
        else:
            self._list(row)
