"""The picker's list: choices under their section headings."""

from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from explorer.gui.chooser.choices import Choice
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.table import Index
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.translation import _

_ROW_HEIGHT = 30
_TITLE_WIDTH = 150
_STATUS_WIDTH = 120
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


class ChoiceList(QListWidget):
    def __init__(self, in_use: str | Path | None) -> None:
        super().__init__()
        self.in_use = in_use
        self.rows: list[Choice | None] = []  # None for a heading
        self.setAccessibleName(_("Vocabularies"))
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def current(self) -> Choice | None:
        return self.rows[self.currentRow()] if 0 <= self.currentRow() < len(self.rows) else None

    def show_choices(self, choices: list[Choice], select: str | Path | None = None) -> None:
        self.rows = []
        self.clear()
        for section, members in groupby(choices, lambda choice: choice.section):
            self.rows.append(None)
            QListWidgetItem(section, self).setFlags(Qt.ItemFlag.NoItemFlags)
            for choice in members:
                self.rows.append(choice)
                QListWidgetItem(choice.title, self).setToolTip(tooltip(str(choice.source)))
        wanted = (row for row, choice in enumerate(self.rows) if choice and choice.source == select)
        self.setCurrentRow(next(wanted, 1))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: ChoiceList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, choice = theme.colors, self._view.rows[index.row()]
        rect = QRectF(option.rect)
        inner = rect.adjusted(10, 0, -10, 0)
        if choice is None:
            painter.setFont(ui_font(11, bold=True))
            heading = index.data().upper()
            paint_text(painter, inner.adjusted(0, 8, 0, 0), heading, colors.muted, _LEFT)
            return
        if option.state & QStyle.StateFlag.State_Selected:
            paint_tile(painter, rect, fill=colors.accent_soft)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            paint_tile(painter, rect, fill=colors.tile)
        is_in_use = choice.source == self._view.in_use
        status = _("In use") if is_in_use else choice.status
        painter.setFont(ui_font(12, bold=is_in_use))
        is_plain = choice.needs_download or not status
        paint_text(painter, inner, status, colors.muted if is_plain else colors.accent, _RIGHT)
        inner.adjust(0, 0, -_STATUS_WIDTH if status else 0, 0)
        painter.setFont(ui_font(bold=True))
        paint_text(painter, inner, choice.title, colors.text, _LEFT)
        title_width = QFontMetricsF(painter.font()).horizontalAdvance(choice.title) + 14
        inner.adjust(max(_TITLE_WIDTH, title_width), 0, 0, 0)
        painter.setFont(ui_font())
        about = painter.fontMetrics().elidedText(
            choice.about, Qt.TextElideMode.ElideMiddle, int(inner.width())
        )
        paint_text(painter, inner, about, colors.muted, _LEFT)
