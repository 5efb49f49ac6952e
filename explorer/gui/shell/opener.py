"""Opens a chosen or dropped file as what it is: a text, a data set or a vocabulary."""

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
        state = self._state

        def look() -> Callable[[Path], None]:
            from explorer.corpus.tables import is_binary
            from explorer.formats.recognise import looks_like_vocabulary

            if not is_binary(path) and looks_like_vocabulary(path):
                return state.vocabularies.load
            if is_binary(path) or state.shows_data:
                return lambda path: state.open_data([path])
            return state.open_text_file

        self._job.start(
            look, lambda open_as: open_as(path), title=_("Opening {file}").format(file=path.name)
        )

    def choose(self) -> None:
        self._ask(_("Open a text or a vocabulary"), self.open)

    def choose_text(self) -> None:
        self._ask(_("Open a text"), self._state.open_text_file)

    def choose_vocabulary(self) -> None:
        self._ask(_("Open a vocabulary"), self._state.vocabularies.load)

    def _ask(self, title: str, then: Callable[[Path], None]) -> None:
        name = QFileDialog.getOpenFileName(self._window, title, self._folder)[0]
        if name:
            self._folder = str(Path(name).parent)
            then(Path(name))
