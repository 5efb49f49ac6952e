"""The left panel: the form, the Train button with its progress, and what to do with the result."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QProgressBar

from explorer.errors import ExplorerError
from explorer.formats.saving import file_types, save_as, saving_notes
from explorer.gui.state import State
from explorer.gui.tabs.train.form import Form
from explorer.gui.tabs.train.session import Session
from explorer.gui.theme import theme
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.worker import Job
from explorer.progress import Progress
from explorer.training.run import Run
from explorer.translation import _
from explorer.vocabularies import library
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
        self.save = button(_("Save vocabulary…"), self._ask_where)
        self.body.addWidget(self.form, 1)
        self.body.addWidget(rule())
        for widget in (self.status, self.progress, self.go, self.use, self.use_step, self.save):
            self.body.addWidget(widget)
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

    def save_to(self, path: Path) -> None:
        """The file's name chooses the format."""

        if run := self._session.run:
            Job(self._state.worker).start(
                lambda: _save(run, path),
                self._state.show_message,
                title=_("Saving {file}").format(file=path.name),
            )

    def _ask_where(self) -> None:
        run = self._session.run
        trainer, base = (run.settings.trainer, run.settings.base) if run else (None, None)
        byte_level = base.vocabulary.byte_level if base else bool(trainer and trainer.byte_level)
        pieces = not byte_level and bool(base or (trainer and trainer.byte_fallback))
        types = file_types(byte_level=byte_level, pieces=pieces)
        dialog = QFileDialog(self, _("Save the vocabulary"), "", ";;".join(types))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile("tokenizer.json")

        def suggest(chosen: str) -> None:
            dialog.setFocus()  # Qt leaves the name alone while its box has the focus
            dialog.selectFile(types[chosen])

        dialog.filterSelected.connect(suggest)
        if dialog.exec():
            self.save_to(Path(dialog.selectedFiles()[0]))
        dialog.deleteLater()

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

            def kept(saved: library.Saved) -> None:
                if self._session.run is run and not self._session.training:
                    where = _("It is in your library as “{name}”.").format(name=saved.name)
                    self.status.setText(f"{run.outcome} {where}")

            Job(self._state.worker).start(lambda: _keep(run), kept)

    def _update(self) -> None:
        run, training = self._session.run, self._session.training
        self.go.setText(_("Cancel") if training else _("Train"))
        set_role(self.go, "" if training else "primary")
        self.progress.setVisible(training)
        self.use.setEnabled(run is not None and not training)
        self.save.setEnabled(run is not None and not training)
        self.use_step.setEnabled(self._session.steps > 0)
        if run:
            by_merge = run.unit == "merge"
            self.use_step.setText(
                _("Explore at this merge") if by_merge else _("Explore at this step")
            )


def _save(run: Run, path: Path) -> str:
    """Returns what to tell the user."""
    tokenizer = result_of(run)
    saved = _("Saved {files}.").format(files=", ".join(map(str, save_as(tokenizer, path))))
    return " ".join([saved, *saving_notes(tokenizer, path)])


def _keep(run: Run) -> library.Saved:
    tokenizer = result_of(run)
    return library.save(tokenizer.name, tokenizer)
