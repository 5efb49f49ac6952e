"""The current vocabulary's embedding table, which is read when it is on this computer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.errors import ExplorerError
from explorer.gui.open_vocabularies import OpenVocabularies
from explorer.gui.widgets.dialogs import confirm
from explorer.gui.worker import Job, Worker
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.embeddings.table import EmbeddingTable
    from explorer.engine.tokenizer import Tokenizer


class Embeddings(QObject):
    changed = Signal()  # `table`, `problem`, `downloadable` or `busy`

    def __init__(self, worker: Worker, vocabularies: OpenVocabularies) -> None:
        super().__init__()
        self._vocabularies = vocabularies
        self._tokenizer: Tokenizer | None = None
        self._reading, self._fetching = Job(worker, self), Job(worker, self)
        self.table: EmbeddingTable | None = None
        self.problem = ""  # why the weights beside the vocabulary were refused
        self.downloadable = False  # it is a Hub model's, and is not here yet
        self._fetching.ended.connect(self.changed)
        vocabularies.current_changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._reading.running or self._fetching.running

    def of(self, tokenizer: Tokenizer) -> EmbeddingTable | None:
        """The table, if it is that vocabulary's: a view may still be showing the one before."""
        return self.table if self.table and self.table.tokenizer is tokenizer else None

    def offer(self, parent: QWidget) -> None:
        """Looks up the table's size, asks the user, and downloads it under the window's Cancel."""
        from explorer.vocabularies.weights import RemoteTable

        def ask(remote: RemoteTable) -> None:
            question = _(
                "Download the embedding table of {name}? It is {size:,} MB, and then works offline."
            ).format(name=remote.name, size=remote.megabytes)
            if confirm(parent, question, _("Download")):
                self._fetching.start(remote.download, self._arrive, title=remote.title)
                self.changed.emit()

        if (tokenizer := self._tokenizer) and self.downloadable and not self.busy:
            title = _("Looking up {name}").format(name=tokenizer.name)
            self._fetching.start(partial(RemoteTable, tokenizer), ask, title=title)
            self.changed.emit()

    def _follow(self) -> None:
        current = self._vocabularies.current
        tokenizer = current.tokenizer if current else None
        if tokenizer is not self._tokenizer:
            self._tokenizer = tokenizer
            self._read()

    def _arrive(self, _folder: object) -> None:
        if self.downloadable:
            self._read()

    def _read(self) -> None:
        self._reading.discard()
        if self._tokenizer:
            self._reading.start(partial(_find, self._tokenizer), self._take, failed=self._fail)
        self._take((None, False))

    def _take(self, found: tuple[EmbeddingTable | None, bool]) -> None:
        (self.table, self.downloadable), self.problem = found, ""
        self.changed.emit()

    def _fail(self, error: ExplorerError) -> None:
        self.problem = str(error)
        self.changed.emit()


def _find(tokenizer: Tokenizer) -> tuple[EmbeddingTable | None, bool]:
    """The table if it is here, and whether it can be downloaded instead."""
    from explorer.analysis.embeddings.table import EmbeddingTable
    from explorer.vocabularies import weights

    if folder := weights.local_folder(tokenizer):
        return EmbeddingTable.read(tokenizer, folder), False
    return None, weights.origin(tokenizer) is not None
