"""The dialog in which a vocabulary is adapted, and the result saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QProgressBar,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from explorer.adaptation.adapt import CAUTION, Adaptation, Change, adapt
from explorer.analysis.languages.diagnosis import pattern_is_the_cause
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.saving import save_as
from explorer.gui.tabs.languages.adapt_result import AdaptResult
from explorer.gui.tabs.languages.session import Session
from explorer.gui.widgets import dialogs
from explorer.gui.widgets.card import GAP
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.worker import Job, publish
from explorer.training.settings import SPLITS
from explorer.vocabularies import library

_OWN = "own"


class AdaptDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, split: str | None, merges: int) -> None:
        super().__init__(parent)
        row, base, text = session.chosen, session.focus, session.text
        assert row and base and text
        self.setWindowTitle(f"Adapt {base.name} to {row.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state, self._session = session.state, session
        self._trying = Job(session.state.worker, self)
        self._saving = Job(session.state.worker, self)
        self._try = partial(adapt, base, text, row.language)
        self.adaptation: Adaptation | None = None
        self.split = QComboBox()
        self.split.setAccessibleName("Split pattern")
        choices = {"": "Its own pattern", **SPLITS, _OWN: "A regular expression…"}
        for key, title in choices.items():
            self.split.addItem("No split" if key == "none" else title, key)
        self.split.setCurrentIndex(list(choices).index(split or ""))
        self.expression = QLineEdit(placeholderText=r" ?[\p{L}\p{M}]+|\s+|.")
        self.expression.hide()
        self.expression.setAccessibleName("Regular expression")
        self.merges = QSpinBox(maximum=100_000, singleStep=500, value=merges)
        self.merges.setGroupSeparatorShown(True)
        self.merges.setAccessibleName("New merges")
        self.go = button("Try", self.run, "primary")
        self.result_card = AdaptResult()
        self.status = Label(role="muted", wrap=True)
        self._bar = QProgressBar(textVisible=False, maximum=len(text.languages))
        self.save = button("Save as…", self._ask_path)
        self.keep = button("Keep and use", self.keep_and_use)
        self.keep.setToolTip("Puts it among your vocabularies, and makes it the current one")
        self._lay_out(row.name)
        for edited in (self.split.currentIndexChanged, self.merges.valueChanged):
            edited.connect(self._outdate)
        self.expression.textChanged.connect(self._outdate)
        self.finished.connect(self._stop)

    def _lay_out(self, name: str) -> None:
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for part in (Label("Split by"), self.split, Label("and learn"), self.merges):
            top.addWidget(part)
        top.addWidget(Label(f"more merges for {name}"), 1)
        top.addWidget(self.go)
        self.go.setMinimumWidth(90)
        self.merges.setMinimumWidth(100)
        bottom.addWidget(Label(CAUTION, "caption", wrap=True), 1)
        for each in (button("Close", self.reject), self.save, self.keep):
            bottom.addWidget(each)
        self.go.setDefault(True)
        column.setSpacing(GAP)
        column.addLayout(top)
        column.addWidget(self.expression)
        column.addWidget(self.status)
        column.addWidget(self.result_card, 1)
        column.addWidget(self._bar)
        column.addLayout(bottom)
        self.resize(820, 620)

    def run(self) -> None:
        split, merges = self.split.currentData(), self.merges.value()
        split = self.expression.text() if split == _OWN else split or None
        attempt, reference = self._try, self._session.reference

        def work() -> None:
            adaptation = attempt(merges, split)
            publish(adaptation)
            for change in adaptation.changes(reference):
                publish(change)

        self._take(None)
        self.result_card.clear()
        self._say("Learning…" if merges else "Measuring…")
        self._bar.setValue(0)
        self._bar.show()
        self._trying.start(work, self._end, partial=self._arrive, failed=self._fail)

    def keep_and_use(self) -> None:
        if not (adaptation := self.adaptation):
            return

        def keep() -> tuple[Tokenizer, Path]:
            adaptation.remember()
            saved = library.save(adaptation.tokenizer.name, adaptation.tokenizer)
            return replace(adaptation.tokenizer, name=saved.name), saved.path

        def use(kept: tuple[Tokenizer, Path]) -> None:
            self._session.use_adapted(*kept)
            self._state.show_message(f"Kept as “{kept[0].name}”. {CAUTION}")
            self.accept()

        self._store(keep, use)

    def save_to(self, path: Path) -> None:
        if not (adaptation := self.adaptation):
            return

        def save() -> list[Path]:
            adaptation.remember()
            return save_as(adaptation.tokenizer, path)

        self._store(save, lambda _: self._saved(path))

    def _store(self, work: Callable[[], object], done: Callable[..., object]) -> None:
        self._say("Saving…")
        self.setEnabled(False)
        self._saving.start(work, done, failed=self._fail)

    def _saved(self, path: Path) -> None:
        self.setEnabled(True)
        self._say(f"Saved {path}")

    def _ask_path(self) -> None:
        dialogs.ask_where_to_save(self, "tokenizer.json", self.save_to)

    def _arrive(self, result: Adaptation | Change) -> None:
        if isinstance(result, Adaptation):
            self._take(result)
            self._say(result.summary)
        else:
            if not self._bar.value() and pattern_is_the_cause(result.after):
                self._say(f"{self.status.text()} The pattern still cuts words: try o200k's.")
            self.result_card.add(result)
            self._bar.setValue(self._bar.value() + 1)

    def _take(self, adaptation: Adaptation | None) -> None:
        self.adaptation = adaptation
        for each in (self.save, self.keep):
            each.setEnabled(adaptation is not None)

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _end(self, _: None) -> None:
        self._bar.hide()

    def _fail(self, error: ExplorerError) -> None:
        self.setEnabled(True)
        self._bar.hide()
        self._say(str(error), "warning")

    def _outdate(self) -> None:
        """What is shown, and what would be saved, must be what the controls describe."""
        self.expression.setVisible(self.split.currentData() == _OWN)
        self._trying.discard()
        self._take(None)
        self._bar.hide()
        self.result_card.clear()
        self.result_card.headline.setText("Not tried yet")
        self._say("Press Try to measure these settings.")

    def _stop(self) -> None:
        self._trying.discard()
        self._saving.discard()
