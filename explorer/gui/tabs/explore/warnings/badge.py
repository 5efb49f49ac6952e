"""The button that counts the warnings on the sequence, whenever typing pauses."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from explorer.analysis.totals.counts import count
from explorer.analysis.warnings.note import Note
from explorer.engine.document import Document
from explorer.gui.lazy_job import LazyJob
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.labels import literal
from explorer.gui.worker import Worker
from explorer.translation import _, ngettext

if TYPE_CHECKING:
    from explorer.analysis.embeddings.table import EmbeddingTable
    from explorer.analysis.warnings.finding import Finding

    Scan = tuple[Document, list[Finding], list[Note]]

_PAUSE = 250  # milliseconds


class Badge(QPushButton):
    """It is hidden while there are none. The last findings stay until the next have come."""

    scanned = Signal()

    def __init__(self, worker: Worker, session: Session, view: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "badge")
        self._session, self._input = session, session.input
        self._job: LazyJob[Scan] = LazyJob(worker, view)
        self.document: Document | None = None  # the one that `findings` belong to
        self.findings: list[Finding] = []
        self._scanned_notes: list[Note] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self.scan_now)
        self._job.changed.connect(self._take)
        session.changed.connect(self._wait)
        session.focused.connect(self._describe)
        self.hide()

    @property
    def current(self) -> bool:
        tokens = self._session.tokens
        return self._session.exact and tokens is not None and tokens.document is self.document

    @property
    def notes(self) -> list[Note]:
        """The warnings that have no fix: the input's, the text's and the vocabulary's."""
        sentences = self.document.tokenizer.notes if self.document else ()
        own = (Note(each, _("A note on the vocabulary")) for each in sentences)
        return [*self._session.shown.notes, *self._scanned_notes, *own]

    def scan_now(self) -> None:
        if (tokens := self._session.tokens) is not None and self._session.exact:
            key = tokens.document, tokens.foreign, self._session.table
            self._job.want(key, partial(_scan, *key))

    def _wait(self) -> None:
        old, new = self.document, self._session.tokens
        if not self.current:
            self._job.clear()
        is_other = new is None or self._input != self._session.input
        if old and (is_other or (new and old.tokenizer is not new.document.tokenizer)):
            self._show((None, [], []))
        self._input = self._session.input
        self._pause.start()

    def _take(self) -> None:
        if self._job.result:
            self._show(self._job.result)

    def _show(self, scan: Scan | tuple[None, list[Finding], list[Note]]) -> None:
        self.document, self.findings, self._scanned_notes = scan
        self._describe()
        self.scanned.emit()

    def _describe(self) -> None:
        notes, findings = self.notes, self.findings
        total = len(notes) + len(findings)
        title = ngettext("{count:,} warning", "{count:,} warnings", total).format(count=total)
        named = next((each.title for each in self._session.shown.notes if each.title), "")
        if total == 1:
            title = (notes[0].title if notes else findings[0].kind) or title
        elif named:
            title = _("{warning}, and {count:,} more").format(warning=named, count=total - 1)
        self.setText(literal(f"⚠ {title}"))
        self.setVisible(total > 0)


def _scan(document: Document, foreign: bool, table: EmbeddingTable | None) -> Scan:
    from explorer.analysis.embeddings.sentences import untrained_notes
    from explorer.analysis.warnings.scan import lost_text, scan

    notes = [] if foreign else lost_text(count(document))
    if table:
        notes += untrained_notes(table, document.encoding.id_array)
    return document, scan(document), notes
