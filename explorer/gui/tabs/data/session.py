"""The data set that is open, its figures, and what the user looks at."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.analysis.stats.results import Group, Stats
from explorer.analysis.stats.run import count_rows
from explorer.corpus.rows import Row, RowStream
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.data_chooser.row_opener import RowOpener
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.data.source import Source
from explorer.gui.worker import publish
from explorer.translation import _

MOST_VOCABULARIES = 4
HIGHEST_LIMIT = 99_999_999
_UNASKED_BYTES = 10_000_000  # more than this, left open in the last run, waits to be asked for


class Session(QObject):
    changed = Signal()  # the source, the figures, the group or the vocabulary in focus
    limit_changed = Signal()

    def __init__(self, state: State, tab: QWidget) -> None:
        super().__init__(tab)
        self.state = state
        self.chooser = DataChooser(state, _("Files"))
        self.source: Source | None = None
        self.limit = 1024
        self._focused: Tokenizer | None = None  # None is the current one
        self._chosen: tuple[str | None, ...] = ()  # the group's name, once the user has chosen
        self._restored: Source | None = None  # until the chooser has looked at it
        self._waiting = False  # for the user to ask for the count
        self._opener = RowOpener(state, self)
        self._job = LazyJob[Stats](state.worker, tab)
        self._job.changed.connect(self.changed)
        self.chooser.changed.connect(self._take_data)
        state.vocabulary_changed.connect(self._follow_vocabularies)
        state.vocabularies.compared_changed.connect(self._follow_vocabularies)

    @property
    def stats(self) -> Stats | None:
        return self._job.result

    @property
    def error(self) -> str:
        return self._job.error

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def focus(self) -> int:
        """The place in `stats.tokenizers` of the vocabulary that the details are about."""
        counted = self.stats.tokenizers if self.stats else ()
        focused = self._focused or self.state.tokenizer
        return counted.index(focused) if focused in counted else 0

    @property
    def group(self) -> Group | None:
        """The chosen one, or else the costliest."""
        if not self.stats:
            return None
        groups = self.stats.groups
        return next(
            groups[name] for name in (*self._chosen, *list(groups)[1:2], None) if name in groups
        )

    def change(self, **choices: Any) -> None:
        """Changes some fields of the source, and counts."""
        if self.source:
            self.source, self._waiting = replace(self.source, **choices), False
            self._count()

    def count_again(self) -> None:
        self.chooser.use(self.chooser.data)

    def stored(self) -> dict[str, Any]:
        source = self._restored or self.source
        return source.stored() if source else {}

    def restore(self, stored: dict[str, Any]) -> None:
        self._restored = Source.restored(stored)
        self.chooser.use(self._restored.data if self._restored else None)

    def set_limit(self, limit: int) -> None:
        if (limit := min(max(limit, 1), HIGHEST_LIMIT)) != self.limit:
            self.limit = limit
            self.limit_changed.emit()

    def choose(self, name: str | None, focus: int) -> None:
        self._chosen = (name,)
        self._focused = self.stats.tokenizers[focus] if self.stats else None
        self.changed.emit()

    def open_in_explore(self, tokenizer: Tokenizer, text: str) -> None:
        """Explore shows the window's vocabulary, so this one changes places with it."""
        self.state.open_text(text)
        self.state.vocabularies.promote(tokenizer)

    def open_row(self, row: Row) -> None:
        """Shows it in Explore with its mask, under the vocabulary in focus."""
        if self.stats:
            self._opener.open(self.stats.tokenizers[self.focus], row)

    def _take_data(self) -> None:
        """The choices about counting stay for as long as the files do."""
        look, restored, self._restored = self.chooser.look, self._restored, None
        before = restored or self.source
        self._job.clear()
        if not look:
            self.source = None
        elif before and before.data.paths == look.data.paths:
            self.source = replace(before, data=look.data)
            names = [column.name for column in look.preview.columns]
            if not look.error and before.group_by not in (None, *names):
                self.source = replace(self.source, group_by=look.preview.group_by)
            self._waiting = before is restored and look.size > _UNASKED_BYTES
        else:
            self.source = Source(look.data, look.preview.group_by)
            self._chosen, self._waiting = (), False
        self._count()

    def _follow_vocabularies(self) -> None:
        self._focused = None
        self._count()

    def _count(self) -> None:
        source, tokenizers = self.source, self.state.vocabularies.tokenizers[:MOST_VOCABULARIES]
        if source and self.state.tokenizer and not self._waiting:
            title = _("Reading {name}").format(name=source.data.name)
            work = partial(_count_rows, source, tokenizers)
            self._job.want((source, set(tokenizers)), work, title=title)
        self.changed.emit()


def _count_rows(source: Source, tokenizers: list[Tokenizer]) -> Stats:
    return count_rows(RowStream(source.data), tokenizers, source.options(), publish)
