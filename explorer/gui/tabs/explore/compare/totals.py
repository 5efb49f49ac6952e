"""A vocabulary's count, above the lanes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.analysis.totals.counts import Counts
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.widgets.labels import Label, set_role, tooltip
from explorer.translation import _

NAME_WIDTH = 150


class Total(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.count = Label(role="figure")
        self.name, self.detail = Label(), Label(role="caption")
        self.lost = Label(role="remark")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(7)
        grid.setVerticalSpacing(0)
        grid.addWidget(self.count, 0, 0, 2, 1)
        grid.addWidget(self.name, 0, 1)
        grid.addWidget(self.detail, 1, 1, 1, 2)
        grid.addWidget(self.lost, 2, 0, 1, 3)
        grid.setRowStretch(3, 1)
        grid.setColumnStretch(2, 1)
        self.setMinimumWidth(1)  # four long names must not widen the window

    def _show_losses(self, counts: Counts | None) -> None:
        """Text that is unknown or dropped makes a total look better than it is."""
        unknown, dropped = (counts.unknown, counts.dropped) if counts else (0, 0)
        if unknown and dropped:
            lost = _("⚠ {unknown:,} unknown, {dropped:,} dropped")
        else:
            lost = _("⚠ {unknown:,} unknown") if unknown else _("⚠ {dropped:,} dropped")
        self.lost.setText(lost.format(unknown=unknown, dropped=dropped))
        self.lost.setVisible(bool(unknown or dropped))

    def show_total(
        self, tokenizer: Tokenizer, counts: Counts | None, detail: str, problem: str
    ) -> None:
        """`counts` is None until it is exact."""
        count = counts.tokens if counts else None
        self._show_losses(counts)
        name = self.fontMetrics().elidedText(
            tokenizer.name, Qt.TextElideMode.ElideMiddle, NAME_WIDTH
        )
        self.name.setText(name)
        self.count.setText("–" if problem else "…" if count is None else f"{count:,}")
        set_role(self.count, "pending-figure" if count is None else "figure")
        self.detail.setText(_("cannot encode this text") if problem else detail)
        about = _("{name} · {description} · {count:,} tokens").format(
            name=tokenizer.name, description=tokenizer.description, count=len(tokenizer.vocabulary)
        )
        self.setToolTip(tooltip("\n".join(filter(None, (about, *tokenizer.notes, problem)))))
