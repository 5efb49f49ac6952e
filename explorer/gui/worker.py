"""Runs plain functions off the GUI thread, and calls back on it.

Urgent jobs (edits, what a view needs now) share one lane. Every other job has a thread of its own
and pauses at its checkpoints while the GUI thread or the urgent lane is busy: with one GIL, a
thread that merely runs beside the window makes each keystroke ten times slower.
"""

import atexit
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial as bind
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import (
    QAbstractEventDispatcher,
    QCoreApplication,
    QObject,
    Qt,
    QThread,
    QTimer,
    Signal,
)
from shiboken6 import isValid

from explorer import process
from explorer.errors import ExplorerError
from explorer.progress import Cancelled, Progress, watching
from explorer.translation import _

T = TypeVar("T")

LONGEST_PAUSE = 0.1  # seconds; a window that is never idle slows a long job but cannot starve it
SHORTEST_RUN = 0.01
PROGRESS_INTERVAL = 0.05
_SLICE = 0.02  # seconds of work on the GUI thread before it looks at its events

_publisher: ContextVar[Callable[[object], None]] = ContextVar("publisher")


def publish(value: object) -> None:
    """From inside a job: hands a partial result to its `partial` callback. All arrive, in order."""
    _publisher.get()(value)


@dataclass(eq=False)
class _Call:
    """One call of a function, from `Job.start` to its last callback."""

    work: Callable[[], Any]
    urgent: bool
    callbacks: dict[str, Callable[..., object] | None]
    shown: Progress | None  # what the window's progress bar says of it
    stale: bool = False
    cancel_asked: bool = False
    cancel_raised: bool = False
    next_report: float = 0.0
    next_pause: float = 0.0
    reported_title: str = ""
    outbox: deque[tuple[str, tuple[Any, ...]]] = field(default_factory=deque)
    ended: threading.Event = field(default_factory=threading.Event)


class _Thread(QThread):
    def __init__(self, body: Callable[[], None]) -> None:
        super().__init__()
        self._bodies = [body]

    def run(self) -> None:
        self._bodies.pop()()  # an ended thread must not keep its job's vocabulary alive


class Job(QObject):
    """A handle on one function at a time, which its owner starts and cancels.

    A tab stops the jobs among its descendants. One without an owner runs to its end.
    """

    ended = Signal()  # in whatever way

    def __init__(self, worker: "Worker", owner: QObject | None = None) -> None:
        super().__init__(owner)
        self._worker = worker

    @property
    def running(self) -> bool:
        return self in self._worker.calls

    def start(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        *,
        title: str = "",
        urgent: bool = False,
        progress: Callable[[Progress], object] | None = None,
        partial: Callable[[Any], object] | None = None,
        failed: Callable[[ExplorerError], object] | None = None,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """Starts `work` in place of any earlier call, which never calls back again.

        With a `title`, it runs under the window's own progress bar and Cancel button.
        """
        self.discard()
        callbacks: dict[str, Callable[..., object] | None] = {
            "done": done,
            "progress": progress,
            "partial": partial,
            "failed": failed or self._worker.failed.emit,
            "cancelled": cancelled,
        }
        self._worker.begin(self, _Call(work, urgent, callbacks, Progress(title) if title else None))

    def run_here(self, work: Callable[[], T], done: Callable[[T], object], title: str) -> None:
        """For painting, which only the GUI thread may do. The window answers at each `report`."""
        call = _Call(work, True, {}, Progress(title), next_pause=time.monotonic() + _SLICE)

        def answer(progress: Progress | None) -> None:
            if progress is None:  # a bare checkpoint may lie inside a widget's paint event
                return
            call.shown = progress
            if time.monotonic() >= call.next_pause:
                with watching(lambda _progress: None):
                    self._worker.progressed.emit()
                    QCoreApplication.processEvents()
                call.next_pause = time.monotonic() + _SLICE
            if call.stale:
                raise Cancelled

        self._worker.calls[self] = call
        try:
            with watching(answer):
                result = work()
        except Cancelled:
            return
        finally:
            self.discard()
        done(result)

    def cancel(self) -> None:
        """Raises Cancelled once in the work. If that catches it and returns, `done` is called."""
        if call := self._worker.calls.get(self):
            call.cancel_asked = True

    def abandon(self) -> None:
        """Stops the work, and calls `cancelled` without waiting for it."""
        if call := self._worker.calls.get(self):
            self.discard()
            if cancelled := call.callbacks.get("cancelled"):
                cancelled()

    def discard(self, wait: bool = False) -> None:
        """Stops the work without any callback, and may wait until it has ended."""
        if call := self._worker.calls.get(self):
            call.stale = True
            self._worker.forget(self)
            if wait:
                call.ended.wait()

    def hurry(self, seconds: float) -> None:
        """Waits briefly for urgent work, so that its result makes the frame about to be drawn."""
        if (call := self._worker.calls.get(self)) and call.ended.wait(seconds):
            self._worker.deliver(self, call)


class Worker(QObject):
    """The threads behind every `Job`."""

    failed = Signal(object)  # an ExplorerError from a job that has no `failed` callback
    progressed = Signal()  # `shown` has changed
    _posted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.calls: dict[Job, _Call] = {}
        self._urgent: SimpleQueue[_Call | None] = SimpleQueue()
        self._gui_idle, self._lane_idle = threading.Event(), threading.Event()
        self._lane_idle.set()
        self._closed = False
        self._posted.connect(self._deliver_all, Qt.ConnectionType.QueuedConnection)
        self._dispatcher = QAbstractEventDispatcher.instance()
        self._dispatcher.awake.connect(self.give_way)
        self._dispatcher.aboutToBlock.connect(self._gui_slept)
        self._restore_process = process.share_with_threads()
        self._housekeeping = QTimer(self, interval=500)
        self._housekeeping.timeout.connect(self._tidy)
        self._housekeeping.start()
        self._threads: list[_Thread] = []
        self._start(self._serve_urgent)
        atexit.register(self.shut_down)

    @property
    def idle(self) -> bool:
        return not self.calls

    @property
    def shown(self) -> list[tuple[Job, Progress]]:
        """The running jobs that have a title, oldest first."""
        return [(job, call.shown) for job, call in self.calls.items() if call.shown]

    def give_way(self) -> None:
        """Long jobs pause at their next checkpoint, until the GUI thread has nothing to do."""
        if not self._closed:
            self._gui_idle.clear()

    def shut_down(self) -> None:
        """Stops every job and waits for the threads: Qt aborts if one outlives its QThread."""
        if self._closed:
            return
        self._closed = True
        atexit.unregister(self.shut_down)
        while self.calls:
            self.calls.popitem()[1].stale = True
        self._dispatcher.awake.disconnect(self.give_way)
        self._dispatcher.aboutToBlock.disconnect(self._gui_slept)
        self._gui_idle.set()
        self._urgent.put(None)
        for thread in self._threads:
            thread.wait()
        self._housekeeping.stop()
        self._restore_process()

    # For Job, on the GUI thread

    def begin(self, job: Job, call: _Call) -> None:
        if self._closed:
            return
        self.calls[job] = call
        if call.urgent:
            self._urgent.put(call)
        else:
            self._start(bind(self._run, call))
        if call.shown:
            self.progressed.emit()

    def forget(self, job: Job) -> None:
        if self.calls.pop(job).shown:
            self.progressed.emit()
        if isValid(job):  # a widget may discard its job while it is being destroyed
            job.ended.emit()

    def deliver(self, job: Job, call: _Call) -> None:
        """Calls back with what has arrived. Waiting for more could hold up the window."""
        waiting = len(call.outbox)
        while waiting and call.outbox and not call.stale:
            waiting -= 1
            event, arguments = call.outbox.popleft()
            if event == "progress" and call.shown:
                call.shown = arguments[0]
                self.progressed.emit()
            elif event not in ("progress", "partial"):
                self.forget(job)
                if call.cancel_asked and not call.cancel_raised:
                    event, arguments = "cancelled", ()
            if callback := call.callbacks[event]:
                callback(*arguments)

    def _deliver_all(self) -> None:
        for job, call in list(self.calls.items()):
            self.deliver(job, call)

    def _start(self, body: Callable[[], None]) -> None:
        self._threads.append(_Thread(body))
        self._threads[-1].start()

    def _gui_slept(self) -> None:
        self._gui_idle.set()

    def _tidy(self) -> None:
        self._threads = [thread for thread in self._threads if not thread.isFinished()]
        process.collect_garbage()

    # On the other threads

    def _serve_urgent(self) -> None:
        while call := self._urgent.get():
            self._lane_idle.clear()
            self._run(call)
            del call  # or it would keep a closed vocabulary alive
            if self._urgent.empty():
                self._lane_idle.set()
        self._lane_idle.set()

    def _run(self, call: _Call) -> None:
        token = _publisher.set(bind(self._post, call, "partial"))
        try:
            with watching(bind(self._observe, call)):
                self._observe(call, None)
                self._post(call, "done", call.work())
        except Cancelled:
            self._post(call, "cancelled")
        except ExplorerError as error:
            self._post(call, "failed", error)
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            self._post(
                call,
                "failed",
                ExplorerError(_("Something went wrong: {error!r}").format(error=error)),
            )
        finally:
            _publisher.reset(token)
            call.ended.set()

    def _post(self, call: _Call, event: str, *arguments: object) -> None:
        call.outbox.append((event, arguments))
        self._posted.emit()

    def _observe(self, call: _Call, progress: Progress | None) -> None:
        now = time.monotonic()
        if progress and (now >= call.next_report or progress.title != call.reported_title):
            call.next_report, call.reported_title = now + PROGRESS_INTERVAL, progress.title
            self._post(call, "progress", progress)
        if not call.urgent and now >= call.next_pause and not self._wait_for_quiet(now):
            call.next_pause = time.monotonic() + SHORTEST_RUN
        if call.stale:
            raise Cancelled
        if call.cancel_asked and not call.cancel_raised:
            call.cancel_raised = True
            raise Cancelled

    def _wait_for_quiet(self, now: float) -> bool:
        deadline = now + LONGEST_PAUSE
        return all(
            idle.is_set() or idle.wait(deadline - time.monotonic())
            for idle in (self._gui_idle, self._lane_idle, self._gui_idle)
        )
