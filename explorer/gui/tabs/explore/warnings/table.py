"""The warnings, a row each. What a fix saves is worked out only for the rows on screen."""

from typing import Any

from PySide6.QtCore import QTimer

from explorer.analysis.warnings.finding import Finding, saving
from explorer.engine.document import Document
from explorer.gui.theme import theme
from explorer.gui.widgets.table import Column, Index, Role, TableModel
from explorer.gui.worker import Job, Worker, publish
from explorer.translation import N_, _, ngettext

COLUMNS = (
    Column(N_("Place"), 80, mono=True, help=N_("Line and column.")),
    Column(N_("Warning"), 175),
    Column(N_("What is there")),
    Column(N_("The fix saves"), 120),
    Column(N_("Fix"), 140, help=N_("Click, or press Enter. Undo takes it back.")),
)
SAVES, FIX = 3, 4
_MOST_WANTED = 40  # rows; the others have scrolled away


class WarningsModel(TableModel):
    def __init__(self, worker: Worker) -> None:
        super().__init__([each.translated() for each in COLUMNS])
        self._job = Job(worker, self)
        self._document: Document | None = None
        self._findings: list[Finding] = []
        self._savings: dict[int, int] = {}
        self._wanted: dict[int, None] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._count)

    def show(self, document: Document | None, findings: list[Finding]) -> None:
        self._job.discard()
        self._document, self._findings, self._savings, self._wanted = document, findings, {}, {}
        self.set_row_count(len(findings))

    def cell(self, row: int, column: int) -> str:
        if self._document is None or row >= len(self._findings):
            return ""
        finding = self._findings[row]
        if column == 0:
            return finding.place(self._document.data)
        if column != SAVES:
            return {1: finding.kind, 2: finding.detail, FIX: finding.remedy}[column]
        if row not in self._savings:
            if row not in self._wanted:
                self._wanted[row] = None
                self._soon.start()
            return "…"
        saved = self._savings[row]
        if saved < 0:
            return _("costs {count:,} more").format(count=-saved)
        return ngettext("{count:,} token", "{count:,} tokens", saved).format(count=saved)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and index.column() == 0:
            return theme.colors.muted
        return super().data(index, role)

    def _count(self) -> None:
        document, findings = self._document, self._findings
        rows = [row for row in self._wanted if row not in self._savings][-_MOST_WANTED:]
        self._wanted = dict.fromkeys(rows)
        if document is None:
            return

        def work() -> None:
            for row in rows:
                publish((row, saving(document, findings[row].fix(document.data))))

        self._job.start(work, partial=self._arrive)

    def _arrive(self, result: tuple[int, int]) -> None:
        row, self._savings[row] = result
        self.dataChanged.emit(self.index(row, SAVES), self.index(row, SAVES))
