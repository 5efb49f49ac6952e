"""Adapt: what adding or trimming tokens gains on a text, what else changes, and keeping it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from explorer.adaptation import sentences
from explorer.adaptation.report import Report, adapt_to, recommended_split
from explorer.adaptation.trimming import sentences as trim_sentences
from explorer.adaptation.trimming.report import Trimming, trim_to
from explorer.adaptation.trimming.trimmed import can_trim
from explorer.corpus.corpus import Corpus
from explorer.display.text import shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.adapt import saving
from explorer.gui.adapt.extension_settings import ExtensionSettings
from explorer.gui.adapt.gains import Gains, TrimGains
from explorer.gui.adapt.review import ReviewDialog
from explorer.gui.adapt.side_effects import SideEffects, side_effects, trimming_effects
from explorer.gui.export.token_lists import copy_commands
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import GAP, Card
from explorer.gui.widgets.keyed import KeyedTabBar
from explorer.gui.widgets.labels import Label, button, literal, set_role
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import Job
from explorer.training.pipeline import can_extend
from explorer.translation import N_, _, listed

_EXTEND, _TRIM = "extend", "trim"
NOT_ADAPTABLE = N_("Only BPE, WordPiece, and Unigram from a tokenizer.json can be adapted.")


@dataclass(frozen=True)
class Texts:
    """What a tab offers to learn from: its languages, its groups of rows, or its one corpus."""

    titles: Mapping[str, str]
    """What to call each, by its name."""
    read: Callable[[str, list[str]], Corpus]
    """Runs in the worker, with a name and a list for notes on what is left out."""
    aligned: bool = False


def open_adapt(
    parent: QWidget, state: State, base: Tokenizer, texts: Texts, chosen: str, trim: bool = False
) -> "AdaptDialog | None":
    """A vocabulary that cannot be extended is offered for trimming."""
    if not (can_extend(base) or can_trim(base)):
        state.show_error(_(NOT_ADAPTABLE))
        return None
    direction = _TRIM if trim or not can_extend(base) else _EXTEND
    dialog = AdaptDialog(parent, state, base, texts, chosen, direction)
    dialog.open()
    return dialog


class AdaptDialog(QDialog):
    """Changed settings withdraw the report at once, so nothing is saved that was not measured."""

    def __init__(
        self,
        parent: QWidget,
        state: State,
        base: Tokenizer,
        texts: Texts,
        chosen: str,
        direction: str,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Adapt {name}").format(name=base.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state, self._base, self._texts, self.chosen = state, base, texts, [chosen]
        self._saving = Job(state.worker, self)
        self._struck: tuple[bytes, ...] = ()
        directions = {_EXTEND: _("Add tokens"), _TRIM: _("Trim")}
        self.direction = KeyedTabBar(_("Direction"), directions)
        self.direction.turn_to(direction)
        self.direction.setTabVisible(0, can_extend(base))
        self._sources_title, self.sources = Label(role="muted"), menu_button("", self._fill_sources)
        self.balance = QCheckBox(_("Balance the languages"))
        self.more = ExtensionSettings(base)
        self.review = button(_("Review the new tokens…"), self.open_review, "link")
        self.gains = Gains(state, texts.titles, recommends=True)
        self.side_effects = SideEffects(state, self.gains, side_effects)
        self.trim_gains = TrimGains(state, texts.titles)
        self.trim_effects = SideEffects(state, self.trim_gains, trimming_effects)
        self.status = Label(role="caption", wrap=True)
        self.export = menu_button(_("Export"), self._fill_export_menu)
        self.keep = button(_("Keep and use"), self._keep_and_use, "primary")
        self.keep.setToolTip(_(saving.ABOUT_KEEPING))
        self._lay_out()
        self._pause = QTimer(self, singleShot=True, interval=350)
        self._pause.timeout.connect(self._measure)
        self.more.changed.connect(self._outdate)
        self.balance.toggled.connect(self._outdate)
        self.direction.turned.connect(self._turn)
        self.gains.changed.connect(self._update)
        self.trim_gains.changed.connect(self._update)
        self.finished.connect(self._stop)
        self._turn()

    def _lay_out(self) -> None:
        self.direction.setObjectName("panels")
        self.direction.setUsesScrollButtons(False)
        sources = (self._sources_title, self.sources, self.balance, self.more)
        top = row_in(None, self.direction, None, *sources)
        effects = Card(_("Side effects"))
        effects.header.addWidget(self.review)
        effects.body.addWidget(self.side_effects)
        effects.body.addWidget(self.trim_effects)
        effects.setFixedHeight(170)
        close = button(_("Close"), self.reject)
        bottom = row_in(None, self.status, close, self.export, self.keep, grows=self.status)
        column = QVBoxLayout(self)
        column.setSpacing(GAP)
        column.addLayout(top)
        column.addWidget(self.gains, 1)
        column.addWidget(self.trim_gains, 1)
        column.addWidget(effects)
        column.addLayout(bottom)
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter after a typed size must press nothing
        self.resize(820, 640)

    @property
    def _trims(self) -> bool:
        return self.direction.key == _TRIM

    def open_review(self) -> ReviewDialog | None:
        if (report := self.gains.sized.result) is None:
            return None
        review = ReviewDialog(self, report)
        review.accepted.connect(lambda: self._strike(review.struck))
        review.open()
        return review

    def _strike(self, tokens: tuple[bytes, ...]) -> None:
        if tokens != self._struck:
            self._struck, self.gains.next_size = tokens, self.gains.vocab_size
            self._outdate()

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

    def _turn(self) -> None:
        """A report is kept while the other direction is on show."""
        for widget in (self.gains, self.side_effects, self.more, self.review):
            widget.setVisible(not self._trims)
        self.trim_gains.setVisible(self._trims)
        self.trim_effects.setVisible(self._trims)
        self._sources_title.setText(_("Trim to") if self._trims else _("Learn from"))
        self._show_sources()
        self._measure()
        self._update()

    def _show_sources(self) -> None:
        titles = [self._texts.titles[name] for name in self.chosen]
        self.sources.setText(literal(shortened(listed(titles, 3), 28)))
        self.balance.setVisible(self._texts.aligned and len(titles) > 1 and not self._trims)

    def _outdate(self) -> None:
        self._show_sources()
        self.gains.job.clear()
        self.trim_gains.job.clear()
        self._pause.start()

    def _measure(self) -> None:
        base, read, names = self._base, self._texts.read, list(self.chosen)
        balance = self.balance.isChecked() and len(names) > 1
        choice, struck = self.more.choice(), self._struck

        def extend() -> Report:
            notes: list[str] = []
            corpora = [read(name, notes) for name in names]
            report = adapt_to(
                base,
                corpora,
                choice.tokens,
                recommended_split(base, corpora) if choice.recommended else choice.split,
                balance=balance,
                own_script=choice.own_script,
                exclude=struck,
            )
            report.run.notes += notes
            return report

        def trim() -> Trimming:
            notes: list[str] = []
            trimming = trim_to(base, [read(name, notes) for name in names])
            trimming.notes.extend(notes)
            return trimming

        self._pause.stop()
        if self._trims:
            self.trim_gains.job.want(names, trim, title=self.windowTitle())
        else:
            self.gains.job.want((names, balance, choice, struck), extend, title=self.windowTitle())

    @property
    def _result(self) -> saving.ToSave | None:
        if self._trims:
            trimmed = self.trim_gains.sized.result
            return saving.ToSave.of_trimmed(trimmed) if trimmed else None
        report = self.gains.report
        return saving.ToSave.of_size(report.run, self.gains.vocab_size) if report else None

    @property
    def _caution(self) -> str:
        return _(trim_sentences.CAUTION if self._trims else sentences.CAUTION)

    def _update(self) -> None:
        measured = self._result is not None
        self.export.setEnabled(measured)
        self.keep.setEnabled(measured)
        self.review.setEnabled(self.gains.sized.result is not None)
        self._say(self._caution)

    def _fill_export_menu(self, menu: QMenu) -> None:
        if result := self._result:
            saving.fill_menu(menu, self, self._state, result, partial(self._store, done=self._say))
        if not self._trims and (report := self.gains.sized.result):
            new_tokens, uses = menu.addMenu(_("New tokens")), report.new_tokens.uses
            more = {"Uses": list(uses.values())}
            for entry in copy_commands(self._state, report.tokenizer, list(uses), more).items():
                new_tokens.addAction(*entry)

    def _keep_and_use(self) -> None:
        def use(kept: OpenVocabulary) -> None:
            saving.use_kept(self._state, kept, self._caution)
            self.accept()

        if result := self._result:
            self._store(partial(saving.keep_in_library, result), use)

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
        self.trim_gains.job.clear()
        self._saving.discard()
