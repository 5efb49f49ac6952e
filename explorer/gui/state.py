"""The little that tabs share: the worker, the open vocabularies, and ways to reach the window."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from explorer.corpus.dataset import DataSet
from explorer.errors import ExplorerError
from explorer.gui.embeddings import Embeddings
from explorer.gui.open_vocabularies import OpenVocabularies
from explorer.gui.settings import StoredSettings
from explorer.gui.worker import Worker

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

EXPLORE = "explore"  # the key of the tab that holds the user's text
DATA, VOCABULARY = "data", "vocabulary"


@dataclass(frozen=True)
class Message:
    text: str  # empty to withdraw the last one
    error: bool = False
    lasting: bool = False  # later messages appear below it, until it is dismissed


class State(QObject):
    # Signals carry `object`: Signal(str) would drop a leading U+FEFF.
    vocabulary_changed = Signal()  # the current one
    text_opened = Signal(object)  # str
    text_file_opened = Signal(object)  # Path
    input_opened = Signal(object, object)  # the key of Explore's Chat or Ids input, and its text
    data_opened = Signal(object)  # a list of Path, for the Data tab
    text_discarded = Signal(object)  # typed bytes that a tab is about to lose, for autosave to keep
    switches_asked = Signal(bool, bool)  # Explore's: read special tokens, add BOS and EOS
    comparison_asked = Signal()  # Explore's Compare view
    token_asked = Signal(int)  # an id, for the Vocabulary tab
    tab_asked = Signal(object)  # the key of the tab to turn to
    message_shown = Signal(object)  # Message

    def __init__(self) -> None:
        super().__init__()
        self.settings = StoredSettings()
        self.shows_data = False  # while it does, an opened text is counted and not edited
        self.exported: dict[Path, float | None] = {}  # the files that exports wrote, and when
        self._readers: list[Callable[[], Iterable[Path]]] = []
        self.worker = Worker()
        self.vocabularies = vocabularies = OpenVocabularies(self.worker)
        self.embeddings = Embeddings(self.worker, vocabularies)
        self.worker.failed.connect(self.show_error)
        vocabularies.failed.connect(self.show_error)
        vocabularies.loading.connect(lambda: self.show_message(""))
        vocabularies.current_changed.connect(self.vocabulary_changed)

    @property
    def tokenizer(self) -> Tokenizer | None:
        """The current vocabulary. None until the first one has loaded."""
        current = self.vocabularies.current
        return current.tokenizer if current else None

    def reads(self, paths: Callable[[], Iterable[Path]]) -> None:
        """Keeps exports and saves from replacing a view's inputs. A view calls this once.

        `paths` gives the files and folders that the view has open at the moment of the call, as
        in `state.reads(lambda: self.data.paths)`. The open vocabularies need no such call.
        """
        self._readers.append(paths)

    def inputs(self) -> DataSet:
        """Every file and folder that is open as an input.

        export/delivery.py checks each export against it. To save a vocabulary, call this before
        the job starts, and in the job `save_as(tokenizer, path, inputs.files())`.
        """
        paths = [file for each in self.vocabularies.tokenizers for file in each.files]
        paths += [path for reader in self._readers for path in reader()]
        return DataSet(tuple(paths))

    def show_explore(self) -> None:
        self.tab_asked.emit(EXPLORE)

    def open_text(self, text: str) -> None:
        """Shows `text` in Explore. Undo there brings the earlier text back."""
        self.show_explore()
        self.text_opened.emit(text)

    def open_input(self, key: str, written: str) -> None:
        """Puts the text into Explore's input "text", "chat" or "ids", and shows its mask if any."""
        if key == "text":
            self.open_text(written)
        else:
            self.show_explore()
            self.input_opened.emit(key, written)

    def open_text_file(self, path: Path) -> None:
        self.show_explore()
        self.text_file_opened.emit(path)

    def open_data(self, paths: list[Path]) -> None:
        """Counts these files and folders in the Data tab."""
        self.tab_asked.emit(DATA)
        self.data_opened.emit(paths)

    def show_token(self, token_id: int) -> None:
        self.tab_asked.emit(VOCABULARY)
        self.token_asked.emit(token_id)

    def show_message(self, text: str) -> None:
        self.message_shown.emit(Message(text))

    def show_error(self, error: ExplorerError | str, lasting: bool = False) -> None:
        self.message_shown.emit(Message(str(error), error=True, lasting=lasting))
