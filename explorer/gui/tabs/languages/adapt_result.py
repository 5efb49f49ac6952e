"""Before and after adapting: bars for its language, and a table of the others."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt

from explorer.adaptation.adapt import Change
from explorer.analysis.languages.metrics import FLOOR, PREMIUM
from explorer.gui.tabs.languages.bars import Bars
from explorer.gui.theme import theme
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.translation import _, ngettext, number, pgettext

_NOTICEABLE = 0.005


class _Others(TableModel):
    def __init__(self) -> None:
        figures = [
            Column(title, 116, right=True) for title in (_("Tokens before"), _("Tokens after"))
        ]
        premium = Column(_("Premium"), 140, right=True, help=PREMIUM.definition)
        super().__init__(
            [Column(_("Language")), *figures, Column(_("Change"), 96, right=True), premium]
        )
        self.changes: list[Change] = []

    def cell(self, row: int, column: int) -> str:
        change = self.changes[row]
        before, after = change.before, change.after
        return (
            after.label + "".join(f"  ⚠ {flag}" for flag in after.flag_labels()),
            number(before.tokens),
            number(after.tokens),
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
        table = Table(self.others, _("Effect on the other languages"))
        table.setStyleSheet("QTableView::item { padding: 0 5px; }")
        for widget in (
            self.headline,
            self.bars,
            rule(),
            Label(_("The other languages").upper(), "title"),
        ):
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
        title = ngettext(
            "{language}, on {count:,} line kept out of this training",
            "{language}, on {count:,} lines kept out of this training",
            after.lines,
        )
        self.title.setText(title.format(language=after.label, count=after.lines).upper())
        self.headline.setText(_headline(change))
        rows = [replace(before, name=_("Before")), replace(after, name=_("After"))]
        self.bars.show_rows(rows, None, keys=("before", "after"))


def _headline(change: Change) -> str:
    before, after = change.before, change.after
    if abs(change.share) <= _NOTICEABLE:
        message = _("{before} → {after}: about the same tokens")
    elif change.share > 0:
        message = _("{before} → {after}: {share:.0%} more tokens")
    else:
        message = _("{before} → {after}: {share:.0%} fewer tokens")
    old, new = (PREMIUM.text(row) if row.premium else number(row.tokens) for row in (before, after))
    headline = message.format(before=old, after=new, share=abs(change.share))
    if before.floor and after.floor and abs(after.floor / before.floor - 1) > 10 * _NOTICEABLE:
        return _("{headline}, floor {before} → {after}").format(
            headline=headline, before=FLOOR.text(before), after=FLOOR.text(after)
        )
    return headline


def _percent(share: float) -> str:
    if abs(share) < 0.001:
        return f"< {number(0.001, '.1%')}" if share else pgettext("change", "none")
    return number(share, "+.1%").replace("-", "−")
