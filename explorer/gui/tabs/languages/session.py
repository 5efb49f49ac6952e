"""What the Languages tab has measured, and what is chosen in it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.names import find, reference_among
from explorer.analysis.languages.row import Row
from explorer.corpus.dataset import DataSet
from explorer.corpus.logs import NotParallel
from explorer.corpus.parallel import ParallelText
from explorer.corpus.parallel_sources import open_parallel
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.languages import flores
from explorer.gui.worker import Job, publish
from explorer.translation import _
from explorer.vocabularies.training_text import recall


class Session(QObject):
    text_changed = Signal()
    changed = Signal()  # the rows, the vocabularies or the progress
    chosen_changed = Signal()  # the chosen row, also when it has just been measured
    finished = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self._opening = Job(state.worker, self)
        self._measuring = Job(state.worker, self)
        self.text: ParallelText | None = None
        self.path: Path | None = None
        self.encoding: str | None = None
        self.reference = ""
        self.language: str | None = None
        self._opened: ParallelText | None = None
        self._focus: Tokenizer | None = None
        self._rows: dict[Tokenizer, dict[str, Row]] = {}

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
        return self._measuring.running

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

    def open(self, path: Path | None, encoding: str | None = None, reference: str = "") -> None:
        """A folder, a table or the built-in sample. If that fails, what is shown stays."""
        title = _("Reading {name}").format(name=path.name) if path else _("Reading the sample")
        read = partial(_read, path, encoding, reference)
        take = partial(self._take, path, encoding)
        self._opening.start(read, take, failed=self._refuse, title=title)

    def open_flores(self) -> None:
        title = _("Downloading {name}").format(name="FLORES-200")
        self._opening.start(flores.fetch, self.open, title=title)

    def set_reference(self, wanted: str) -> None:
        if self.text:
            self._restart(self.text, reference_among(self.text.languages, wanted))

    def set_parallel(self, parallel: bool) -> None:
        if self._opened:
            self._restart(self._opened if parallel else self._opened.unaligned(), self.reference)

    def choose(self, language: str, tokenizer: Tokenizer | None = None) -> None:
        """By code or name. The choice may come before the text or its measurements."""
        self.language = (self.text and find(self.text.languages, language)) or language
        self._focus = tokenizer or self._focus
        self.changed.emit()
        self.chosen_changed.emit()

    def promote(self) -> None:
        """Makes the vocabulary in focus the current one."""
        if self.focus:
            self.state.vocabularies.promote(self.focus)

    def focus_on_current(self) -> None:
        self._focus = None
        self.changed.emit()
        self.chosen_changed.emit()

    def measure(self) -> None:
        """Measure whatever is still missing."""
        self.cancel()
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
                self._measuring.start(work, self._end, partial=self._arrive, failed=self._fail)
        self.changed.emit()
        self.chosen_changed.emit()

    def cancel(self) -> None:
        """The rows so far stay, and `measure` goes on from them. Closed vocabularies are let go."""
        self._measuring.discard()
        self._rows = {tokenizer: self.rows(tokenizer) for tokenizer in self.tokenizers}
        self._focus = self._focus if self._focus in self.tokenizers else None
        self.changed.emit()

    def _take(
        self, path: Path | None, encoding: str | None, opened: tuple[ParallelText, str]
    ) -> None:
        text, reference = opened
        self._opened, self.path, self.encoding = text, path, encoding
        self.language = find(text.languages, self.language or "")
        self._restart(text, reference)

    def _refuse(self, error: ExplorerError) -> None:
        if isinstance(error, NotParallel):
            path = Path(error.path)
            self.state.open_data([path])
            message = _("{name} has no column for each language, so it opens in Data.")
            self.state.show_message(message.format(name=path.name))
            if self.text is None:
                self.open(None)
        else:
            self.state.show_error(error)

    def _restart(self, text: ParallelText, reference: str) -> None:
        self.text, self.reference, self._rows = text, reference, {}
        self.text_changed.emit()
        self.measure()

    def _arrive(self, result: tuple[Tokenizer, Row]) -> None:
        tokenizer, row = result
        self._rows[tokenizer][row.language] = row
        self.changed.emit()
        if row is self.chosen:
            self.chosen_changed.emit()

    def _end(self, _result: None) -> None:
        if not self.chosen and (rows := self.rows(self.focus)):
            costliest = max(rows, key=lambda code: rows[code].premium or 0)
            self.choose(find(rows, "Hindi") or costliest)
        self.changed.emit()
        self.finished.emit()

    def _fail(self, error: ExplorerError) -> None:
        self.state.show_error(error)
        self.changed.emit()


def _read(path: Path | None, encoding: str | None, reference: str) -> tuple[ParallelText, str]:
    text = open_parallel(DataSet((path,), encoding=encoding) if path else None)
    return text, reference if reference in text.languages else reference_among(text.languages)


def _measure(text: ParallelText, reference: str, wanted: dict[Tokenizer, list[str]]) -> None:
    for tokenizer, codes in wanted.items():
        meter = LanguageMeter(tokenizer, text, reference, recall(tokenizer))
        for code in codes:
            publish((tokenizer, meter.measure(code)))
