"""How long work reports progress, gives way and is cancelled.

Long functions are plain functions that call `checkpoint` or `report` every few milliseconds.
Both do nothing unless the caller is `watching`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(BaseException):
    """Raised by an observer to end the work. Like KeyboardInterrupt, it is not an error."""


@dataclass(frozen=True)
class Progress:
    title: str
    done: int = 0
    total: int = 0  # 0 when it is not known


Observer = Callable[[Progress | None], None]
"""Called on the working thread, with None at a bare checkpoint. It may sleep or raise Cancelled."""

_observer: ContextVar[Observer | None] = ContextVar("observer", default=None)


@contextmanager
def watching(observer: Observer) -> Iterator[None]:
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


def checkpoint() -> None:
    if observer := _observer.get():
        observer(None)


def report(title: str, done: int = 0, total: int = 0) -> None:
    if observer := _observer.get():
        observer(Progress(title, done, total))


def blocks(count: int, size: int) -> Iterator[slice]:
    """Slices that cover range(count), with a checkpoint before each."""
    for start in range(0, count, size):
        checkpoint()
        yield slice(start, min(start + size, count))
