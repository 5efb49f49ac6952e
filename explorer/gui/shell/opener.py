"""Opens a chosen or dropped file as what it is: a text or a vocabulary."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.gui.state import State


class Opener:
    def __init__(self, window: QWidget, state: State, open_text: Callable[[Path], None]) -> None:
        self._window, self._state, self._open_text = window, state, open_text
        self._folder = ""

    def open(self, path: Path) -> None:
        def open_as(vocabulary: bool) -> None:
            (self._state.load_vocabulary if vocabulary else self._open_text)(path)

        def look() -> bool:
            from explorer.formats.recognise import looks_like_vocabulary

            return looks_like_vocabulary(path)

        self._state.run_task("open", f"Opening {path.name}", look, open_as)

    def choose(self) -> None:
        self._ask("Open a text or a vocabulary", self.open)

    def choose_text(self) -> None:
        self._ask("Open a text", self._open_text)

    def choose_vocabulary(self) -> None:
        self._ask("Open a vocabulary", self._state.load_vocabulary)

    def _ask(self, title: str, then: Callable[[Path], None]) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, self._folder)
        if name:
            self._folder = str(Path(name).parent)
            then(Path(name))
