"""The faults that the rows have as training data, with some rows of each."""

from PySide6.QtWidgets import QWidget

from explorer.analysis.stats.findings import RowsAtFault, findings
from explorer.analysis.stats.remarks import WHOLE_ROWS
from explorer.analysis.stats.sentences import place
from explorer.gui.tabs.data.listing import Entry, Listing, beginning
from explorer.gui.tabs.data.session import Session
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.costliest import text_table
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.table import Column
from explorer.translation import _


class FindingsPane(QWidget):
    """The faults are on the left, and the chosen one's rows on the right."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.found: list[RowsAtFault] = []
        self.faults = Listing(Column(_("Finding")), Column(_("Rows"), 64, right=True))
        self.rows = Listing(Column(_("Line"), 64, right=True), Column(_("Text")))
        self.fault_table = text_table(self.faults, _("Findings"))
        self.row_table = text_table(self.rows, _("Rows with this finding"))
        self.sentence = Label(role="caption", wrap=True)
        self.sentence.setMinimumWidth(1)
        self.open = button(_("Open in Explore"), self._open)
        tables = row_in(None, self.fault_table, self.row_table)
        column_in(self, tables, row_in(None, self.sentence, self.open, grows=self.sentence))
        self.setFocusProxy(self.fault_table)
        self.fault_table.selectionModel().currentChanged.connect(self._show_rows)
        for table in (self.fault_table, self.row_table):
            table.activated.connect(self._open)

    def show_findings(self) -> None:
        session, stats = self._session, self._session.stats
        self.found = findings(stats, session.focus, session.limit) if stats else []
        self.faults.show_entries(
            [Entry((each.first.kind.title, f"{each.total:,}")) for each in self.found]
        )
        if self.found and not self.fault_table.currentIndex().isValid():
            self.fault_table.selectRow(0)
        self.open.setEnabled(bool(self.found))
        self._show_rows()

    def _show_rows(self) -> None:
        session, number = self._session, max(0, self.fault_table.currentIndex().row())
        if not session.stats or number >= len(self.found):
            self.rows.show_entries(())
            self.sentence.setText(_("No fault was found in these rows.") if session.stats else "")
            return
        chosen, tokenizer = self.found[number], session.stats.tokenizers[session.focus]
        self.rows.show_entries(
            [
                Entry((f"{row.line:,}", beginning(row, tokenizer)), row)
                for row in chosen.rows[:WHOLE_ROWS]
            ]
        )
        if not self.row_table.currentIndex().isValid():
            self.row_table.selectRow(0)
        detail = chosen.first.sentence(tokenizer)
        self.sentence.setText(_("{name}: {note}").format(name=place(chosen.rows[0]), note=detail))

    def _open(self) -> None:
        number = max(0, self.row_table.currentIndex().row())
        if self.rows.entries and (row := self.rows.entries[number].row):
            self._session.open_row(row)
