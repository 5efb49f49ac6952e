"""The report on a BPE run, in which its size is chosen and the vocabulary saved."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMenu, QProgressBar, QVBoxLayout, QWidget

from explorer.adaptation import sentences
from explorer.adaptation.report import Report
from explorer.errors import ExplorerError
from explorer.gui.adapt import saving
from explorer.gui.adapt.gains import Gains
from explorer.gui.adapt.side_effects import SideEffects
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.widgets.card import GAP, splitter
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import Job
from explorer.progress import Progress
from explorer.training.settings import MARKS, SPLITS
from explorer.translation import _


class ReportDialog(QDialog):
    def __init__(
        self, parent: QWidget, state: State, title: str, titles: Mapping[str, str] | None = None
    ) -> None:
        """`titles` are what to call the corpora, by their names."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state = state
        self._measuring, self._saving = Job(state.worker, self), Job(state.worker, self)
        self.report: Report | None = None
        self.status, self._caution = Label(role="muted", wrap=True), Label("", "caption", wrap=True)
        self.gains, self.side_effects = Gains(titles or {}), SideEffects()
        self._cards = splitter(Qt.Orientation.Horizontal, (self.gains, 3), (self.side_effects, 2))
        self._bar = QProgressBar(textVisible=False)
        self.save = menu_button(_("Save"), self._fill_save_menu)
        self.keep = button(_("Keep and use"), self._keep_and_use)
        self.keep.setToolTip(_("Puts it among your vocabularies, and makes it the current one"))
        bottom, self.column = QHBoxLayout(), QVBoxLayout(self)
        bottom.addWidget(self._caution, 1)
        for each in (button(_("Close"), self.reject), self.save, self.keep):
            each.setAutoDefault(False)
            bottom.addWidget(each)
        self.column.setSpacing(GAP)
        self.column.addWidget(self.status)
        self.column.addWidget(self._bar)
        self.column.addWidget(self._cards, 100)
        self.column.addStretch(1)
        self.column.addLayout(bottom)
        self.resize(980, 620)
        self._resized = QTimer(self, singleShot=True, interval=150)
        self._resized.timeout.connect(self._measure_size)
        self.gains.added.valueChanged.connect(self._await_size)
        self.finished.connect(self._stop)
        self.withdraw("")

    def measure(
        self, work: Callable[[], Report], partial: Callable[[Any], object] | None = None
    ) -> None:
        self.withdraw(_("Reading the corpus"))
        self._bar.show()
        self._measuring.start(
            work, self._take, progress=self._show_progress, partial=partial, failed=self._fail
        )

    def withdraw(self, why: str) -> None:
        """Takes the report away, so that nothing is saved that was not measured."""
        self._resized.stop()
        self._measuring.discard()
        self.report = None
        self._bar.hide()
        self._cards.hide()
        for each in (self.save, self.keep):
            each.setEnabled(False)
        self._say(why)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a typed size must not press the default button, which would start afresh."""
        if self.focusWidget() is not self.gains.added or event.key() == Qt.Key.Key_Escape:
            super().keyPressEvent(event)

    def _show_progress(self, progress: Progress) -> None:
        self._say(f"{progress.title}…")
        self._bar.setMaximum(1000)
        self._bar.setValue(1000 * progress.done // max(1, progress.total))

    def _take(self, report: Report) -> None:
        self.report, run = report, report.run
        self.gains.show_report(report)
        self._show_side_effects(report)
        self._bar.hide()
        self._cards.show()
        for each in (self.save, self.keep):
            each.setEnabled(True)
        self._caution.setText(_(sentences.CAUTION) if run.settings.base else "")
        said = [run.outcome, *run.notes]
        if report.needs_marks:
            advice = _("The split still cuts words at their marks. Choose “{split}”.")
            said.append(advice.format(split=_(SPLITS[MARKS])))
        self._say(" ".join(said), "warning" if report.needs_marks else "muted")

    def _await_size(self) -> None:
        self._measuring.discard()
        self.side_effects.setEnabled(False)
        self._resized.start()

    def _measure_size(self) -> None:
        if self.report:
            work = partial(self.report.at, self.gains.step)
            self._measuring.start(work, self._show_side_effects, failed=self._fail)

    def _show_side_effects(self, report: Report) -> None:
        self.side_effects.show_report(report)
        self.side_effects.setEnabled(True)

    def _fill_save_menu(self, menu: QMenu) -> None:
        if self.report:
            start = partial(self._store, done=self._say)
            saving.fill_menu(menu, self, self.report.run, self.gains.step, start)

    def _keep_and_use(self) -> None:
        def use(kept: OpenVocabulary) -> None:
            self._state.vocabularies.add(kept)
            self._state.vocabularies.promote(kept.tokenizer)
            where = _("It is in your library as “{name}”.").format(name=kept.tokenizer.name)
            self._state.show_message(f"{where} {self._caution.text()}".strip())
            self.accept()

        if self.report:
            self._store(partial(saving.keep_in_library, self.report.run, self.gains.step), use)

    def _store(self, work: Callable[[], object], done: Callable[..., object]) -> None:
        def end(result: object) -> None:
            self.setEnabled(True)
            done(result)

        self._say(_("Saving…"))
        self.setEnabled(False)
        self._saving.start(work, end, failed=self._fail)

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _fail(self, error: ExplorerError) -> None:
        self.setEnabled(True)
        self._bar.hide()
        self._say(str(error), "warning")

    def _stop(self) -> None:
        self.withdraw("")
        self._saving.discard()
