"""Train's part in a tour: it trains the step's vocabulary, and goes to its merge."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QLineEdit

from explorer.gui.state import State
from explorer.gui.tabs.train.controls import Controls
from explorer.gui.tabs.train.moments import Phase, StepAnimation
from explorer.gui.tabs.train.session import STEP_SECONDS, Session
from explorer.tours import figures
from explorer.tours.tour import Step, Tour, Toy
from explorer.training.run import Run


class TourSteps:
    def __init__(
        self,
        state: State,
        session: Session,
        controls: Controls,
        sentence: QLineEdit,
        animation: StepAnimation,
    ) -> None:
        self._state, self._session, self._animation = state, session, animation
        self._controls, self._sentence = controls, sentence
        self._step: Step | None = None
        self._run: Run | None = None  # the one that the tour asked for
        self._awaits_run = self._plays = False
        self.byte_level = False  # the step's tiles need room for their characters above them
        session.ended.connect(self._trained)

    def show(self, step: Step, tour: Tour, afresh: bool) -> None:
        before, self._step = None if afresh else self._step, step
        self._animation.ask(step.asking)
        self._plays = False
        if not before or before.text != step.text:
            self._sentence.setText(step.text)
        if not before or before.vocabulary != step.vocabulary:
            self._train(cast(Toy, tour.vocabularies[step.vocabulary]))
        elif not self._awaits_run:
            self._plays = abs(step.merge - self._session.step) == 1 and not before.asking
            self._session.playback.seek(step.merge, STEP_SECONDS if self._plays else 0.0)

    def key_frames(self) -> list[Callable[[], object]]:
        """For a merge that the tour plays: its pair lit up, and then fused."""
        view, step = self._session.view, self._step
        if not (self._plays and view and view.scene.merge and step and not step.asking):
            return []
        return [partial(self._animation.hold, view, time) for time in (Phase.WINNER.value, 1.0)]

    def read(self, step: Step) -> figures.Reading | None:
        view, text = self._session.view, self._sentence.text()
        if self._awaits_run or not view or view.scene.step != self._session.step:
            return None
        run, at = view.run, view.scene.step
        as_written = (run, at, text) == (self._run, max(0, min(step.merge, run.steps)), step.text)
        return figures.Reading(
            partial(run.tokenizer, at),
            text,
            partial(figures.of_training, run, view.scene, view.show),
            as_written,
        )

    def keep_typed_corpus(self) -> None:
        """Hands a corpus that the presenter typed to autosave, before it is replaced."""
        box = self._controls.form.corpus.typed
        if box.document().isModified():
            self._state.text_discarded.emit(box.toPlainText().encode(errors="replace"))

    def _train(self, toy: Toy) -> None:
        form = self._controls.form
        self.keep_typed_corpus()
        form.corpus.set_text(toy.corpus)
        if toy.sample:
            form.corpus.select(toy.sample)
        form.set_settings(toy.settings)
        self._awaits_run, self.byte_level = True, toy.settings.trainer.byte_level
        self._controls.train()

    def _trained(self, run: Run | None) -> None:
        if self._step and self._awaits_run:
            self._run, self._awaits_run = run, False
            self._session.playback.seek(self._step.merge)
