"""The table of groups: each vocabulary's total, and the figures of the one in focus."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from explorer.analysis.stats.headlines import percent
from explorer.analysis.stats.results import Figures, Group, Stats
from explorer.analysis.stats.sentences import group_label
from explorer.display.text import one_line
from explorer.gui.tabs.data.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.translation import _

_GREEN = 3  # among the token colours
_FIRST_TOTAL = 2  # after the name and the rows
_PADDING, _WIDEST_HEADING, _NARROWEST_NAME = 18, 76, 84


class _Figure(NamedTuple):
    title: str
    help: str
    value: Callable[[Figures], str]


def _figures(stats: Stats, session: Session) -> list[_Figure]:
    """Those that are zero under every vocabulary are left out."""

    def beyond(part: int) -> Callable[[Figures], str]:
        return lambda each: f"{stats.estimate(each.beyond(session.limit)[part]):,}"

    always = [
        _Figure(
            _("Median"), _("The tokens of the middle row."), lambda f: f"{f.distribution.median:,}"
        ),
        _Figure(
            _("p99"),
            _("99% of the rows have at most this many tokens."),
            lambda f: f"{f.distribution.p99:,}",
        ),
        _Figure(_("Rows\nover"), _("The rows over the limit."), beyond(0)),
        _Figure(_("Tokens\nover"), _("The tokens that cutting at the limit removes."), beyond(1)),
    ]
    rare = {
        "trained": _Figure(
            _("Trained"),
            _("The share of the tokens that is trained on."),
            lambda f: percent(f.trained.tokens, f.tokens) if f.trained else "",
        ),
        "template": _Figure(
            _("Template"),
            _("The share of the tokens that the chat template adds."),
            lambda f: percent(f.template, f.tokens),
        ),
        "unknown": _Figure(
            _("Unknown"), _("Unknown tokens."), lambda f: f"{stats.estimate(f.unknown):,}"
        ),
        "failed": _Figure(
            _("Failed"),
            _("The rows that could not be encoded."),
            lambda f: f"{stats.estimate(f.failed):,}",
        ),
    }
    if not any(each.trained and each.trained.tokens for each in stats.all.figures):
        del rare["trained"]
    return always + [rare[key] for key in rare if any(getattr(f, key) for f in stats.all.figures)]


class _Groups(TableModel):
    def __init__(self, session: Session) -> None:
        super().__init__([])
        self._session = session
        self.stats: Stats | None = None
        self.groups: list[Group] = []
        self._figures: list[_Figure] = []

    def refresh(self) -> None:
        stats = self._session.stats
        figures, columns = _figures(stats, self._session) if stats else [], []
        if stats:
            columns = [Column(_("Group")), Column(_("Rows"), right=True)]
            about = _(
                "All tokens with {name}. ✓ marks the cheapest, and ⚠ a count that lacks text."
            )
            for name in (each.name for each in stats.tokenizers):
                title = QFontMetrics(ui_font(12, bold=True)).elidedText(
                    name, Qt.TextElideMode.ElideMiddle, _WIDEST_HEADING * 4 // len(stats.tokenizers)
                )
                columns.append(
                    Column(
                        _("{name}\ntokens").format(name=title),
                        right=True,
                        help=about.format(name=name),
                    )
                )
            columns += [Column(each.title, right=True, help=each.help) for each in figures]
        if columns != self.columns:
            self.set_row_count(0)
            self.beginResetModel()
            self.columns = columns
            self.endResetModel()
        groups = list(stats.groups.values()) if stats else []
        self.set_row_count(min(len(groups), self.rowCount()))
        self.stats, self.groups, self._figures = stats, groups, figures
        self.set_row_count(len(groups))

    def vocabulary(self, column: int) -> int | None:
        """The one whose totals the column holds."""
        number = column - _FIRST_TOTAL
        return number if self.stats and 0 <= number < len(self.stats.tokenizers) else None

    def is_cheapest(self, row: int, column: int) -> bool:
        """Vocabularies that tie are all the cheapest."""
        group, number = self.groups[row], self.vocabulary(column)
        if number is None or len(group.figures) < 2:
            return False
        this, best = group.figures[number], group.figures[group.cheapest.vocabulary]
        return not this.flattered and this.tokens == best.tokens

    def cell(self, row: int, column: int) -> str:
        stats, group = self.stats, self.groups[row]
        assert stats
        if column == 0:
            return one_line(group_label(stats, group.name)[:200])
        if column == 1:
            return f"{stats.estimate(group.rows):,}"
        if (number := self.vocabulary(column)) is None:
            figure = self._figures[column - _FIRST_TOTAL - len(stats.tokenizers)]
            return figure.value(group.figures[self._session.focus])
        figures = group.figures[number]
        if not figures.distribution.rows:
            return "⚠ –"
        total = f"{stats.estimate(figures.tokens):,}"
        if stats.population:
            total = f"≈{total}"
        if figures.flattered:
            return f"⚠ {total}"
        return f"✓ {total}" if self.is_cheapest(row, column) else total

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        title = super().headerData(section, orientation, role)
        is_focus = self.vocabulary(section) == self._session.focus
        if title and role == Role.DisplayRole and is_focus and self.vocabulary(_FIRST_TOTAL + 1):
            return title.replace("\n", "\n● ")
        return title

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        number = self.vocabulary(index.column())
        if role == Role.ToolTipRole and self.stats and number is not None:
            margin = self.stats.margin(self.groups[index.row()].figures[number])
            return tooltip(f"{index.data()} ± {margin:,}" if margin else index.data())
        return super().data(index, role)


class _Cells(QStyledItemDelegate):
    def __init__(self, table: "GroupTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, colors, rect = self._table, theme.colors, QRectF(option.rect)
        row, column, text = index.row(), index.column(), index.data()
        is_chosen = row == table.currentIndex().row()
        painter.save()
        painter.fillRect(rect, colors.accent_soft if is_chosen else colors.card)
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), colors.border)
        if is_chosen and column == 0 and table.hasFocus():
            painter.fillRect(QRectF(rect.left(), rect.top(), 3, rect.height()), colors.accent)
        if table.groups.is_cheapest(row, column):
            paint_tile(painter, rect.adjusted(3, 3, -2, -4), fill=colors.token(_GREEN))
        painter.setFont(ui_font(13, bold=row == 0))
        color = colors.warning if column and text.startswith("⚠") else colors.text
        paint_text(
            painter,
            rect.adjusted(8, 0, -8, -1),
            text,
            color,
            table.groups.columns[column].alignment,
        )
        painter.restore()


class GroupTable(Table):
    """Its current cell chooses the group and, among the totals, the vocabulary."""

    def __init__(self, session: Session) -> None:
        groups = _Groups(session)
        super().__init__(groups, _("Figures by group"))
        self.groups, self._session = groups, session
        self._is_refreshing = False
        self.setItemDelegate(_Cells(self))
        self.setHorizontalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(28)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().currentChanged.connect(self._choose)
        session.changed.connect(self._refresh)
        session.limit_changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _refresh(self) -> None:
        self._is_refreshing = True
        self.groups.refresh()
        if group := self._session.group:
            row = [each.name for each in self.groups.groups].index(group.name)
            column = max(0, self.currentIndex().column())
            if self.groups.vocabulary(column) is not None:
                column = _FIRST_TOTAL + self._session.focus
            self.setCurrentIndex(self.groups.index(row, column))
        self._fit_columns()
        self.horizontalHeader().viewport().update()
        self._is_refreshing = False

    def _fit_columns(self) -> None:
        """The first row has the largest sums. Room that is left is shared."""
        if not (model := self.groups).rowCount():
            return
        heading = QFontMetrics(ui_font(12, bold=True)).horizontalAdvance
        cell = QFontMetrics(ui_font(13, bold=True)).horizontalAdvance
        rows, widths = range(min(model.rowCount(), 8)), []
        for number, column in enumerate(model.columns):
            cells = (cell(model.cell(row, number)) for row in rows)
            widths.append(max(*map(heading, column.title.split("\n")), *cells) + _PADDING)
        room = self.viewport().width() - sum(widths[1:])
        widths[0] = max(_NARROWEST_NAME, min(widths[0], room))
        spare = max(0, room - widths[0]) // len(widths)
        for number, width in enumerate(widths):
            self.setColumnWidth(number, width + spare)

    def _choose(self, index: Index) -> None:
        if index.isValid() and not self._is_refreshing:
            number = self.groups.vocabulary(index.column())
            focus = self._session.focus if number is None else number
            self._session.choose(self.groups.groups[index.row()].name, focus)
