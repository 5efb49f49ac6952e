"""The left panel: the form, the Train button with its progress, and what to do with the result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QProgressBar

from explorer.adaptation.report import report_on
from explorer.errors import ExplorerError
from explorer.gui.adapt import saving
from explorer.gui.adapt.dialog import AdaptDialog, Texts, open_adapt
from explorer.gui.adapt.report_dialog import ReportDialog
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.tabs.train.form import Form
from explorer.gui.tabs.train.session import Session
from explorer.gui.theme import theme
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import Job
from explorer.progress import Progress
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run
from explorer.translation import _
from explorer.vocabularies.training_text import result_of


class Controls(Card):
    train_asked = Signal()

    def __init__(self, state: State, session: Session) -> None:
        super().__init__(_("Corpus and settings"))
        self._state, self._session = state, session
        self.form = Form(state)
        self.go = button(_("Train"), self._train_or_cancel, "primary")
        self.progress = QProgressBar(textVisible=False)
        self.progress.hide()
        self.status = Label(role="caption", wrap=True)
        self.use = button(_("Explore the result"), lambda: self.explore(session.steps))
        self.use_step = button(_("Explore at this merge"), lambda: self.explore(session.step))
        self.choose_size = button(_("Choose the size…"), self.open_report, "quiet")
        """For the timeline's card."""
        self.save = menu_button(_("Save"), self._fill_save_menu)
        self.adapt = button(_("Adapt…"), self.open_adapt)
        self.adapt.setToolTip(_("Add tokens from this corpus to the current vocabulary"))
        self.body.addWidget(self.form, 1)
        self.body.addWidget(rule())
        for widget in (self.status, self.progress, self.go, self.use, self.use_step):
            self.body.addWidget(widget)
        row = QHBoxLayout()
        row.addWidget(self.adapt)
        row.addWidget(self.save)
        self.body.addLayout(row)
        session.started.connect(self._update)
        session.progressed.connect(self._show_progress)
        session.ended.connect(self._end)
        self._update()

    def train(self, keep: bool) -> None:
        try:
            settings = self.form.settings()
        except ExplorerError as error:
            self._state.show_error(error)
            return
        corpus = self.form.corpus.corpus()
        if corpus.texts == ("",):
            self.status.setText(_("Type or paste a corpus first."))
            self.form.corpus.typed.setFocus()
            return
        self._session.train(corpus, settings, keep and not self.form.is_sample())

    def explore(self, step: int) -> None:
        if run := self._session.run:
            self._state.vocabularies.make(
                _("Building the vocabulary"),
                lambda: result_of(run, step).prepared(),
                self._state.show_explore,
            )

    def open_adapt(self) -> AdaptDialog | None:
        corpus, base = self.form.corpus.corpus(), self._state.tokenizer
        texts = Texts({corpus.name: corpus.name}, lambda _name, _notes: corpus)
        return open_adapt(self, self._state, base, texts, corpus.name) if base else None

    def open_report(self) -> ReportDialog | None:
        if not isinstance(run := self._session.run, BpeHistory):
            return None
        dialog = ReportDialog(self, self._state, run.name_at(run.steps))
        dialog.open()
        dialog.measure(partial(report_on, run))
        return dialog

    def save_to(self, path: Path) -> None:
        if run := self._session.run:
            self._start_saving(partial(saving.write_file, run, run.steps, path))

    def _fill_save_menu(self, menu: QMenu) -> None:
        if run := self._session.run:
            saving.fill_menu(menu, self, run, run.steps, self._start_saving)

    def _start_saving(self, work: Callable[[], str]) -> None:
        Job(self._state.worker).start(work, self._state.show_message, title=_("Saving…"))

    def _train_or_cancel(self) -> None:
        if self._session.training:
            self._session.cancel()
        else:
            self.train_asked.emit()

    def _show_progress(self, progress: Progress) -> None:
        share = f" {progress.done / progress.total:.0%}" if progress.total else ""
        self.status.setText(f"{progress.title}…{share}")
        self.progress.setMaximum(1000 if progress.total or theme.reduced_motion else 0)
        self.progress.setValue(1000 * progress.done // max(1, progress.total))
        self._update()

    def _end(self, run: Run | None) -> None:
        self.status.setText(run.outcome if run else _("Nothing was trained."))
        self._update()
        if run and run.notes:
            self._state.show_message(" ".join(run.notes))
        if run and self._session.kept and run.lengths[0]:

            def kept(saved: OpenVocabulary) -> None:
                if self._session.run is run and not self._session.training:
                    where = _("It is in your library as “{name}”.").format(
                        name=saved.tokenizer.name
                    )
                    self.status.setText(f"{run.outcome} {where}")

            Job(self._state.worker).start(partial(saving.keep_in_library, run, run.steps), kept)

    def _update(self) -> None:
        run, training = self._session.run, self._session.training
        self.go.setText(_("Cancel") if training else _("Train"))
        set_role(self.go, "" if training else "primary")
        self.progress.setVisible(training)
        self.use.setEnabled(run is not None and not training)
        self.save.setEnabled(run is not None and not training)
        self.choose_size.setEnabled(isinstance(run, BpeHistory) and not training)
        self.use_step.setEnabled(self._session.steps > 0)
        if run:
            by_merge = run.unit == "merge"
            self.use_step.setText(
                _("Explore at this merge") if by_merge else _("Explore at this step")
            )
