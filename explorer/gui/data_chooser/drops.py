"""Data that is dropped on a view."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from explorer.formats.recognise import looks_like_vocabulary
from explorer.formats.table import FILE_NAMES


def is_data(path: Path) -> bool:
    """Anything but a vocabulary or a model's folder."""
    files = (file for name in FILE_NAMES for file in path.glob(name)) if path.is_dir() else [path]
    return not any(map(looks_like_vocabulary, files))


class DataDrops(QObject):
    """Opens what is dropped on `view`, if it `takes` the first path. The window opens the rest."""

    def __init__(
        self,
        view: QWidget,
        open_paths: Callable[[list[Path]], object],
        takes: Callable[[Path], bool] = is_data,
    ) -> None:
        super().__init__(view)
        self._open, self._takes = open_paths, takes
        view.setAcceptDrops(True)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.DragEnter, QEvent.Type.Drop):
            return False
        assert isinstance(event, QDropEvent)
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not (paths and self._takes(paths[0])):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._open(paths)
        return True
