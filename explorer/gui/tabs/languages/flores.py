"""Offers FLORES-200, downloads it once and keeps it."""

import io
import tarfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from explorer.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import downloads_folder
from explorer.translation import N_, _
from explorer.vocabularies import network

URL = "https://dl.fbaipublicfiles.com/nllb/flores200_dataset.tar.gz"
_OFFER = N_(
    "FLORES-200 has about 2,000 sentences, professionally translated into 200 languages. "
    "It is by the NLLB Team at Meta, under the licence CC BY-SA 4.0: credit them when you "
    "quote it.\n\nIt comes from {host} and is kept on this computer for use offline."
)


def kept_path() -> Path:
    return downloads_folder() / "flores200_dataset.tar.gz"


def fetch() -> Path:
    """The archive, which is downloaded unless it is kept already."""
    if not kept_path().is_file():
        body = network.download(URL, "FLORES-200")
        if not tarfile.is_tarfile(io.BytesIO(body)):
            raise ExplorerError(
                _("What the server sent is not FLORES-200. Check the connection and any proxy.")
            )
        write_atomically(kept_path(), body)
    return kept_path()


def offer(parent: QWidget, accepted: Callable[[], None]) -> None:
    """Asks before the download, with the credit and the licence."""
    if kept_path().is_file():
        accepted()
        return
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("FLORES-200")
    box.setText(_("Download FLORES-200?"))
    box.setInformativeText(_(_OFFER).format(host=URL.split("/")[2]))
    box.setDefaultButton(box.addButton(_("Download"), QMessageBox.ButtonRole.AcceptRole))
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.defaultButton().clicked.connect(lambda: accepted())
    box.open()
