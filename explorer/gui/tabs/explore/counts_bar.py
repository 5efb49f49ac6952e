"""The totals under the editor."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer.analysis.totals.counts import Counts, count
from explorer.gui.state import State
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.session import Focus, Session
from explorer.gui.widgets.labels import Label, set_role, tooltip
from explorer.gui.worker import Job
from explorer.translation import _, number

PENDING = "…"


class Figure(QWidget):
    def __init__(self, caption: str, meaning: str, warns: bool = False) -> None:
        super().__init__()
        self._warns = warns
        self.value = Label(PENDING, "figure")
        self.value.setAccessibleDescription(caption)
        self.setToolTip(tooltip(meaning))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.value)
        self.caption = Label(caption, "caption")
        column.addWidget(self.caption)

    def set(self, value: int) -> None:
        self.value.setText(number(value))
        set_role(self.value, "warning-figure" if self._warns and value else "figure")


class CountsBar(QWidget):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = Job(state.worker, self)
        self._counted: Tokens | None = None
        self.tokens = Figure(_("tokens"), _("What the model reads, and what is paid for."))
        self.tokens.value.setObjectName("tokenCount")
        self.characters = Figure(_("characters"), _("Unicode code points."))
        self.bytes = Figure(_("bytes"), _("The length of the text in UTF-8."))
        self.density = Figure(
            _("bytes per token"), _("The higher, the better the vocabulary fits.")
        )
        self.cut = Figure(
            _("characters cut apart"),
            _("Characters that take more than one token. A dashed line marks them."),
            warns=True,
        )
        self.unknown = Figure(
            _("unknown"),
            _("Tokens for text that the vocabulary cannot spell. A dotted frame marks them."),
            warns=True,
        )
        self.dropped = Figure(
            _("dropped"),
            _(
                "Characters that are in no token, not counting spaces and line ends. "
                "Hatching marks them."
            ),
            warns=True,
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 0, 0)
        for figure in (self.tokens, self.characters, self.bytes, self.density, self.cut):
            row.addWidget(figure, 3)
        for figure in (self.unknown, self.dropped):
            row.addWidget(figure, 2)
            figure.hide()
        # Blanking the other totals at every key would make them flicker.
        self._patience = QTimer(self, singleShot=True, interval=300)
        self._patience.timeout.connect(self._blank_if_waiting)
        session.changed.connect(self._show_total)
        session.focused.connect(self._count)

    def _show_total(self) -> None:
        if self._session.exact and self._session.tokens is not None:
            self.tokens.set(len(self._session.tokens))
        else:
            self.tokens.value.setText(PENDING)
            self._patience.start()

    def _blank_if_waiting(self) -> None:
        if not self._session.exact:
            self._blank()

    def _blank(self) -> None:
        self._job.discard()
        self._counted = None
        for figure in self.findChildren(Figure):
            figure.value.setText(PENDING)

    def _count(self, focus: Focus) -> None:
        tokens = focus.tokens
        if tokens is None:
            self._blank()
        elif tokens is not self._counted and self._session.exact:
            self._counted = tokens
            self._job.start(lambda: count(tokens.document), self._show)

    def _show(self, counts: Counts) -> None:
        self.characters.set(counts.characters)
        self.bytes.set(counts.bytes)
        density = (
            number(counts.bytes / counts.tokens, ".2f") if counts.tokens and counts.bytes else "–"
        )
        self.density.value.setText(density)
        self.cut.set(counts.cut)
        for figure, value in ((self.unknown, counts.unknown), (self.dropped, counts.dropped)):
            figure.set(value)
            figure.setVisible(value > 0)
