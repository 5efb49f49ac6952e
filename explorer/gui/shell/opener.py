"""Opens a chosen or dropped file as what it is: a text or a vocabulary."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.gui.state import State
from explorer.gui.worker import Job
from explorer.translation import _


class Opener:
    def __init__(self, window: QWidget, state: State) -> None:
        self._window, self._state = window, state
        self._folder = ""
        self._job = Job(state.worker, window)

    def open(self, path: Path) -> None:
        def open_as(vocabulary: bool) -> None:
            (self._state.vocabularies.load if vocabulary else self._state.open_text_file)(path)

        def look() -> bool:
            from explorer.formats.recognise import looks_like_vocabulary

            return looks_like_vocabulary(path)

        self._job.start(look, open_as, title=_("Opening {file}").format(file=path.name))

    def choose(self) -> None:
        self._ask("Open a text or a vocabulary", self.open)

    def choose_text(self) -> None:
        self._ask("Open a text", self._state.open_text_file)

    def choose_vocabulary(self) -> None:
        self._ask("Open a vocabulary", self._state.vocabularies.load)

    def _ask(self, title: str, then: Callable[[Path], None]) -> None:
        name = QFileDialog.getOpenFileName(self._window, title, self._folder)[0]
        if name:
            self._folder = str(Path(name).parent)
            then(Path(name))
