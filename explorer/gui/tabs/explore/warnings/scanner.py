"""Scans the text for warnings in the background, whenever typing pauses."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.engine.document import Document
from explorer.gui.tabs.explore.session import Session
from explorer.gui.worker import Job, Worker

if TYPE_CHECKING:
    from explorer.analysis.warnings.finding import Finding

PAUSE, SHORT_PAUSE = 500, 150  # milliseconds


class WarningScanner(QObject):
    scanned = Signal(int)  # how many warnings there are

    def __init__(self, worker: Worker, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = Job(worker, self)
        self.document: Document | None = None  # the one that `findings` belong to
        self.findings: list[Finding] = []
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self.scan_now)
        session.changed.connect(self._wait)

    @property
    def current(self) -> bool:
        tokens = self._session.tokens
        return self._session.exact and tokens is not None and tokens.document is self.document

    def set_urgent(self, urgent: bool) -> None:
        """Whether the list is on screen, and not just its length."""
        self._pause.setInterval(SHORT_PAUSE if urgent else PAUSE)

    def scan_now(self) -> None:
        tokens = self._session.tokens
        if tokens is None:
            self._arrive((None, []))
        elif self._session.exact and not self.current:
            self._pause.stop()
            self._job.start(lambda: _scan(tokens.document), self._arrive)

    def _wait(self) -> None:
        self._job.discard()
        old, new = self.document, self._session.tokens
        if old and new and old.tokenizer is not new.document.tokenizer:
            self._arrive((None, []))  # or a closed vocabulary would stay in memory
        self._pause.start()

    def _arrive(self, result: "tuple[Document | None, list[Finding]]") -> None:
        self.document, self.findings = result
        self.scanned.emit(len(self.findings))


def _scan(document: Document) -> "tuple[Document, list[Finding]]":
    from explorer.analysis.warnings.scan import scan

    return document, scan(document)
