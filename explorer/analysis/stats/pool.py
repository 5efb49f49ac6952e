"""Hands batches to a concurrent.futures executor, and takes their counts back in order."""

import faulthandler
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import TypeVar

from explorer.analysis.stats.batches import BatchCounter, Content, Conversation, Counted, Task
from explorer.engine.pickling import without_caches
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _

T = TypeVar("T")

_BATCHES_WITHOUT_PROCESSES = 6  # these are counted sooner than a process starts
_MEMORY = 850_000_000  # bytes, for all copies of the vocabularies; the rest of 1 GB is for rows
_PROCESS_BYTES, _BYTES_PER_TOKEN = 120_000_000, 300
TEMPLATE_SECONDS = 120  # for a batch of conversations, which takes about one
_BLAS_THREADS = "OPENBLAS_NUM_THREADS"
_MOST_JOBS = 61  # Windows allows no more
_KEPT_TASKS = 2  # by each worker of an executor, which may serve several callers

_is_our_process = False
_tasks: dict[str, BatchCounter] = {}
_tasks_lock, _start_lock = threading.Lock(), threading.Lock()


def counted(
    task: Task,
    batches: Iterable[tuple[T, Sequence[Content]]],
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[tuple[T, Counted]]:
    """The counts of each batch's contents, beside the batch's first part, which stays here."""
    batches = iter(batches)
    key = uuid.uuid4().hex
    if executor is not None:
        yield from _in_order(executor, key, without_caches(task), batches, jobs or cores())
        return
    head = deque(islice(batches, _BATCHES_WITHOUT_PROCESSES + 1))
    here = jobs == 1 or len(head) <= _BATCHES_WITHOUT_PROCESSES
    jobs = 1 if here else min(jobs or default_jobs(task), _MOST_JOBS)
    # A chat template is a stranger's program, which can be stopped only in a process of its own.
    counter, may_start = BatchCounter(task), not multiprocessing.current_process().daemon
    batches, first = chain((head.popleft() for _each in range(len(head))), batches), True
    for kept, contents in batches:
        if may_start and (_has_messages(contents) or not (here or first)):
            rest, pickled = chain([(kept, contents)], batches), without_caches(task)
            with _processes(jobs, key, pickled) as pool:
                yield from _in_order(pool, key, pickled, rest, jobs, started=True)
            return
        yield kept, counter.count(contents)  # the first figures wait for no process
        first = False


def _has_messages(contents: Sequence[Content]) -> bool:
    return Conversation in set(map(type, contents))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def default_jobs(task: Task) -> int:
    """A process for each core, as far as their copies of the vocabularies fit in memory."""
    size = sum(len(tokenizer.model.ids) for tokenizer in task.tokenizers)
    fitting = _MEMORY // (_PROCESS_BYTES + _BYTES_PER_TOKEN * size) - 1  # we hold a copy too
    return min(cores(), max(fitting, 1))


def _in_order(
    executor: Executor,
    key: str,
    pickled: bytes,
    batches: Iterator[tuple[T, Sequence[Content]]],
    jobs: int,
    started: bool = False,
) -> Iterator[tuple[T, Counted]]:
    """Keeps a few batches a worker in flight.

    Unless the workers were `started` with the task, it goes along with the first batch for each,
    and again with any batch that reaches a worker without it.
    """
    flying: deque[tuple[T, Sequence[Content], Future[Counted | None]]] = deque()

    def oldest() -> tuple[T, Counted]:
        kept, contents, future = flying[0]
        while (result := _result(future)) is None:
            future = executor.submit(_count, key, pickled, contents)
        flying.popleft()
        return kept, result

    try:
        for number, (kept, contents) in enumerate(batches):
            task = pickled if number < jobs and not started else None
            flying.append((kept, contents, executor.submit(_count, key, task, contents)))
            while flying and (len(flying) > 3 * jobs or flying[0][2].done()):
                yield oldest()
        while flying:
            yield oldest()
    except BrokenExecutor as error:
        message = _(
            "A process that was counting has ended: it ran out of memory, or a chat template did "
            "not finish."
        )
        raise ExplorerError(message) from error
    finally:
        if not started:  # our own pool is ended whole
            for each in flying:
                each[2].cancel()


def _result(future: "Future[T]") -> T:
    done = threading.Event()
    future.add_done_callback(lambda _future: done.set())
    while not done.wait(0.05):
        checkpoint()
    return future.result()


def _count(key: str, pickled: bytes | None, contents: Sequence[Content]) -> Counted | None:
    """Runs in a worker. None asks for the task."""
    counter = _counter(key, pickled)
    if counter is None or not (_is_our_process and _has_messages(contents)):
        return counter.count(contents) if counter else None
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(TEMPLATE_SECONDS, exit=True, file=nowhere)
        try:
            return counter.count(contents)
        finally:
            faulthandler.cancel_dump_traceback_later()


def _counter(key: str, pickled: bytes | None) -> BatchCounter | None:
    with _tasks_lock:
        if key not in _tasks and pickled:
            if len(_tasks) >= _KEPT_TASKS:
                del _tasks[next(iter(_tasks))]
            _tasks[key] = BatchCounter(pickle.loads(pickled))
        return _tasks.get(key)


class _Process(SpawnProcess):
    def start(self) -> None:
        """Hides the caller's script, which the new process would otherwise run again."""
        with _start_lock:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            had_threads = _BLAS_THREADS in os.environ
            os.environ.setdefault(_BLAS_THREADS, "1")  # or each process starts a thread per core
            try:
                super().start()
            finally:
                if not had_threads:
                    del os.environ[_BLAS_THREADS]
                sys.modules["__main__"] = main


class _Context(SpawnContext):
    Process = _Process


@contextmanager
def _processes(jobs: int, key: str, pickled: bytes) -> Iterator[Executor]:
    with TemporaryDirectory() as folder:
        # As an argument, it would make each process wait for the one before to start.
        file = Path(folder, "task")
        file.write_bytes(pickled)
        pool = ProcessPoolExecutor(jobs, _Context(), _start_worker, (key, file))
        try:
            yield pool
        except BaseException:
            _kill(pool)
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _kill(pool: ProcessPoolExecutor) -> None:
    """A huge row must not hold up Cancel, and Python has no public way to do this before 3.14."""
    for process in list(pool._processes.values()):
        process.kill()
    # Or the pool would wait for ever for the rest of a result that was half sent.
    pool._result_queue._writer.close()  # type: ignore[attr-defined]


def _start_worker(key: str, file: Path) -> None:
    global _is_our_process
    _is_our_process = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _counter(key, file.read_bytes())


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
