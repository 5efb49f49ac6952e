"""Work whose result a view shows: it runs when the view is visible and its key has changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from explorer.errors import ExplorerError
from explorer.gui.worker import Job, Worker

T = TypeVar("T")


class LazyJob(QObject, Generic[T]):
    """`result`, `error` and `cancelled` always belong to the latest key, so they are never stale.

    What the work publishes is the result until it ends. Work that has begun goes on when the view
    is hidden, unless its key changes.
    """

    changed = Signal()  # the outcome, or whether it is running
    ended = Signal()  # after `changed`, when the work has returned or failed

    def __init__(self, worker: Worker, view: QWidget) -> None:
        super().__init__(view)
        self._view, self._job = view, Job(worker, self)
        self._key: object = None
        self._work: Callable[[], T] | None = None
        self._title, self._urgent, self._due = "", False, False
        self.result: T | None = None
        self.error = ""
        self.cancelled = False
        view.installEventFilter(self)

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def settled(self) -> bool:
        """Whether there is nothing left to do for the latest key."""
        return not self._due and not self.running

    def want(
        self, key: object, work: Callable[[], T], *, title: str = "", urgent: bool = False
    ) -> None:
        """`key` holds all that the result depends on. An equal key changes nothing."""
        if self._work is None or key != self._key:
            self._key, self._work, self._title, self._urgent = key, work, title, urgent
            self.restart()

    def clear(self) -> None:
        """Wants nothing, and lets go of the key and the result."""
        if self._work is not None:
            self._key = self._work = None
            self.restart()

    def restart(self) -> None:
        """Does the same work again, as after Cancel or when its files have changed."""
        self._job.discard()
        self.result, self.error, self.cancelled = None, "", False
        self._due = self._work is not None
        if self._view.isVisible():
            self._start()
        self.changed.emit()

    def hurry(self, seconds: float) -> None:
        self._job.hurry(seconds)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._due:
            self._start()
            self.changed.emit()
        return False

    def _start(self) -> None:
        self._due = False
        if self._work is not None:
            self._job.start(
                self._work,
                self._finish,
                title=self._title,
                urgent=self._urgent,
                partial=self._take,
                failed=self._fail,
                cancelled=self._cancel,
            )

    def _take(self, result: T) -> None:
        self.result = result
        self.changed.emit()

    def _finish(self, result: T) -> None:
        self._take(result)
        self.ended.emit()

    def _fail(self, error: ExplorerError) -> None:
        self.error = str(error)
        self.changed.emit()
        self.ended.emit()

    def _cancel(self) -> None:
        self.cancelled = True
        self.changed.emit()
