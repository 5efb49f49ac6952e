"""Adapt: what new tokens gain on a text, what else they change, and keeping the result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from explorer.adaptation import sentences
from explorer.adaptation.report import Report, adapt_to, recommended_split
from explorer.corpus.corpus import Corpus
from explorer.corpus.files import listed
from explorer.display.glossary import meaning
from explorer.display.text import shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.adapt import saving
from explorer.gui.adapt.gains import Gains
from explorer.gui.adapt.side_effects import SideEffects
from explorer.gui.export.token_lists import copy_commands
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import GAP, Card
from explorer.gui.widgets.form_button import FormButton, number_box
from explorer.gui.widgets.keyed import keyed_combo
from explorer.gui.widgets.labels import Label, button, literal, set_role
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import Job
from explorer.training.pipeline import can_extend
from explorer.training.settings import SPLITS
from explorer.translation import _

_RECOMMENDED, _CUSTOM = "recommended", "custom"
_USUAL_TOKENS = 2_000


@dataclass(frozen=True)
class Texts:
    """What a tab offers to learn from: its languages, its groups of rows, or its one corpus."""

    titles: Mapping[str, str]
    """What to call each, by its name."""
    read: Callable[[str, list[str]], Corpus]
    """Runs in the worker, with a name and a list for notes on what is left out."""
    aligned: bool = False


def open_adapt(
    parent: QWidget, state: State, base: Tokenizer, texts: Texts, chosen: str
) -> "AdaptDialog | None":
    if not can_extend(base):
        state.show_error(_("Only byte-level BPE and SentencePiece BPE can be adapted."))
        return None
    dialog = AdaptDialog(parent, state, base, texts, chosen)
    dialog.open()
    return dialog


class AdaptDialog(QDialog):
    """Changed settings withdraw the report at once, so nothing is saved that was not measured."""

    def __init__(
        self, parent: QWidget, state: State, base: Tokenizer, texts: Texts, chosen: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Adapt {name}").format(name=base.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state, self._base, self._texts, self.chosen = state, base, texts, [chosen]
        self._saving = Job(state.worker, self)
        self.sources = menu_button("", self._fill_sources)
        self.balance = QCheckBox(_("Balance the languages"))
        splits = {_RECOMMENDED: _("Recommended"), "": _("Its own")}
        splits |= {key: _(title) for key, title in SPLITS.items()}
        self.split = keyed_combo("", splits | {_CUSTOM: _("Custom pattern")})
        self.pattern = QLineEdit(r" ?[\p{L}\p{M}]+|\s+|.")
        self.tokens = number_box(0, 100_000, _USUAL_TOKENS)
        self.tokens.setSingleStep(500)
        self.more = FormButton(_("Settings"))
        self.more.add(_("New tokens to try"), self.tokens)
        if base.vocabulary.byte_level:
            self.more.add(_("Split"), self.split, _("No token crosses a split."))
            self.more.add(_("Split pattern"), self.pattern, meaning("Split pattern"))
        self.gains = Gains(state, texts.titles, recommends=True)
        self.side_effects = SideEffects(state, self.gains)
        self.status = Label(role="caption", wrap=True)
        self.export = menu_button(_("Export"), self._fill_export_menu)
        self.keep = button(_("Keep and use"), self._keep_and_use, "primary")
        self.keep.setToolTip(_(saving.ABOUT_KEEPING))
        self._lay_out()
        self._pause = QTimer(self, singleShot=True, interval=350)
        self._pause.timeout.connect(self._measure)
        self.more.changed.connect(self._outdate)
        self.balance.toggled.connect(self._outdate)
        self.gains.changed.connect(self._update)
        self.finished.connect(self._stop)
        self._outdate()
        self._measure()

    def _lay_out(self) -> None:
        effects = Card(_("Side effects"))
        top = row_in(
            None, Label(_("Learn from"), "muted"), self.sources, self.balance, self.more, None
        )
        effects.body.addWidget(self.side_effects)
        effects.setFixedHeight(150)
        bottom = row_in(
            None,
            self.status,
            button(_("Close"), self.reject),
            self.export,
            self.keep,
            grows=self.status,
        )
        column = QVBoxLayout(self)
        column.setSpacing(GAP)
        column.addLayout(top)
        column.addWidget(self.gains, 1)
        column.addWidget(effects)
        column.addLayout(bottom)
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter after a typed size must press nothing
        self.resize(820, 620)

    def toggle(self, name: str) -> None:
        """Learns from this text as well, or no longer. The last one stays."""
        others = [each for each in self.chosen if each != name]
        self.chosen = [*others, name] if others == self.chosen else others or self.chosen
        self._outdate()

    def _fill_sources(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for name, title in self._texts.titles.items():
            action = menu.addAction(literal(shortened(title, 40)), partial(self.toggle, name))
            action.setCheckable(True)
            action.setChecked(name in self.chosen)

    def _outdate(self) -> None:
        titles = [self._texts.titles[name] for name in self.chosen]
        self.sources.setText(literal(shortened(listed(titles, 3), 28)))
        self.balance.setVisible(self._texts.aligned and len(titles) > 1)
        self.pattern.setEnabled(self.split.currentData() == _CUSTOM)
        self.gains.job.clear()
        self._pause.start()

    def _measure(self) -> None:
        base, read, names = self._base, self._texts.read, list(self.chosen)
        tokens, balance = self.tokens.value(), self.balance.isChecked() and len(names) > 1
        choice, pattern = self.split.currentData(), self.pattern.text()

        def work() -> Report:
            notes: list[str] = []
            corpora = [read(name, notes) for name in names]
            if choice == _RECOMMENDED:
                split = recommended_split(base, corpora)
            else:
                split = pattern if choice == _CUSTOM else choice or None
            report = adapt_to(base, corpora, tokens, split, balance)
            report.run.notes += notes
            return report

        self._pause.stop()
        key = (names, tokens, balance, choice, pattern)
        self.gains.job.want(key, work, title=self.windowTitle())

    def _update(self) -> None:
        for each in (self.export, self.keep):
            each.setEnabled(self.gains.report is not None)
        self._say(_(sentences.CAUTION))

    def _fill_export_menu(self, menu: QMenu) -> None:
        if report := self.gains.report:
            run, step = report.run, self.gains.step
            saving.fill_menu(
                menu, self, self._state, run, step, partial(self._store, done=self._say)
            )
            new_tokens = menu.addMenu(_("New tokens"))
            ids = range(len(self._base.vocabulary), run.size_at(step))
            for title, command in copy_commands(self._state, report.tokenizer, ids).items():
                new_tokens.addAction(title, command)

    def _keep_and_use(self) -> None:
        def use(kept: OpenVocabulary) -> None:
            saving.use_kept(self._state, kept, _(sentences.CAUTION))
            self.accept()

        if report := self.gains.report:
            self._store(partial(saving.keep_in_library, report.run, self.gains.step), use)

    def _store(self, work: Callable[[], object], done: Callable[..., object]) -> None:
        def end(result: object) -> None:
            self.setEnabled(True)
            done(result)

        def fail(error: ExplorerError) -> None:
            self.setEnabled(True)
            self._say(str(error), "remark")

        self._say(_("Saving…"))
        self.setEnabled(False)
        self._saving.start(work, end, failed=fail)

    def _say(self, text: str, role: str = "caption") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _stop(self) -> None:
        self._pause.stop()
        self.gains.job.clear()
        self._saving.discard()
