"""A token's nearest tokens in the model, and the line that offers the table that they come from."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from explorer.display.labels import step_label
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, OneLine, button, literal, tooltip
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.embeddings.table import Neighbour
    from explorer.engine.tokenizer import Tokenizer

_COUNT, _COLUMNS = 6, 2
_PATIENCE = 200  # milliseconds for which the last token's stay, so that typing does not flicker
_CHIP_PADDING = 26


class TableOffer(QWidget):
    """Offers a Hub model's table, or says why the weights at hand were refused."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._embeddings = state.embeddings
        about = _("It shows each token's nearest tokens, and those that the model never learned.")
        self.link = button(_("Get the embedding table…"), self._offer, "link")
        self.link.setToolTip(tooltip(about))
        self.problem = OneLine(role="caption")
        column_in(self, row_in(None, self.link, None), self.problem)
        state.embeddings.changed.connect(self._show)
        self._show()

    def _offer(self) -> None:
        self._embeddings.offer(self)

    def _show(self) -> None:
        embeddings = self._embeddings
        self.link.setVisible(embeddings.downloadable)
        self.link.setEnabled(not embeddings.busy)
        self.problem.setVisible(bool(embeddings.problem))
        refusal = _("The weights cannot be used. {problem}")
        self.problem.set_text(refusal.format(problem=embeddings.problem))


class Nearest(QWidget):
    """Empty without a table. A click shows that token in the Vocabulary tab."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._token: tuple[Tokenizer, int] | None = None
        self._listed: list[tuple[Neighbour, str]] = []  # each with its label
        self._job: LazyJob[list[Neighbour]] = LazyJob(state.worker, self)
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE)
        self.title = Label(_("Nearest in the model").upper(), "title")
        self.problem = Label(role="caption", wrap=True)
        self.problem.setMinimumWidth(1)
        self.chips = [button("", partial(self._go, place), "chip") for place in range(_COUNT)]
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, chip in enumerate(self.chips):
            chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(chip, *divmod(place, _COLUMNS))
        column_in(self, self.title, self.problem, grid).setSpacing(6)
        self._slow.timeout.connect(self._take)
        self._job.changed.connect(self._wait)
        state.embeddings.changed.connect(self._ask)
        self._take()

    def show_token(self, token: tuple[Tokenizer, int] | None) -> None:
        """A vocabulary and an id."""
        self._token = token
        self._ask()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_chips()

    def _ask(self) -> None:
        if self._token and (table := self._state.embeddings.of(self._token[0])):
            token_id = self._token[1]
            self._job.want((table, token_id), partial(table.nearest, token_id, _COUNT))
        else:
            self._job.clear()

    def _wait(self) -> None:
        if self._job.running and self._listed:
            self._slow.start()
        else:
            self._take()

    def _take(self) -> None:
        self._slow.stop()
        job, token = self._job, self._token
        found = job.result or []
        self._listed = [(each, step_label(token[0], each.id)) for each in found] if token else []
        self.problem.setText(job.error)
        self.problem.setVisible(bool(job.error))
        self.title.setVisible(bool(found or job.error) or not job.settled)
        for place, chip in enumerate(self.chips):
            chip.setVisible(place < len(found) or not job.settled)
            chip.setText("…")
            chip.setToolTip("")
        self._label_chips()

    def _label_chips(self) -> None:
        room = self.width() // _COLUMNS - _CHIP_PADDING
        about = _("{token}\nId {id}, cosine similarity {similarity:.2f}")
        for chip, (each, label) in zip(self.chips, self._listed, strict=False):
            fitted = chip.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, room)
            chip.setText("\u200e" + literal(fitted))  # which keeps a leading ␣ at the left
            chip.setToolTip(tooltip(about.format(token=label, **each._asdict())))

    def _go(self, place: int) -> None:
        if place < len(self._listed):
            self._state.show_token(self._listed[place][0].id)
