"""Plays one tour: sets the tabs up for a step, and keeps its caption true."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.presentation.loan import Loan
from explorer.tours import figures
from explorer.tours.captions import CaptionContext
from explorer.tours.tour import Published, Step, Tour, Toy
from explorer.vocabularies import catalogue, sources

if TYPE_CHECKING:
    from explorer.gui.shell.window import MainWindow
    from explorer.gui.tabs.explore.ids.panel import IdsPanel
    from explorer.gui.tabs.languages.tab import LanguagesTab
    from explorer.gui.tabs.train.tab import TrainTab
    from explorer.gui.tabs.vocabulary.tab import VocabularyTab
    from explorer.training.run import Run

CAPTION, DOWNLOAD = "tour/caption", "tour/download"
_MOST_DECODED = 2000  # characters


class TourPlayer(QObject):
    """A step sets only what it changes, so the presenter's own text stays until the tour's does."""

    changed = Signal()

    def __init__(self, window: MainWindow, tour: Tour, vocabularies: dict[str, Tokenizer]) -> None:
        super().__init__(window)
        self._window, self._state, self._editor = window, window.state, window.explore.editor
        self.tour, self._vocabularies = tour, vocabularies
        self.index, self.caption, self.as_written = 0, "", True
        self._loan = Loan(window)
        self._last: dict[str, object] = {}  # what the tour last gave each part
        self._train: TrainTab | None = None
        self._run: Run | None = None
        self._awaits_run = False
        self._languages: LanguagesTab | None = None
        self._bytes: VocabularyTab | None = None
        self._ids: IdsPanel | None = None
        self._pasted = ""
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._write)
        self._editor.edited.connect(self._follow_text)
        self._state.vocabulary_changed.connect(self._follow_text)

    @property
    def step(self) -> Step:
        return self.tour.steps[self.index]

    @property
    def settled(self) -> bool:
        return not self._soon.isActive() and self._window.explore.session.settled

    @property
    def wanted(self) -> catalogue.Entry | None:
        """The vocabulary that this step would rather use."""
        each, loaded = self.tour.vocabularies.get(self.step.vocabulary), self._vocabularies
        if isinstance(each, Published) and loaded[self.step.vocabulary] is loaded[each.otherwise]:
            return each.entry
        return None

    def go_to(self, index: int) -> None:
        index = max(0, min(index, len(self.tour.steps) - 1))
        if index != self.index:
            self.index, self.caption = index, ""
        step = self.step
        if step.view == "train":
            self._show_training(step)
        else:
            if self._is_new("vocabulary", self._vocabularies[step.vocabulary]):
                self._state.use(self._vocabularies[step.vocabulary])
            if self._is_new("text", step.text):
                self._editor.setPlainText(step.text)
            if show := _SHOW.get(step.view):
                show(self, step)
        self._refresh()

    def forget_changes(self) -> None:
        self._last.clear()

    def download(self) -> None:
        name, entry = self.step.vocabulary, self.wanted

        def done(tokenizer: Tokenizer) -> None:
            self._vocabularies[name] = tokenizer
            if self.step.vocabulary == name:
                self.go_to(self.index)

        if entry:
            load = partial(sources.load, entry.source)
            self._state.run_task(DOWNLOAD, f"Downloading {entry.title}", load, done)

    def end(self) -> None:
        self._editor.edited.disconnect(self._follow_text)
        self._state.vocabulary_changed.disconnect(self._follow_text)
        self._soon.timeout.disconnect(self._write)
        for job in (CAPTION, DOWNLOAD):
            self._state.worker.discard(job)
        self._state.task_changed.emit(DOWNLOAD, None)
        self._loan.give_back()
        self.deleteLater()

    def _is_new(self, part: str, value: object) -> bool:
        is_new, self._last[part] = self._last.get(part) != value, value
        return is_new

    def _show_training(self, step: Step) -> None:
        tab = cast("TrainTab", self._loan.fresh_tab("Train"))
        if self._train is None:
            self._train = tab
            tab.session.ended.connect(self._trained)
            tab.session.viewed.connect(self._refresh)
        if self._is_new("sentence", step.text):
            tab.set_sentence(step.text)
        toy = cast(Toy, self.tour.vocabularies[step.vocabulary])
        if self._is_new("training", toy):
            self._loan.keep_typed_corpus()
            tab.set_corpus_text(toy.corpus)
            if toy.sample:
                tab.set_sample(toy.sample)
            tab.set_settings(toy.settings)
            self._awaits_run = True
            tab.train()
        elif not self._awaits_run:
            tab.go_to(step.merge, animate=abs(step.merge - tab.session.step) == 1)

    def _trained(self, run: Run | None) -> None:
        if self._train and self._awaits_run:
            self._run, self._awaits_run = run, False
            self._train.go_to(self.step.merge)
            self._refresh()

    def _show_languages(self, step: Step) -> None:
        tab = cast("LanguagesTab", self._loan.fresh_tab("Languages"))
        if self._languages is None:
            self._languages = tab
            tab.session.changed.connect(self._refresh)
        tab.overview.toolbar.filter.setText(step.languages)

    def _show_byte(self, step: Step) -> None:
        tab = cast("VocabularyTab", self._window.show_tab("Vocabulary"))
        if self._bytes is None:
            self._bytes = tab
            tab.byte_map.grid.chosen.connect(self._refresh)
        tab.show_byte_map(step.byte)

    def _show_ids(self, step: Step) -> None:
        self._loan.borrow_ids()
        if self._ids is None:
            self._ids = self._window.explore.show_ids()
            self._ids.input.edited.connect(self._refresh)
        if tokenizer := self._state.tokenizer:
            ids = tokenizer.encode(self._editor.toPlainText()[:_MOST_DECODED]).ids[: step.keep]
            self._pasted = str(list(ids)) if len(ids) else ""
            self._ids.paste(self._pasted)

    def _select_all(self, step: Step) -> None:
        self._editor.selectAll()

    def _follow_text(self) -> None:
        if self.step.view == "decode":
            self._show_ids(self.step)
        self._refresh()

    def _refresh(self) -> None:
        self._soon.start()

    def _write(self) -> None:
        step = self.step
        if (reading := self._read(step)) is None:
            return
        words = f"{step.caption} {step.remark}" if reading.as_written else step.caption
        others = dict(self._vocabularies)

        def work() -> str:
            subject = CaptionContext(reading.tokenizer(), reading.text, others, reading.figures())
            return subject.fill(words).strip()

        def done(caption: str) -> None:
            if step is self.step:
                self.caption, self.as_written = caption, reading.as_written
                self.changed.emit()

        self._state.worker.submit(CAPTION, work, done)

    def _read(self, step: Step) -> figures.Reading | None:
        """None while the view is on its way."""
        if step.view == "train" and self._train:
            session, text = self._train.session, self._train.sentence.edit.text()
            view = session.view
            if self._awaits_run or not view or view.scene.step != session.step:
                return None
            run, at = view.run, view.scene.step
            same = (run, at, text) == (self._run, max(0, min(step.merge, run.steps)), step.text)
            return figures.Reading(
                partial(run.tokenizer, at), text, partial(figures.of_training, view), same
            )
        tokenizer, text = self._state.tokenizer, self._editor.toPlainText()
        if tokenizer is None:
            return None
        same = tokenizer is self._vocabularies[step.vocabulary] and text == step.text
        own: Callable[[], dict[str, str]] = dict
        if step.view == "decode" and self._ids:
            pasted = self._ids.input.toPlainText()
            own, same = partial(figures.of_ids, tokenizer, pasted), same and pasted == self._pasted
        elif step.view == "byte-map" and self._bytes:
            byte = self._bytes.byte_map.grid.byte
            own, same = partial(figures.of_byte, byte), same and byte == step.byte
        elif step.view == "languages" and self._languages:
            rows = list(self._languages.session.rows(tokenizer).values())
            own = partial(figures.of_languages, rows)
        return figures.Reading(lambda: tokenizer, text, own, same)


_SHOW: dict[str, Callable[[TourPlayer, Step], None]] = {
    "languages": TourPlayer._show_languages,
    "byte-map": TourPlayer._show_byte,
    "decode": TourPlayer._show_ids,
    "stages": TourPlayer._select_all,
}
