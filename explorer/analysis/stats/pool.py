"""Hands batches to a concurrent.futures executor, and takes their counts back in order."""

import faulthandler
import os
import pickle
import sys
import threading
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from explorer.analysis.stats.batches import BatchCounter, Counted, Task
from explorer.analysis.stats.process_pool import ProcessPool
from explorer.corpus.content import Content, Conversation, Several, parts_of
from explorer.engine.pickling import without_caches
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _, in_language

T = TypeVar("T")

_BATCHES_WITHOUT_PROCESSES = 6  # these are counted sooner than a process starts
_MEMORY = 850_000_000  # bytes, for all copies of the vocabularies; the rest of 1 GB is for rows
_PROCESS_BYTES, _BYTES_PER_TOKEN = 120_000_000, 300
TEMPLATE_SECONDS = 120  # for a batch of conversations, which takes about one
_MOST_JOBS = 64
_KEPT_TASKS = 2  # by each worker of an executor, which may serve several callers

_tasks: dict[str, BatchCounter] = {}
_tasks_lock = threading.Lock()


class _TaskKey(NamedTuple):
    """Goes along with each batch, in place of the task."""

    id: str
    language: str


def counted(
    task: Task,
    batches: Iterable[tuple[T, Sequence[Content]]],
    language: str,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[tuple[T, Counted]]:
    """The counts of each batch's contents, beside the batch's first part, which stays here.

    The reasons why rows failed are in `language`, whichever process counted them.
    """
    batches = iter(batches)
    key = _TaskKey(uuid.uuid4().hex, language)
    if executor is not None:
        yield from _in_order(executor, _count, key, task, batches, jobs or cores())
        return
    head = deque(islice(batches, _BATCHES_WITHOUT_PROCESSES + 1))
    here = jobs == 1 or len(head) <= _BATCHES_WITHOUT_PROCESSES
    jobs = 1 if here else min(jobs or default_jobs(task), _MOST_JOBS)
    counter = BatchCounter(task)
    batches = chain((head.popleft() for _each in range(len(head))), batches)
    for number, (kept, contents) in enumerate(batches):
        # A chat template is a stranger's program, which can be stopped only in another process.
        if _has_messages(contents) or (number > 0 and not here):
            rest = chain([(kept, contents)], batches)
            with ProcessPool(jobs) as pool:
                yield from _in_order(pool, _count_or_exit, key, task, rest, jobs)
            return
        with in_language(language):
            counts = counter.count(contents)  # the first figures wait for no process
        yield kept, counts


def _has_messages(contents: Sequence[Content]) -> bool:
    kinds = set(map(type, contents))
    if Several in kinds:
        kinds = {type(part) for content in contents for part in parts_of(content)}
    return Conversation in kinds


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def default_jobs(task: Task) -> int:
    """A process for each core, as far as their copies of the vocabularies fit in memory."""
    size = sum(len(tokenizer.model.ids) for tokenizer in task.tokenizers)
    fitting = _MEMORY // (_PROCESS_BYTES + _BYTES_PER_TOKEN * size) - 1  # we hold a copy too
    return min(cores(), max(fitting, 1))


def _in_order(
    executor: Executor,
    count: Callable[[_TaskKey, bytes | None, Sequence[Content]], Counted | None],
    key: _TaskKey,
    task: Task,
    batches: Iterator[tuple[T, Sequence[Content]]],
    jobs: int,
) -> Iterator[tuple[T, Counted]]:
    """Keeps a few batches a worker in flight.

    The task goes along with the first batch for each worker, and again with any batch that
    reaches a worker without it.
    """
    pickled = without_caches(task)
    flying: deque[tuple[T, Sequence[Content], Future[Counted | None]]] = deque()

    def oldest() -> tuple[T, Counted]:
        kept, contents, future = flying[0]
        while (result := _result(future)) is None:
            future = executor.submit(count, key, pickled, contents)
        flying.popleft()
        return kept, result

    try:
        for number, (kept, contents) in enumerate(batches):
            future = executor.submit(count, key, pickled if number < jobs else None, contents)
            flying.append((kept, contents, future))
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
        for _kept, _contents, future in flying:
            future.cancel()


def _result(future: "Future[T]") -> T:
    done = threading.Event()
    future.add_done_callback(lambda _future: done.set())
    while not done.wait(0.05):
        checkpoint()
    return future.result()


def _count(key: _TaskKey, pickled: bytes | None, contents: Sequence[Content]) -> Counted | None:
    """Runs in a worker. None asks for the task."""
    with _tasks_lock:
        if key.id not in _tasks and pickled:
            if len(_tasks) >= _KEPT_TASKS:
                del _tasks[next(iter(_tasks))]
            _tasks[key.id] = BatchCounter(pickle.loads(pickled))
        counter = _tasks.get(key.id)
    with in_language(key.language):
        return counter.count(contents) if counter else None


def _count_or_exit(
    key: _TaskKey, pickled: bytes | None, contents: Sequence[Content]
) -> Counted | None:
    """Runs in a process of our own, and ends it if a chat template does not finish."""
    if not _has_messages(contents):
        return _count(key, pickled, contents)
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(TEMPLATE_SECONDS, exit=True, file=nowhere)
        try:
            return _count(key, pickled, contents)
        finally:
            faulthandler.cancel_dump_traceback_later()
