"""The row of settings. It retrains a small corpus when they change, and else offers Train."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QSizePolicy

from explorer.errors import ExplorerError
from explorer.gui.adapt.saving import ToSave, in_library, keep_in_library
from explorer.gui.adapt.side_effects import cut_at_marks
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.tabs.train.form import Form
from explorer.gui.tabs.train.session import Request, Session
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, button, set_role, tooltip
from explorer.gui.worker import Job
from explorer.progress import Progress
from explorer.training.run import Run
from explorer.translation import _, join_sentences

_TYPING_PAUSE = 350  # milliseconds


class Controls(Card):
    changed = Signal()  # `stale` or `needs_training` may have

    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._state, self._session = state, session
        self._wanted: Request | None = None  # None if the form makes no sense
        self._mistake = ""  # why it does not
        self._news = ""  # how far the latest run is, or how it ended
        self.pressed = False  # whether the user asked for the latest run
        self.form = Form(state)
        self.go = button(_("Train"), self._train_or_cancel)
        self.status = Label(role="caption", wrap=True)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setMaximumHeight(36)  # two lines
        self.title.hide()
        self.header.insertWidget(0, self.form)
        self.header.insertWidget(1, self.go)
        self.header.insertWidget(2, self.status, 100)
        self.body.addWidget(self.form.corpus.typed)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._retrain)
        self.form.changed.connect(self._read_form)
        self.form.corpus.keep_settings(state)
        state.reads(lambda: session.shown.corpus.paths if session.shown else ())
        session.started.connect(self._update)
        session.progressed.connect(self._show_progress)
        session.ended.connect(self._end)

    @property
    def stale(self) -> bool:
        """Whether the run on show has other settings than the form."""
        return self._wanted is None or self._wanted != self._session.shown

    @property
    def needs_training(self) -> bool:
        """Whether it stays stale until the user presses Train."""
        return self.stale and not (self._under_way or self._pause.isActive())

    @property
    def problem(self) -> str:
        """Why the form's settings cannot be trained, as far as that is known."""
        failed = self._wanted == self._session.asked and self._session.error
        return failed or self._mistake

    def train(self, keep: bool = False) -> None:
        """With `keep`, the result goes into the library, unless it is a sample's own."""
        self._pause.stop()
        self.pressed = keep
        if self._wanted:
            self._session.train(self._wanted, keep and not self.form.is_sample())
        self._update()

    @property
    def _under_way(self) -> bool:
        return self._session.training and self._session.asked == self._wanted

    def _read_form(self) -> None:
        self._wanted, self._mistake, corpus = None, "", self.form.corpus.corpus()
        try:
            if corpus.texts == ("",):
                raise ExplorerError(_("Type or paste a corpus first."))
            self._wanted = Request(corpus, self.form.settings())
        except ExplorerError as error:
            self._mistake = str(error)
        self._pause.stop()
        if self._wanted and self._wanted != self._session.asked and self._wanted.is_small:
            self._pause.start()
        self._update()

    def _retrain(self) -> None:
        """Not out of sight, where it is the vocabulary to extend that has changed."""
        if self.isVisible():
            self.train()
        self._update()

    def _train_or_cancel(self) -> None:
        if self._under_way:
            self._session.cancel()
        else:
            self.train(keep=True)

    def _show_progress(self, progress: Progress) -> None:
        share = f" {progress.done / progress.total:.0%}" if progress.total else ""
        self._news = f"{progress.title}…{share}"
        self._update()

    def _end(self, run: Run | None) -> None:
        self._news = run.outcome if run else _("Nothing was trained.")
        if run and run.size_at(run.steps) == run.settings.vocab_size:
            self._news = ""  # it says no more than the size beside it
        self._update()
        if run and (notes := self._notes(run)):
            self._state.show_message(notes)
        if run and self._session.kept and run.lengths[0]:
            work = partial(keep_in_library, ToSave.of_step(run, run.steps))
            Job(self._state.worker).start(work, partial(self._show_kept, run))

    def _notes(self, run: Run) -> str:
        """A sample's own settings are what it is there to show, so they get no advice."""
        return join_sentences([*run.notes, "" if self.form.is_sample() else cut_at_marks(run)])

    def _show_kept(self, run: Run, kept: OpenVocabulary) -> None:
        self._state.show_message(join_sentences([self._notes(run), in_library(kept)]))

    def _update(self) -> None:
        session, wanted = self._session, self._wanted
        self.status.setText(self._news if wanted == session.asked else "")
        self.status.setToolTip(tooltip(self.status.text()))
        self.go.setText(_("Cancel") if self._under_way else _("Train"))
        set_role(self.go, "primary" if self.needs_training else "")
        # Files may have been edited since they were read, and a large run may have been cancelled.
        repeatable = wanted is not None and (bool(wanted.corpus.paths) or not wanted.is_small)
        self.go.setVisible(self.needs_training or repeatable or (self._under_way and self.pressed))
        self.changed.emit()
