"""Keeps Ctrl-C, `kill` and a closed terminal from leaving a write half done.

Python handles signals on the main thread only, so on any other these do nothing.
"""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

_ENDING = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def put_off() -> Iterator[None]:
    """A signal that arrives inside takes effect at the end."""
    arrived: list[int] = []
    restorable = [each for each in _ENDING if signal.getsignal(each) is not None]
    try:
        with _handled(restorable, arrived.append):
            yield
    finally:
        for number in arrived:
            signal.raise_signal(number)


@contextmanager
def cleaning_up(clean: Callable[[], object]) -> Iterator[None]:
    """Calls `clean` at the end, and also before a signal ends the process."""

    def clean_and_end(number: int) -> None:
        clean()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = [each for each in _ENDING if signal.getsignal(each) == signal.SIG_DFL]
    with _handled(fatal, clean_and_end):
        try:
            yield
        finally:
            clean()


@contextmanager
def _handled(signals: Iterable[int], handle: Callable[[int], object]) -> Iterator[None]:
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for each in signals:
                restore.callback(signal.signal, each, signal.getsignal(each))
                signal.signal(each, lambda number, _frame: handle(number))
        yield
