"""A vocabulary's count, above the lanes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.widgets.labels import Label, button, set_role, tooltip

NAME_WIDTH = 120


class Total(QWidget):
    def __init__(self, remove: Callable[[], object]) -> None:
        super().__init__()
        self.count = Label(role="figure")
        self.name, self.detail = Label(), Label(role="caption")
        self.remove = button("✕", remove, "quiet", "Remove from the comparison")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(7)
        grid.setVerticalSpacing(0)
        grid.addWidget(self.count, 0, 0, 2, 1)
        grid.addWidget(self.name, 0, 1)
        grid.addWidget(self.remove, 0, 2, Qt.AlignmentFlag.AlignLeft)
        grid.addWidget(self.detail, 1, 1, 1, 2)
        grid.setColumnStretch(2, 1)
        self.setMinimumWidth(1)  # four long names must not widen the window

    def show_total(
        self, tokenizer: Tokenizer, count: int | None, detail: str, problem: str
    ) -> None:
        """`count` is None until it is exact."""
        name = self.fontMetrics().elidedText(
            tokenizer.name, Qt.TextElideMode.ElideMiddle, NAME_WIDTH
        )
        self.name.setText(name)
        self.count.setText("–" if problem else "…" if count is None else f"{count:,}")
        set_role(self.count, "pending-figure" if count is None else "figure")
        self.detail.setText("cannot encode this text" if problem else detail)
        about = f"{tokenizer.name} · {tokenizer.description} · {len(tokenizer.vocabulary):,} tokens"
        self.setToolTip(tooltip("\n".join(filter(None, (about, *tokenizer.notes, problem)))))
