"""Plays one tour: has the tabs show each step, and keeps its caption true."""

from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.state import EXPLORE, State
from explorer.gui.tabs.tab import Tab
from explorer.gui.tabs.tab_set import TabSet, key_of_view
from explorer.gui.worker import Job
from explorer.tours.captions import CaptionContext
from explorer.tours.figures import Reading
from explorer.tours.tour import TABLE_VIEWS, Published, Step, Tour, neighbour
from explorer.translation import _, in_language
from explorer.vocabularies import catalogue, sources


class TourPlayer(QObject):
    """A step sets only what it changes, so the presenter's own text stays until the tour's does."""

    changed = Signal()

    def __init__(self, state: State, tabs: TabSet, tour: Tour) -> None:
        super().__init__(tabs)
        editor = tabs.built[EXPLORE].editor
        assert editor
        self._state, self._tabs, self._editor = state, tabs, editor
        self.tour, self._vocabularies = tour, tour.loaded
        self.index, self.caption, self.as_written = 0, "", True
        self._given: dict[str, object] = {}  # the text and vocabulary that the tour last set
        self._used: dict[str, Tab] = {}  # the tabs that have shown a step
        self._afresh = True
        self._writing, self._downloading = Job(state.worker, self), Job(state.worker, self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._write)

        self._undo = undo = ExitStack()
        undo.callback(tabs.show_tab, tabs.bar.key)
        for tab in tabs.built.values():
            undo.callback(tab.snapshot())
        undo.callback(state.vocabularies.set_aside())
        undo.callback(tabs.give_back)
        for signal in (editor.edited, state.vocabulary_changed, state.embeddings.changed):
            signal.connect(self._refresh)
            undo.callback(signal.disconnect, self._refresh)

    @property
    def step(self) -> Step:
        return self.tour.steps[self.index]

    @property
    def place(self) -> str:
        return _("{tour} · {step} of {steps}").format(
            tour=self.tour.title, step=self.index + 1, steps=len(self.tour.steps)
        )

    @property
    def on_show(self) -> bool:
        """False while the presenter has turned to another tab."""
        return self._tabs.bar.key == key_of_view(self.step.view)

    @property
    def settled(self) -> bool:
        return not self._soon.isActive() and not self._writing.running

    @property
    def _wanted(self) -> catalogue.Entry | None:
        """The vocabulary that this step would rather use."""
        if self.step.view in ("facts", "byte-map"):
            return None
        each, loaded = self.tour.vocabularies.get(self.step.vocabulary), self._vocabularies
        if isinstance(each, Published) and loaded[self.step.vocabulary] is loaded[each.otherwise]:
            return each.entry
        return None

    @property
    def offer(self) -> str:
        """What `download` would fetch, as the words of a button. Empty if there is nothing."""
        if entry := self._wanted:
            return _("Download {name}").format(name=entry.title)
        embeddings = self._state.embeddings
        if self.step.view in TABLE_VIEWS and embeddings.downloadable and not embeddings.busy:
            return _("Download the embedding table…")
        return ""

    def can_step(self, by: int) -> bool:
        return 0 <= self.index + by < len(self.tour.steps) or bool(neighbour(self.tour.path, by))

    def go_to(self, index: int) -> None:
        index = max(0, min(index, len(self.tour.steps) - 1))
        if index != self.index:
            self.index, self.caption = index, ""
        step, key = self.step, key_of_view(self.step.view)
        if step.view != "train":  # which has a vocabulary and a sentence of its own
            if self._is_new("vocabulary", self._vocabularies[step.vocabulary]):
                self._state.vocabularies.use(self._vocabularies[step.vocabulary])
            if self._is_new("text", step.text):
                self._editor.setPlainText(step.text)
        tab = self._tabs.borrow(key)
        if key not in self._used:
            self._used[key] = tab
            tab.figures_changed.connect(self._refresh)
            self._undo.callback(tab.figures_changed.disconnect, self._refresh)
        tab.show_step(step, self.tour, self._afresh)
        self._afresh = False
        self._refresh()

    def forget_changes(self) -> None:
        """Makes the next step replace what the presenter has typed or chosen."""
        self._given.clear()
        self._afresh = True

    def download(self) -> None:
        name, entry = self.step.vocabulary, self._wanted

        def done(tokenizer: Tokenizer) -> None:
            self._vocabularies[name] = tokenizer
            if self.step.vocabulary == name:
                self.go_to(self.index)

        if entry:
            title = _("Downloading {name}").format(name=entry.title)
            self._downloading.start(partial(sources.load, entry.source), done, title=title)
        else:
            self._state.embeddings.offer(self._tabs.window())

    def end(self) -> None:
        self._undo.close()
        self._soon.stop()
        self._writing.discard()
        self._downloading.discard()
        self.deleteLater()

    def _is_new(self, part: str, value: object) -> bool:
        is_new, self._given[part] = self._given.get(part) != value, value
        return is_new

    def _refresh(self) -> None:
        self._soon.start()

    def _write(self) -> None:
        step = self.step
        if (reading := self._read(step)) is None:
            return
        words = step.with_remark if reading.as_written else step.caption
        others, language = dict(self._vocabularies), self.tour.language

        def work() -> str:
            tokenizer = reading.tokenizer()
            with in_language(language):
                return CaptionContext(tokenizer, reading.text, others, reading.figures()).fill(
                    words
                )

        def done(caption: str) -> None:
            if step is self.step:
                self.caption, self.as_written = caption, reading.as_written
                self.changed.emit()

        self._writing.start(work, done)

    def _read(self, step: Step) -> Reading | None:
        tokenizer, text = self._state.tokenizer, self._editor.toPlainText()
        if tokenizer is None:
            return None
        as_written = tokenizer is self._vocabularies[step.vocabulary] and text == step.text
        reading = Reading(lambda: tokenizer, text, dict, as_written)
        return self._used[key_of_view(step.view)].read_step(step, reading)
