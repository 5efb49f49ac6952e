"""An executor whose processes can be killed in the middle of a call.

A call and its outcome are one pickle each. A thread waits for each call that is under way.
"""

import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from subprocess import Popen
from typing import Any, ParamSpec, TypeVar

from explorer.analysis import child_process

T = TypeVar("T")
P = ParamSpec("P")


class ProcessPool(Executor):
    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size)
        self._children: list[Popen[bytes]] = []
        self._idle: SimpleQueue[Popen[bytes]] = SimpleQueue()
        self._size = size

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Each of the first calls starts a process."""
        if len(self._children) < self._size:
            self._children.append(child_process.start("calls"))
            self._idle.put(self._children[-1])
        return self._threads.submit(self._call, partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kills the processes, so that a huge row does not hold up Cancel. Their calls fail."""
        for child in self._children:
            child_process.kill(child)
        self._threads.shutdown(cancel_futures=True)
        for child in self._children:
            assert child.stdout
            child.stdout.close()

    def _call(self, call: Callable[[], T]) -> T:
        request, child = pickle.dumps(call), self._idle.get()
        assert child.stdin and child.stdout
        result: T
        try:
            child.stdin.write(request)
            child.stdin.flush()
            result, error = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as ended:
            raise BrokenExecutor from ended
        finally:
            self._idle.put(child)
        if error:
            raise error
        return result


def serve() -> None:
    """Runs in each process of the pool."""
    calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()
    threading.Thread(target=_receive, args=(calls,), daemon=True).start()
    # A frozen program without a console may have no sys.stdout, but it has the pipes.
    with open(1, "wb") as outcomes:
        while True:
            call = calls.get()
            try:
                outcome = pickle.dumps((call(), None))
            except Exception as error:
                outcome = pickle.dumps((None, error))
            outcomes.write(outcome)
            outcomes.flush()


def _receive(calls: SimpleQueue[Callable[[], Any]]) -> None:
    """Ends the process when the parent has gone, even in the middle of a call."""
    try:
        with open(0, "rb") as requests:
            while True:
                calls.put(pickle.load(requests))
    finally:
        os._exit(1)
