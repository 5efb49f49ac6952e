"""The run on show and the step that is looked at. All its computing happens in the worker."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.corpus.corpus import Corpus
from explorer.display.labels import Form
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.train.spelling import label
from explorer.gui.theme import theme
from explorer.gui.widgets.han_font import han_forms
from explorer.gui.widgets.playback import Playback
from explorer.gui.worker import Job, publish
from explorer.progress import Cancelled, Progress
from explorer.training.run import Run
from explorer.training.scene import Row, Scene, Token
from explorer.training.settings import Settings
from explorer.training.trainer import prepare
from explorer.translation import _

STEP_SECONDS = 3.0  # the animation of a step that is taken by hand
_SMALL_CORPUS = 200_000  # characters, or bytes of files: it is trained in about a second


@dataclass(frozen=True)
class Request:
    """All that a run depends on."""

    corpus: Corpus
    settings: Settings

    @property
    def is_small(self) -> bool:
        """Whether it is quick enough to be trained unasked."""
        corpus = self.corpus
        if not all(path.is_file() for path in corpus.paths):
            return False
        size = sum(path.stat().st_size for path in corpus.paths) + sum(map(len, corpus.texts))
        return size <= _SMALL_CORPUS


@dataclass(frozen=True)
class View:
    run: Run
    scene: Scene
    opening: list[Row]
    """The rows at step 0, if they are the whole corpus."""
    text: str
    sentence: list[Token]
    sentence_before: list[Token]
    form: Form
    han: str
    seconds: float
    """How long the move to this step may be animated."""

    @classmethod
    def of(cls, run: Run, step: int, text: str, form: Form, seconds: float = 0.0) -> "View":
        show = partial(label, form=form)
        scene = run.scene(step, show)
        opening = run.scene(0, show).rows if scene.whole_corpus else []
        after, before = (list(chain(*run.cut(text, at))) for at in (step, max(0, step - 1)))
        han = han_forms(run.excerpt) or han_forms(text)
        return cls(run, scene, opening, text, after, before, form, han, seconds)

    def show(self, token: Token) -> str:
        return label(token, self.form)

    @property
    def under(self) -> tuple[str, ...]:
        """What is written under the tiles."""
        return () if self.form is Form.TEXT else (self.form.value,)


class Session(QObject):
    started = Signal()  # `run` is a new one
    progressed = Signal(object)  # Progress
    grew = Signal()  # the run has more steps, or has ended
    ended = Signal(object)  # the Run, or None if it failed or was cancelled before step 0
    viewed = Signal(object)  # View

    def __init__(self, state: State) -> None:
        super().__init__()
        self.playback = Playback(self, speed=1 / 3, step_seconds=STEP_SECONDS)
        self._training = Job(state.worker, self)
        self._viewing = Job(state.worker, self)
        self.run: Run | None = None
        self._begun: Run | None = None  # of the job under way
        self.asked: Request | None = None  # the latest, whatever came of it
        self.shown: Request | None = None  # that of `run`
        self.error = ""  # why the latest request failed
        self.kept = False
        """Whether the user pressed Train for this run, so that it goes into the library."""
        self.view: View | None = None
        self._sentence = ""
        self._form = Form.TEXT
        self._outdated = False
        # Redrawing at every report would leave the training little time.
        self._growth = QTimer(self, singleShot=True, interval=300)
        self._growth.timeout.connect(self._grow)
        self.playback.moved.connect(self._refresh)
        theme.han_changed.connect(self._refresh)

    @property
    def training(self) -> bool:
        return self._training.running

    @property
    def step(self) -> int:
        return self.playback.position

    def train(self, request: Request, keep: bool) -> None:
        """The run on show stays until the new one has read its corpus."""

        def work() -> Run:
            run = prepare(request.corpus, request.settings)
            publish(run)
            with suppress(Cancelled):
                run.learn()
            return run

        self._training.start(
            work,
            self._end,
            progress=self._progress,
            partial=lambda run: self._begin(run, request, keep),
            failed=self._fail,
            cancelled=lambda: self._end(self._begun),
        )
        self._begun, self.asked, self.error = None, request, ""
        self.progressed.emit(Progress(_("Reading the corpus")))

    def cancel(self) -> None:
        self._training.cancel()

    def set_sentence(self, text: str) -> None:
        self._sentence = text
        self._refresh()

    def set_form(self, form: Form) -> None:
        self._form = form
        self._refresh()

    def _begin(self, run: Run, request: Request, keep: bool) -> None:
        self.run = self._begun = run
        self.shown, self.kept = request, keep
        self._viewing.discard()
        self.playback.load(run.steps)
        self.started.emit()

    def _progress(self, progress: Progress) -> None:
        self.progressed.emit(progress)
        if self._begun and not self._growth.isActive():
            self._growth.start()

    def _grow(self) -> None:
        if self.run:
            self.playback.grow(self.run.steps, more=self.training)
        self.grew.emit()
        self._refresh()

    def _end(self, run: Run | None) -> None:
        self._growth.stop()
        self._grow()
        self.ended.emit(run)

    def _fail(self, error: ExplorerError) -> None:
        self.error = str(error)
        self._end(None)

    def _refresh(self) -> None:
        """Ask for the view. One under way is let finish, or a fast scrub would show nothing."""
        self._outdated = self._viewing.running
        if self.run and not self._outdated:
            seconds = self.playback.seconds
            work = partial(View.of, self.run, self.step, self._sentence, self._form, seconds)
            self._viewing.start(work, self._arrive, urgent=True)

    def _arrive(self, view: View) -> None:
        self.view = view
        self.viewed.emit(view)
        if self._outdated:
            self._refresh()
