"""The new tokens with their uses, from which the user strikes some out."""

from typing import Any

from PySide6.QtCore import QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QVBoxLayout, QWidget

from explorer.adaptation.report import Report
from explorer.display.text import visible
from explorer.gui.theme import ui_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.costliest import text_table
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.table import Column, Index, Role, TableModel
from explorer.translation import _


class _Tokens(TableModel):
    """Those that were struck out earlier come first, and have no uses."""

    def __init__(self, report: Report) -> None:
        super().__init__([Column(_("Token")), Column(_("Uses"), 110, right=True)])
        self.struck = dict.fromkeys(report.run.settings.exclude)
        bytes_of, uses = report.tokenizer.vocabulary.bytes_of, report.new_tokens.uses
        self._tokens = [(token, "") for token in self.struck]
        self._tokens += [
            (bytes_of(id), f"{uses[id]:,}") for id in sorted(uses, key=lambda id: -uses[id])
        ]
        self.set_row_count(len(self._tokens))

    def cell(self, row: int, column: int) -> str:
        token, uses = self._tokens[row]
        return uses if column else visible(token)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and index.column() == 0:
            struck = self._tokens[index.row()][0] in self.struck
            return Qt.CheckState.Checked if struck else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        token = self._tokens[index.row()][0]
        if Qt.CheckState(value) is Qt.CheckState.Checked:
            self.struck[token] = None
        else:
            self.struck.pop(token, None)
        self.dataChanged.emit(index, index)
        return True


class ReviewDialog(QDialog):
    def __init__(self, parent: QWidget, report: Report) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("New tokens"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._tokens, found = _Tokens(report), QSortFilterProxyModel(self)
        self.table = text_table(self._tokens, _("New tokens"))
        self.table.setFont(ui_font(15))
        found.setSourceModel(self._tokens)
        found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.table.setModel(found)
        self.search = QLineEdit(placeholderText=_("Search"))
        self.search.setAccessibleName(_("Search"))
        self.search.textChanged.connect(found.setFilterFixedString)
        about = _(
            "Tick those that must go, such as people's names. No token that holds one is learned "
            "again. Others take their place, so look at the list once more."
        )
        self.strike = button(_("Strike out"), self.accept, "primary")
        cancel = button(_("Cancel"), self.reject)
        for each in (cancel, self.strike):
            each.setAutoDefault(False)  # Enter after a search must press nothing
        column = QVBoxLayout(self)
        for widget in (Label(about, "muted", wrap=True), self.search, self.table):
            column.addWidget(widget)
        column.addLayout(row_in(None, None, cancel, self.strike))
        self.resize(460, 560)

    @property
    def struck(self) -> tuple[bytes, ...]:
        return tuple(self._tokens.struck)
