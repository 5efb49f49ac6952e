"""The run on show and the step that is looked at. All its computing happens in the worker."""

from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.corpus.corpus import Corpus
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.train.spelling import tile_label
from explorer.gui.worker import Job, publish
from explorer.progress import Cancelled, Progress
from explorer.training.run import Run
from explorer.training.scene import Scene, Show, Token
from explorer.training.settings import Settings
from explorer.training.trainer import prepare

STEP_SECONDS = 1.5  # the animation of a step that is taken by hand


@dataclass(frozen=True)
class View:
    run: Run
    scene: Scene
    sentence: list[list[Token]]
    show: Show
    seconds: float
    """How long the move to this step may be animated."""


class Session(QObject):
    started = Signal()  # `run` is a new one
    progressed = Signal(object)  # Progress
    grew = Signal()  # the run has more steps, or has ended
    ended = Signal(object)  # the Run, or None if it failed or was cancelled before step 0
    moved = Signal()  # `step` changed; its View follows
    sought = Signal()  # the user chose a step, so playback should pause
    viewed = Signal(object)  # View

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._training = Job(state.worker, self)
        self._viewing = Job(state.worker, self)
        self.run: Run | None = None
        self._begun: Run | None = None  # of the job under way
        self.step = 0
        self.view: View | None = None
        self._sentence = ""
        self._show: Show = tile_label
        self._seconds = 0.0
        self._outdated = False
        # Redrawing at every report would leave the training little time.
        self._growth = QTimer(self, singleShot=True, interval=300)
        self._growth.timeout.connect(self._grow)

    @property
    def training(self) -> bool:
        return self._training.running

    @property
    def steps(self) -> int:
        return self.run.steps if self.run else 0

    def train(self, corpus: Corpus, settings: Settings) -> None:
        """The run on show stays until the new one has read its corpus."""

        def work() -> Run:
            run = prepare(corpus, settings)
            publish(run)
            with suppress(Cancelled):
                run.learn()
            return run

        self._training.start(
            work,
            self._end,
            progress=self._progress,
            partial=self._begin,
            failed=self._fail,
            cancelled=lambda: self._end(self._begun),
        )
        self._begun = None
        self.progressed.emit(Progress("Reading the corpus"))

    def cancel(self) -> None:
        self._training.cancel()

    def go_to(self, step: int, seconds: float = 0.0) -> None:
        step = max(0, min(step, self.steps))
        if step != self.step:
            self.step, self._seconds = step, seconds
            self.moved.emit()
            self._refresh()

    def seek(self, step: int, seconds: float = 0.0) -> None:
        self.sought.emit()
        self.go_to(step, seconds)

    def set_sentence(self, text: str) -> None:
        self._sentence = text
        self._refresh()

    def set_show(self, show: Show) -> None:
        self._show = show
        self._refresh()

    def _begin(self, run: Run) -> None:
        self.run = self._begun = run
        self.step, self._seconds = 0, 0.0
        self._viewing.discard()
        self._refresh()
        self.started.emit()

    def _progress(self, progress: Progress) -> None:
        self.progressed.emit(progress)
        if self._begun and not self._growth.isActive():
            self._growth.start()

    def _grow(self) -> None:
        self.grew.emit()
        self._refresh()

    def _end(self, run: Run | None) -> None:
        self._growth.stop()
        self._grow()
        self.ended.emit(run)

    def _fail(self, error: ExplorerError) -> None:
        self._state.show_error(error)
        self.ended.emit(None)

    def _refresh(self) -> None:
        """Ask for the view. One under way is let finish, or a fast scrub would show nothing."""
        self._outdated = self._viewing.running
        run, step, show, seconds = self.run, self.step, self._show, self._seconds
        if run is None or self._outdated:
            return
        sentence = self._sentence

        def work() -> View:
            return View(run, run.scene(step, show), run.cut(sentence, step), show, seconds)

        self._viewing.start(work, self._arrive, urgent=True)

    def _arrive(self, view: View) -> None:
        self.view = view
        self.viewed.emit(view)
        if self._outdated:
            self._refresh()
