"""Opens a chosen or dropped file as what it is: a text or a vocabulary."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.gui.state import State

_VOCABULARY_NAME = re.compile(
    r"(tokenizer|vocab|encoder|tekken.*)\.json|(vocab|merges)\.txt|.*\.(model|tiktoken|gguf|bpe)"
)
_VOCABULARY_START = re.compile(
    rb"""(?sx) GGUF[\0-\3] | \#version:
    | \n .{1,2} \n . (<unk>|<pad>|<s>) \x15                            # SentencePiece
    | ([A-Za-z0-9+/]{2,}=* [ ] \d+ \r?\n){20}                         # ranks
    | \s* \{ .* "(added_tokens|pre_tokenizer|num_vocab_tokens)" \s* :
    | \s* \{ (\s* "([^"\\]|\\.)+" \s* : \s* \d+ ,){100}               # vocab.json
    | \[PAD\] \r?\n .* \[UNK\]"""
)


def looks_like_vocabulary(path: Path) -> bool:
    """Only decides where a file goes. A damaged vocabulary goes to the reader that can say why."""
    try:
        if path.is_dir() or _VOCABULARY_NAME.fullmatch(path.name.lower()):
            return True
        with path.open("rb") as file:
            return bool(_VOCABULARY_START.match(file.read(8192).removeprefix(b"\xef\xbb\xbf")))
    except OSError:
        return False


class Opener:
    def __init__(self, window: QWidget, state: State, open_text: Callable[[Path], None]) -> None:
        self._window, self._state, self._open_text = window, state, open_text
        self._folder = ""

    def open(self, path: Path) -> None:
        def open_as(vocabulary: bool) -> None:
            (self._state.load_vocabulary if vocabulary else self._open_text)(path)

        look = partial(looks_like_vocabulary, path)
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
