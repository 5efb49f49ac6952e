"""Opens a row of a data set in Explore."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from explorer.analysis.stats.opening import RowInput, row_at, row_input
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import Row
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.state import State
from explorer.gui.worker import Job
from explorer.translation import _


class RowOpener:
    """Explore shows the window's vocabulary, so the row's changes places with it."""

    def __init__(self, state: State, owner: QObject) -> None:
        self._state, self._job = state, Job(state.worker, owner)

    def open(self, tokenizer: Tokenizer, row: Row) -> None:
        self._start(tokenizer, lambda: row)

    def open_at(self, tokenizer: Tokenizer, data: DataSet, file: Path, line: int) -> None:
        self._start(tokenizer, partial(row_at, data, file, line))

    def _start(self, tokenizer: Tokenizer, row: Callable[[], Row]) -> None:
        def show(given: RowInput) -> None:
            self._state.vocabularies.promote(tokenizer)
            self._state.open_input(*given)

        self._job.start(lambda: row_input(tokenizer, row().content), show, title=_("Opening a row"))
