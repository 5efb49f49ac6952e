"""Asking for a file without stopping the event loop, and asking before a loss."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.translation import _

Then = Callable[[Path], object]


def ask_folder(parent: QWidget, title: str, then: Then) -> None:
    dialog = QFileDialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _open(dialog, then)


def ask_file(parent: QWidget, title: str, kinds: str, then: Then) -> None:
    dialog = QFileDialog(parent, title, filter=_or_any(kinds))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, then)


def ask_files(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]
) -> None:
    dialog = QFileDialog(parent, title, filter=_or_any(kinds))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(lambda names: then(list(map(Path, names))))
    dialog.open()


def ask_where_to_save(parent: QWidget, name: str, then: Then) -> None:
    dialog = QFileDialog(parent, _("Save as"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    _open(dialog, then)


def confirm(parent: QWidget, question: str, deed: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Warning, "Tokenizer Explorer", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(deed, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def _or_any(kinds: str) -> str:
    return ";;".join((kinds, _("All files (*)")))


def _open(dialog: QFileDialog, then: Then) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
