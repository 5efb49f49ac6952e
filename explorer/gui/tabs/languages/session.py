"""What the Languages tab has measured, and what is chosen in it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.names import find, reference_among
from explorer.analysis.languages.row import Row
from explorer.corpus.dataset import DataSet
from explorer.corpus.logs import NotParallel
from explorer.corpus.parallel import ParallelText
from explorer.corpus.parallel_sources import open_parallel
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.worker import Job, publish
from explorer.progress import report
from explorer.translation import N_, _
from explorer.vocabularies.training_text import recall

_MEASURING = N_("Measuring the languages")


class Session(QObject):
    text_changed = Signal()
    changed = Signal()  # the rows, the vocabularies, the chosen row or the progress
    finished = Signal()

    def __init__(self, state: State, tab: QWidget) -> None:
        super().__init__(tab)
        self.state = state
        self._opening = Job(state.worker, self)
        self._measuring = LazyJob[tuple[Tokenizer, Row] | None](state.worker, tab)
        self.text: ParallelText | None = None
        self.data: DataSet | None = None  # where the text is from, unless it is the sample
        self.reference = ""
        self.references: dict[Path | None, str] = {}  # what the user chose for each text
        self.language: str | None = None
        self._opened: ParallelText | None = None
        self._focus: Tokenizer | None = None
        self._rows: dict[Tokenizer, dict[str, Row]] = {}
        state.reads(lambda: self.data.paths if self.data else ())
        self._measuring.changed.connect(self._take_row)
        self._measuring.ended.connect(self._end)
        state.vocabulary_changed.connect(self.measure)
        state.vocabularies.compared_changed.connect(self.measure)

    @property
    def tokenizers(self) -> list[Tokenizer]:
        """The window's vocabulary, then those that it is compared with."""
        return self.state.vocabularies.tokenizers

    @property
    def others(self) -> list[Tokenizer]:
        return self.tokenizers[1:]

    @property
    def focus(self) -> Tokenizer | None:
        """The vocabulary that the bars and the diagnosis are about."""
        return self._focus if self._focus in self.tokenizers else self.state.tokenizer

    @property
    def chosen(self) -> Row | None:
        return self.rows(self.focus).get(self.language or "")

    @property
    def running(self) -> bool:
        return not self._measuring.settled

    @property
    def taken_as_parallel(self) -> bool:
        return self.text is self._opened

    def rows(self, tokenizer: Tokenizer | None) -> dict[str, Row]:
        return self._rows.get(tokenizer, {}) if tokenizer else {}

    def results(self) -> list[list[Row]]:
        return [list(self.rows(tokenizer).values()) for tokenizer in self.tokenizers]

    def progress(self) -> tuple[int, int]:
        languages = len(self.text.languages) if self.text else 0
        return sum(map(len, self.results())), languages * len(self.tokenizers)

    def open(self, data: DataSet | None) -> None:
        """None is the built-in sample. If reading fails, what is shown stays."""
        title = _("Reading {name}").format(name=data.name) if data else _("Reading the sample")
        take = partial(self._take, data)
        self._opening.start(partial(open_parallel, data), take, failed=self._refuse, title=title)

    def set_reference(self, wanted: str) -> None:
        if self.text:
            self._restart(self.text, reference_among(self.text.languages, wanted))
            self.references[_path_of(self.data)] = self.reference

    def set_parallel(self, parallel: bool) -> None:
        if self._opened:
            self._restart(self._opened if parallel else self._opened.unaligned(), self.reference)

    def choose(self, language: str, tokenizer: Tokenizer | None = None) -> None:
        """By code or name. The choice may come before the text or its measurements."""
        self.language = (self.text and find(self.text.languages, language)) or language
        self._focus = tokenizer or self._focus
        self.changed.emit()

    def focus_on_current(self) -> None:
        self._focus = None
        self.changed.emit()

    def measure(self) -> None:
        """Measures whatever is still missing, and lets go of the vocabularies that were closed."""
        self._measuring.clear()
        self._rows = {tokenizer: self.rows(tokenizer) for tokenizer in self.tokenizers}
        self._focus = self._focus if self._focus in self.tokenizers else None
        if self.text:
            chosen = find(self.text.languages, self.language or "") or self.reference
            order = dict.fromkeys([self.reference, chosen, *self.text.languages])
            wanted = {
                tokenizer: missing
                for tokenizer, rows in self._rows.items()
                if (missing := [code for code in order if code not in rows])
            }
            if wanted:
                work = partial(_measure, self.text, self.reference, wanted)
                self._measuring.want(wanted, work, title=_(_MEASURING))
        self.changed.emit()

    def _take(self, data: DataSet | None, text: ParallelText) -> None:
        self._opened, self.data = text, data
        self.language = find(text.languages, self.language or "")
        chosen = self.references.get(_path_of(data), "")
        self._restart(text, chosen if chosen in text.languages else reference_among(text.languages))

    def _refuse(self, error: ExplorerError) -> None:
        if isinstance(error, NotParallel):
            path = Path(error.path)
            self.state.open_data([path])
            message = _("{name} has no column for each language, so it opens in Data.")
            self.state.show_message(message.format(name=path.name))
        else:
            self.state.show_error(error)
        if self.text is None:
            self.open(None)

    def _restart(self, text: ParallelText, reference: str) -> None:
        self.text, self.reference, self._rows = text, reference, {}
        self.text_changed.emit()
        self.measure()

    def _take_row(self) -> None:
        if measured := self._measuring.result:
            tokenizer, row = measured
            self._rows[tokenizer][row.language] = row
        self.changed.emit()

    def _end(self) -> None:
        if self._measuring.error:
            self.state.show_error(self._measuring.error)
        if not self.chosen and (rows := self.rows(self.focus)):
            costliest = max(rows, key=lambda code: rows[code].premium or 0)
            self.choose(find(rows, "Hindi") or costliest)
        self.finished.emit()


def _path_of(data: DataSet | None) -> Path | None:
    return data.paths[0] if data else None


def _measure(text: ParallelText, reference: str, wanted: dict[Tokenizer, list[str]]) -> None:
    done, total = 0, sum(map(len, wanted.values()))
    for tokenizer, codes in wanted.items():
        meter = LanguageMeter(tokenizer, text, reference, recall(tokenizer))
        for code in codes:
            report(_(_MEASURING), done, total)
            publish((tokenizer, meter.measure(code)))
            done += 1
