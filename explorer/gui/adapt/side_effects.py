"""What a vocabulary of the chosen size does besides saving tokens. What is zero is left out."""

from collections.abc import Callable, Iterator
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from explorer.adaptation import sentences
from explorer.adaptation.report import Report
from explorer.adaptation.trimming import sentences as trim_sentences
from explorer.adaptation.trimming.report import Trimmed
from explorer.display.characters import script_name
from explorer.gui.adapt.size_card import Measured, Result, SizeCard
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.widgets.labels import Label
from explorer.training.run import Run
from explorer.training.settings import MARKS, SPLITS
from explorer.translation import _, join_list, join_sentences

Remark = tuple[str, str]  # a text, and the role of its Label


def cut_at_marks(run: Run) -> str:
    """Empty if the split cuts none of the corpus's scripts so."""
    advice = _(
        "The split cuts words at the combining marks of {scripts}. Choose “{split}” under Settings."
    )
    scripts = join_list(map(script_name, run.cut_scripts))
    return advice.format(scripts=scripts, split=_(SPLITS[MARKS])) if scripts else ""


def side_effects(report: Report) -> Iterator[Remark]:
    if report.run.cut_scripts:
        yield cut_at_marks(report.run), "remark"
    if report.new_tokens.rare:
        yield sentences.rare(report.new_tokens), ""
    if changed := [text for text in report.counted_others if text.changed]:
        yield sentences.other_text(report), ""
    for text in changed:
        line, change = sentences.example(report, text)
        yield f"{text.name}  {text.changed:,} / {text.lines:,}\n{line}\n{change}", "caption"
    for note in report.run.notes:
        yield note, "muted"


def trimming_effects(result: Trimmed) -> Iterator[Remark]:
    for sentences_of, role in (
        (trim_sentences.promises, "strong"),
        (trim_sentences.changes, ""),
        (trim_sentences.unspelled, ""),
        (trim_sentences.other_costs, ""),
    ):
        if text := join_sentences(sentences_of(result)):
            yield text, role
    for note in result.trimming.notes:
        yield note, "muted"


class SideEffects(QScrollArea, Generic[Result]):
    """Follows the size that is chosen in `gains`."""

    def __init__(
        self,
        state: State,
        gains: SizeCard[Measured, Result],
        find: Callable[[Result], Iterator[Remark]],
    ) -> None:
        """`find` runs in the worker."""
        super().__init__(widgetResizable=True)
        self.setAccessibleName(_("Side effects"))
        self._sized, self._find = gains.sized, find
        self.job = LazyJob[list[Remark]](state.worker, self)
        self.job.changed.connect(self._show)
        self._sized.changed.connect(self._measure)

    def _measure(self) -> None:
        find, result = self._find, self._sized.result
        if result:
            self.job.want(result, lambda: list(find(result)))
        else:
            self.job.clear()
            self._show()

    def _show(self) -> None:
        remarks = self.job.result or []
        if error := self._sized.error or self.job.error:
            remarks = [(error, "remark")]
        elif self.job.result == []:
            remarks = [(_("No side effects were found."), "muted")]
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 6, 6, 0)
        column.setSpacing(10)
        for text, role in remarks:
            label = Label(text, role, wrap=True)
            label.setMinimumWidth(1)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            column.addWidget(label)
        column.addStretch()
        self.setWidget(page)
