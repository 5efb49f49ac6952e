"""What a vocabulary of the chosen size does besides saving tokens. What is zero is left out."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from explorer.adaptation import sentences
from explorer.adaptation.report import Report
from explorer.gui.adapt.gains import Gains
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.widgets.labels import Label
from explorer.training.settings import MARKS, SPLITS
from explorer.translation import _

Remark = tuple[str, str]  # a text, and the role of its Label


def side_effects(report: Report) -> Iterator[Remark]:
    if report.needs_marks:
        advice = _("The split still cuts words at their marks. Choose “{split}” under Settings.")
        yield advice.format(split=_(SPLITS[MARKS])), "remark"
    if report.new_tokens.rare:
        yield sentences.rare(report.new_tokens), ""
    if changed := [text for text in report.counted_others if text.changed]:
        yield sentences.other_text(report), ""
    for text in changed:
        line, change = sentences.example(report, text)
        yield f"{text.name}  {text.changed:,} / {text.lines:,}\n{line}\n{change}", "caption"
    for note in report.run.notes:
        yield note, "muted"


class SideEffects(QScrollArea):
    """Follows the size that is chosen in `gains`, once the dragging pauses."""

    def __init__(
        self, state: State, gains: Gains, find: Callable[[Report], Iterator[Remark]] = side_effects
    ) -> None:
        """`find` runs in the worker."""
        super().__init__(widgetResizable=True)
        self.setAccessibleName(_("Side effects"))
        self._gains, self._find = gains, find
        self.job = LazyJob[list[Remark]](state.worker, self)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._measure)
        self.job.changed.connect(self._show)
        gains.changed.connect(self._await_pause)

    def _await_pause(self) -> None:
        self.job.clear()
        self._pause.start()

    def _measure(self) -> None:
        find, report, step = self._find, self._gains.report, self._gains.step
        if report:
            self.job.want((report, step), lambda: list(find(report.at(step))))

    def _show(self) -> None:
        remarks = self.job.result or []
        if self.job.error:
            remarks = [(self.job.error, "remark")]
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
