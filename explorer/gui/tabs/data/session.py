"""The data set that is open, its figures, and what the user looks at."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from explorer.analysis.stats.results import Group, Stats
from explorer.analysis.stats.run import count_rows
from explorer.corpus.dataset import DataSet
from explorer.corpus.preview import Preview, preview
from explorer.corpus.rows import RowStream
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.data.source import Source
from explorer.gui.worker import Job, publish
from explorer.translation import _

T = TypeVar("T")

MOST_VOCABULARIES = 4
HIGHEST_LIMIT = 99_999_999
_UNASKED_BYTES = 10_000_000  # more than this, left open in the last run, waits to be asked for


class Session(QObject):
    changed = Signal()  # the source, the figures, the group or the vocabulary in focus
    limit_changed = Signal()

    def __init__(self, state: State, tab: QWidget) -> None:
        """It starts work only while `tab` is visible."""
        super().__init__(tab)
        self.state, self._tab = state, tab
        self.source: Source | None = None
        self.preview: Preview | None = None
        self.stats: Stats | None = None
        self.error = ""
        self.limit = 1024
        self.focus = 0  # a place in `stats.tokenizers`
        self._chosen: tuple[str | None, ...] = ()  # the group's name, once the user has chosen
        self._asked = False  # for this source, in this run
        self._started: object = None  # what the last job was given
        self._job = Job(state.worker, self)
        self._job.ended.connect(self.changed, Qt.ConnectionType.QueuedConnection)  # as by Cancel
        state.vocabulary_changed.connect(self._follow_current)
        state.vocabularies.compared_changed.connect(self.catch_up)

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def group(self) -> Group | None:
        """The chosen one, or else the costliest."""
        if not self.stats:
            return None
        groups = self.stats.groups
        return next(
            groups[name] for name in (*self._chosen, *list(groups)[1:2], None) if name in groups
        )

    def open(self, paths: Sequence[Path]) -> None:
        self._chosen = ()
        self._use(Source(tuple(path.absolute() for path in paths)), None)

    def close(self) -> None:
        self._use(None, None)

    def change(self, **choices: Any) -> None:
        if self.source and (source := replace(self.source, **choices)) != self.source:
            self._use(source, None if "encoding" in choices else self.preview)

    def count_again(self) -> None:
        self._use(self.source, None)

    def restore(self, stored: dict[str, Any]) -> None:
        self._use(Source.restored(stored), None, asked=False)

    def set_limit(self, limit: int) -> None:
        if (limit := min(max(limit, 1), HIGHEST_LIMIT)) != self.limit:
            self.limit = limit
            self.limit_changed.emit()

    def choose(self, name: str | None, focus: int) -> None:
        self._chosen, self.focus = (name,), focus
        self.changed.emit()

    def set_focus(self, focus: int) -> None:
        self.focus = focus
        self.changed.emit()

    def open_in_explore(self, tokenizer: Tokenizer, text: str) -> None:
        """Explore shows the window's vocabulary, so this one changes places with it."""
        self.state.open_text(text)
        self.state.vocabularies.promote(tokenizer)

    def catch_up(self) -> None:
        """Starts the next step, unless the figures are already those of the open vocabularies."""
        source, tokenizers = self.source, self.state.vocabularies.tokenizers[:MOST_VOCABULARIES]
        wanted = (source, set(tokenizers) if self.preview else None)
        if wanted != self._started and not self._tab.isVisible():
            if self.running:
                self._job.discard()
                self._started = None
        elif source and wanted != self._started:
            self._started, self.stats, self.error = wanted, None, ""
            if not self.preview:
                self._start(source, partial(_look, source), self._take_preview)
            elif self._asked and self.state.tokenizer:
                self._start(source, partial(_count, source, self.preview, tokenizers), self._take)
        self.changed.emit()

    def _use(self, source: Source | None, preview: Preview | None, asked: bool = True) -> None:
        self._job.discard()
        self.source, self.preview, self._asked = source, preview, asked
        self._started, self.stats, self.error = None, None, ""
        self.catch_up()

    def _start(self, source: Source, work: Callable[[], T], done: Callable[[T], object]) -> None:
        self._job.start(
            work,
            done,
            title=_("Reading {name}").format(name=source.name),
            partial=self._take,
            failed=self._fail,
        )

    def _take_preview(self, looked: tuple[Source, Preview, int]) -> None:
        source, found, size = looked
        self._use(source, found, self._asked or size <= _UNASKED_BYTES)

    def _take(self, stats: Stats) -> None:
        if not self.stats:
            self.focus = 0
        self.stats = stats
        self.changed.emit()

    def _fail(self, error: ExplorerError) -> None:
        self.error = str(error)
        self.changed.emit()

    def _follow_current(self) -> None:
        if self.stats and self.state.tokenizer in self.stats.tokenizers:
            self.focus = self.stats.tokenizers.index(self.state.tokenizer)
        self.catch_up()


def _look(source: Source) -> tuple[Source, Preview, int]:
    data = DataSet(source.paths, encoding=source.encoding)
    size = RowStream(data).total
    found = preview(data)
    return source.fitted(found), found, size


def _count(source: Source, found: Preview, tokenizers: list[Tokenizer]) -> Stats:
    return count_rows(source.stream(found), tokenizers, source.options(), publish)
