"""The long list beside the stage: every merge, or every piece with its probability."""

from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QComboBox, QTableView, QVBoxLayout, QWidget

from explorer.gui.tabs.train.session import Session, View
from explorer.gui.tabs.train.spelling import label
from explorer.gui.theme import mono_font, theme
from explorer.gui.widgets.han_font import han_font
from explorer.gui.widgets.table import Column, Index, Role, Table, TableModel
from explorer.training.scene import Listing, Show, formula
from explorer.translation import _


class _Model(TableModel):
    def __init__(self) -> None:
        super().__init__(
            [
                Column(_("No."), 58, right=True),
                Column(_("Tokens"), mono=True),
                Column("", 72, right=True),
            ]
        )
        self.listing: Listing | None = None
        self.show: Show = label
        self.font = mono_font()

    def cell(self, row: int, column: int) -> str:
        if not self.listing or row >= self.listing.size:
            return ""
        if column == 0:
            return f"{row + 1:,}\u2002"
        entry = self.listing.entry(row)
        return formula(entry.tokens, self.show) if column == 1 else entry.label

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and self.listing:
            current = self.listing.current
            to_come = current is not None and index.row() > current
            return theme.colors.muted if to_come or index.column() == 0 else None
        if role == Role.FontRole and index.column() == 1:
            return self.font
        return super().data(index, role)


class HistoryList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.model = _Model()
        self.table = Table(self.model, _("Merges"))
        self.table.horizontalHeader().hide()
        self.table.setAutoScroll(False)
        self.choice = QComboBox()
        self.choice.setAccessibleName(_("Which pieces to list"))
        self.choice.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addWidget(self.choice)
        column.addWidget(self.table, 1)
        self.chosen = 0  # among the scene's listings
        self._following = False
        self._shown_at: tuple[int, int] | None = None
        session.viewed.connect(self._show)
        self.choice.activated.connect(self._choose)
        self.table.selectionModel().currentRowChanged.connect(self._pick)

    def _choose(self) -> None:
        if self._session.view:
            self._show(self._session.view)

    def _show(self, view: View) -> None:
        listings = view.scene.listings
        titles = [f"{listing.title} ({listing.size:,})" for listing in listings]
        self.chosen = chosen = min(max(0, self.choice.currentIndex()), len(listings) - 1)
        self.choice.setVisible(len(listings) > 1)
        if len(listings) > 1:
            self.choice.clear()
            self.choice.addItems(titles)
            self.choice.setCurrentIndex(chosen)
        listing = listings[chosen]
        self.table.setAccessibleName(listing.title)

        self._following = True
        self.model.listing, self.model.show = listing, view.show
        self.model.font = han_font(mono_font(15), view.han)
        self.model.set_row_count(listing.size)
        metrics = self.table.fontMetrics()
        self.table.setColumnWidth(0, metrics.horizontalAdvance(f"{listing.size:,}") + 22)
        widest = (listing.entry(row).label for row in {0, listing.size - 1} if listing.size)
        self.table.setColumnWidth(2, max(map(metrics.horizontalAdvance, widest), default=0) + 16)
        if (place := (id(view.run), view.scene.step)) != self._shown_at:
            self._shown_at = place
            row = -1 if listing.current is None else listing.current
            self.table.setCurrentIndex(self.model.index(row, 0))
            if row < 0:
                self.table.clearSelection()
            centre = QTableView.ScrollHint.PositionAtCenter
            self.table.scrollTo(self.model.index(max(0, row), 0), centre)
        self._following = False

    def _pick(self, index: QModelIndex) -> None:
        listing = self.model.listing
        if self._following or not index.isValid() or not listing:
            return
        self.table.scrollTo(index)
        if listing.current is not None and self.table.selectionModel().hasSelection():
            self._session.playback.seek(index.row() + 1, 1.0)
