"""Runs plain functions off the GUI thread, and calls back on it.

Urgent jobs (edits, what a view needs now) share one lane. Every other job has a thread of its own
and pauses at its checkpoints while the GUI thread or the urgent lane is busy: with one GIL, a
thread that merely runs beside the window makes each keystroke ten times slower.
"""

import atexit
import gc
import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial as bind
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractEventDispatcher, QObject, Qt, QThread, QTimer, Signal

from explorer.errors import ExplorerError
from explorer.progress import Cancelled, Progress, watching

T = TypeVar("T")

LONGEST_PAUSE = 0.1  # seconds; a window that is never idle slows a long job but cannot starve it
SHORTEST_RUN = 0.01
PROGRESS_INTERVAL = 0.05

_publisher: ContextVar[Callable[[object], None]] = ContextVar("publisher")


def publish(value: object) -> None:
    """From inside a job: hand a partial result to its `partial` callback. All arrive, in order."""
    _publisher.get()(value)


@dataclass(eq=False)
class _Job:
    kind: str
    work: Callable[[], Any]
    urgent: bool
    callbacks: dict[str, Callable[..., object] | None]
    stale: bool = False
    cancel_asked: bool = False
    cancel_raised: bool = False
    next_report: float = 0.0
    next_pause: float = 0.0
    stage: str = ""
    outbox: deque[tuple[str, tuple[object, ...]]] = field(default_factory=deque)
    ended: threading.Event = field(default_factory=threading.Event)


class _Thread(QThread):
    def __init__(self, body: Callable[[], None]) -> None:
        super().__init__()
        self._bodies = [body]

    def run(self) -> None:
        self._bodies.pop()()  # an ended thread must not keep its job's vocabulary alive


class Worker(QObject):
    failed = Signal(object)
    """An ExplorerError from a job that has no `failed` callback."""
    _posted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._jobs: dict[str, _Job] = {}
        self._urgent: SimpleQueue[_Job | None] = SimpleQueue()
        self._gui_idle, self._lane_idle = threading.Event(), threading.Event()
        self._lane_idle.set()
        self._closed = False
        self._posted.connect(self._deliver_all, Qt.ConnectionType.QueuedConnection)
        self._dispatcher = QAbstractEventDispatcher.instance()
        self._dispatcher.awake.connect(self.give_way)
        self._dispatcher.aboutToBlock.connect(self._gui_slept)
        # Each Qt call hands the GIL over, and between checkpoints waits this long to get it back.
        sys.setswitchinterval(0.0001)
        # A collection that started on a worker could destroy widgets there.
        gc.disable()
        self._housekeeping = QTimer(self, interval=500)
        self._housekeeping.timeout.connect(self._tidy)
        self._housekeeping.start()
        self._threads: list[_Thread] = []
        self._start(self._serve_urgent)
        atexit.register(self.shut_down)

    def submit(
        self,
        kind: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        *,
        urgent: bool = False,
        progress: Callable[[Progress], object] | None = None,
        partial: Callable[[Any], object] | None = None,
        failed: Callable[[ExplorerError], object] | None = None,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """Start `work`. An older job of this kind is stopped, and never calls back again."""
        if self._closed:
            return
        self.discard(kind)
        callbacks: dict[str, Callable[..., object] | None] = {
            "done": done,
            "progress": progress,
            "partial": partial,
            "failed": failed or self.failed.emit,
            "cancelled": cancelled,
        }
        job = self._jobs[kind] = _Job(kind, work, urgent, callbacks)
        if urgent:
            self._urgent.put(job)
        else:
            self._start(bind(self._run, job))

    def cancel(self, kind: str) -> None:
        """Raise Cancelled once in the job. If it catches that and returns, `done` is called."""
        if job := self._jobs.get(kind):
            job.cancel_asked = True

    def discard(self, kind: str) -> None:
        """Stop the job without any callback."""
        if job := self._jobs.pop(kind, None):
            job.stale = True

    def stop(self, kind: str) -> None:
        """Discard the job, and wait until it has ended."""
        if job := self._jobs.get(kind):
            self.discard(kind)
            job.ended.wait()

    def hurry(self, kind: str, seconds: float) -> None:
        """Wait briefly for an urgent job, so that its result makes the frame about to be drawn."""
        if (job := self._jobs.get(kind)) and job.ended.wait(seconds):
            self._deliver(job)

    def give_way(self) -> None:
        """Long jobs pause at their next checkpoint, until the GUI thread has nothing to do."""
        if not self._closed:
            self._gui_idle.clear()

    def is_running(self, kind: str) -> bool:
        return kind in self._jobs

    @property
    def idle(self) -> bool:
        return not self._jobs

    def shut_down(self) -> None:
        """Stop every job and wait for the threads: Qt aborts if one outlives its QThread."""
        if self._closed:
            return
        self._closed = True
        atexit.unregister(self.shut_down)
        for kind in list(self._jobs):
            self.discard(kind)
        self._dispatcher.awake.disconnect(self.give_way)
        self._dispatcher.aboutToBlock.disconnect(self._gui_slept)
        self._gui_idle.set()
        self._urgent.put(None)
        for thread in self._threads:
            thread.wait()
        self._housekeeping.stop()
        gc.enable()

    # On the GUI thread

    def _start(self, body: Callable[[], None]) -> None:
        self._threads.append(_Thread(body))
        self._threads[-1].start()

    def _gui_slept(self) -> None:
        self._gui_idle.set()

    def _deliver_all(self) -> None:
        for job in list(self._jobs.values()):
            self._deliver(job)

    def _deliver(self, job: _Job) -> None:
        """What has arrived so far. Waiting for more could keep the window from everything else."""
        for _ in range(len(job.outbox)):
            if job.stale or not job.outbox:
                break
            event, arguments = job.outbox.popleft()
            if event not in ("progress", "partial"):
                del self._jobs[job.kind]
                if job.cancel_asked and not job.cancel_raised:
                    event, arguments = "cancelled", ()
            if callback := job.callbacks[event]:
                callback(*arguments)

    def _tidy(self) -> None:
        self._threads = [thread for thread in self._threads if not thread.isFinished()]
        counts, limits = gc.get_count(), gc.get_threshold()
        if counts[0] > limits[0]:
            gc.collect(max(age for age in range(3) if counts[age] > limits[age]))

    # On the other threads

    def _serve_urgent(self) -> None:
        while job := self._urgent.get():
            self._lane_idle.clear()
            self._run(job)
            del job  # or it would keep a closed vocabulary alive
            if self._urgent.empty():
                self._lane_idle.set()
        self._lane_idle.set()

    def _run(self, job: _Job) -> None:
        token = _publisher.set(bind(self._post, job, "partial"))
        try:
            with watching(bind(self._observe, job)):
                self._observe(job, None)
                self._post(job, "done", job.work())
        except Cancelled:
            self._post(job, "cancelled")
        except ExplorerError as error:
            self._post(job, "failed", error)
        except Exception as error:
            logging.getLogger(__name__).exception("The job %r failed", job.kind)
            self._post(job, "failed", ExplorerError(f"Something went wrong: {error!r}"))
        finally:
            _publisher.reset(token)
            job.ended.set()

    def _post(self, job: _Job, event: str, *arguments: object) -> None:
        job.outbox.append((event, arguments))
        self._posted.emit()

    def _observe(self, job: _Job, progress: Progress | None) -> None:
        now = time.monotonic()
        if progress and (now >= job.next_report or progress.title != job.stage):
            job.next_report, job.stage = now + PROGRESS_INTERVAL, progress.title
            self._post(job, "progress", progress)
        if not job.urgent and now >= job.next_pause and not self._wait_for_quiet(now):
            job.next_pause = time.monotonic() + SHORTEST_RUN
        if job.stale:
            raise Cancelled
        if job.cancel_asked and not job.cancel_raised:
            job.cancel_raised = True
            raise Cancelled

    def _wait_for_quiet(self, now: float) -> bool:
        deadline = now + LONGEST_PAUSE
        return all(
            idle.is_set() or idle.wait(deadline - time.monotonic())
            for idle in (self._gui_idle, self._lane_idle, self._gui_idle)
        )
