"""Adapt: the report, under the controls that choose the text, the split and the size to try."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QMenu, QSpinBox, QWidget

from explorer.adaptation.report import Report, adapt_to, recommended_split
from explorer.corpus.corpus import Corpus
from explorer.corpus.files import listed
from explorer.display.text import shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.adapt.report_dialog import ReportDialog
from explorer.gui.state import State
from explorer.gui.widgets.keyed import choose, keyed_combo
from explorer.gui.widgets.labels import Label, button, literal
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.worker import publish
from explorer.training.pipeline import can_extend
from explorer.training.settings import SPLITS
from explorer.translation import _

_CUSTOM = "custom"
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
    dialog.run(recommend=True)
    return dialog


class AdaptDialog(ReportDialog):
    def __init__(
        self, parent: QWidget, state: State, base: Tokenizer, texts: Texts, chosen: str
    ) -> None:
        super().__init__(parent, state, _("Adapt {name}").format(name=base.name), texts.titles)
        self._base, self._texts, self.chosen = base, texts, [chosen]
        self.sources = menu_button("", self._fill_sources)
        self.balance = QCheckBox(_("Balance"))
        splits = {key: _(title) for key, title in SPLITS.items()}
        own, custom = {"": _("Its own")}, {_CUSTOM: _("Custom pattern")}
        self.split = keyed_combo(_("Split"), own | splits | custom)
        self.pattern = QLineEdit(r" ?[\p{L}\p{M}]+|\s+|.")
        self.pattern.setAccessibleName(_("Split pattern"))
        self.tokens = QSpinBox(maximum=100_000, singleStep=500, value=_USUAL_TOKENS)
        self.tokens.setGroupSeparatorShown(True)
        self.tokens.setAccessibleName(_("New tokens to try"))
        self.go = button(_("Try"), self.run, "primary")
        self._lay_out()
        for changed in (
            self.balance.toggled,
            self.split.currentIndexChanged,
            self.pattern.textChanged,
            self.tokens.valueChanged,
        ):
            changed.connect(self._outdate)
        self._show_controls()

    def _lay_out(self) -> None:
        row, split = QHBoxLayout(), Label(_("Split"))
        self.column.insertLayout(0, row)
        self.column.insertWidget(1, self.pattern)
        for left in (Label(_("Learn from")), self.sources, self.balance):
            row.addWidget(left)
        row.addStretch()
        for right in (split, self.split, Label(_("New tokens to try")), self.tokens, self.go):
            row.addWidget(right)
        for each in (split, self.split):
            each.setVisible(self._base.vocabulary.byte_level)
        self.sources.setAutoDefault(False)
        self.tokens.setMinimumWidth(100)
        self.go.setMinimumWidth(90)
        self.go.setDefault(True)
        self.go.setFocus()

    def run(self, recommend: bool = False) -> None:
        """With `recommend`, the split is the one that the diagnosis asks for."""
        base, read, names = self._base, self._texts.read, list(self.chosen)
        tokens, balance = self.tokens.value(), self.balance.isChecked() and len(names) > 1
        given = self.split.currentData()
        given = self.pattern.text() if given == _CUSTOM else given or None

        def work() -> Report:
            notes: list[str] = []
            corpora: Sequence[Corpus] = [read(name, notes) for name in names]
            split = recommended_split(base, corpora) if recommend else given
            if split != given:
                publish(split)
            report = adapt_to(base, corpora, tokens, split, balance)
            report.run.notes += notes
            return report

        self.measure(work, self._show_split)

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

    def _show_split(self, split: str) -> None:
        self.split.blockSignals(True)
        choose(self.split, split)
        self.split.blockSignals(False)

    def _show_controls(self) -> None:
        titles = [self._texts.titles[name] for name in self.chosen]
        self.sources.setText(literal(shortened(listed(titles, 3), 28)))
        self.balance.setVisible(self._texts.aligned and len(titles) > 1)
        self.pattern.setVisible(self.split.currentData() == _CUSTOM)

    def _outdate(self) -> None:
        self._show_controls()
        self.withdraw(_("Press Try to measure these settings."))
