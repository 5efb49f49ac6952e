"""Before and after adapting: bars for its language, and a table of the others."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt

from explorer.adaptation.adapt import Change
from explorer.analysis.languages.metrics import FLOOR, PREMIUM
from explorer.display.text import counted
from explorer.gui.tabs.languages.bars import Bars
from explorer.gui.theme import theme
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel

_NOTICEABLE = 0.005


class _Others(TableModel):
    def __init__(self) -> None:
        figures = [Column(title, 116, right=True) for title in ("Tokens before", "Tokens after")]
        premium = Column("Premium", 140, right=True, help=PREMIUM.definition)
        super().__init__([Column("Language"), *figures, Column("Change", 96, right=True), premium])
        self.changes: list[Change] = []

    def cell(self, row: int, column: int) -> str:
        change = self.changes[row]
        before, after = change.before, change.after
        return (
            after.name + "".join(f"  ⚠ {flag}" for flag in after.flag_labels()),
            f"{before.tokens:,}",
            f"{after.tokens:,}",
            _percent(change.share),
            f"{PREMIUM.text(before)} → {PREMIUM.text(after)}",
        )[column]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and index.column() == 3:
            return theme.colors.warning if self.changes[index.row()].share >= _NOTICEABLE else None
        return super().data(index, role)


class AdaptResult(Card):
    def __init__(self) -> None:
        super().__init__()
        self.headline = Label(role="figure")
        self.bars = Bars()
        self.bars.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bars.setFixedHeight(self.bars.heading + self.bars.footing + 2 * 34)
        self.others = _Others()
        table = Table(self.others, "Effect on the other languages")
        table.setStyleSheet("QTableView::item { padding: 0 5px; }")
        for widget in (self.headline, self.bars, rule(), Label("THE OTHER LANGUAGES", "title")):
            self.body.addWidget(widget)
        self.body.addWidget(table, 1)

    def clear(self) -> None:
        self.title.setText("")
        self.headline.setText("")
        self.bars.show_rows([], None)
        self.others.set_row_count(0)
        self.others.changes = []

    def add(self, change: Change) -> None:
        """The first is the language adapted to. The others are listed by how much they change."""
        if self.bars.rows:
            self.others.changes.append(change)
            self.others.changes.sort(key=lambda each: -abs(each.share))
            self.others.set_row_count(len(self.others.changes))
            return
        before, after = change.before, change.after
        lines = counted(after.lines, "line")
        self.title.setText(f"{after.name}, on {lines} kept out of this training".upper())
        saving = f"{abs(change.share):.0%} {'more' if change.share > 0 else 'fewer'} tokens"
        saving = "about the same tokens" if abs(change.share) <= _NOTICEABLE else saving
        if before.floor and after.floor and abs(after.floor / before.floor - 1) > 10 * _NOTICEABLE:
            saving += f", floor {FLOOR.text(before)} → {FLOOR.text(after)}"
        figures = [PREMIUM.text(r) if r.premium else f"{r.tokens:,}" for r in (before, after)]
        self.headline.setText(f"{' → '.join(figures)}: {saving}")
        rows = [replace(before, name="Before"), replace(after, name="After")]
        self.bars.show_rows(rows, None, keys=("before", "after"))


def _percent(share: float) -> str:
    if abs(share) < 0.001:
        return "< 0.1%" if share else "none"
    return f"{share:+.1%}".replace("-", "−")
