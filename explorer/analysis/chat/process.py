"""Runs templates in a child process, under a cap on time and memory.

A template is a stranger's program. Jinja's sandbox keeps it from files and the network, but only
a process can be stopped in the middle of 9 ** 9 ** 9. The child is kept for the next request.
"""

import atexit
import json
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from explorer.analysis import child_process
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _, current_language

SECONDS = 3
MEMORY = 500_000_000  # bytes

_START_SECONDS = 60
_PATIENCE = 0.25  # seconds that an unwanted render may go on, as that is quicker than a new child
_POLL = 0.01


class TemplateStopped(ExplorerError):
    """A template went past a limit on time, memory or length."""


def too_large() -> TemplateStopped:
    message = _("The template was stopped: it needed over {size} MB of memory.")
    return TemplateStopped(message.format(size=MEMORY // 10**6))


def _ended() -> TemplateStopped:
    return TemplateStopped(_("The template was stopped: the process that ran it has ended."))


class _Child:
    def __init__(self) -> None:
        self._process = child_process.start("templates")
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._pid = 0  # on Windows, that of `_process` may be a launcher's
        threading.Thread(target=self._read, daemon=True).start()
        atexit.register(self.stop)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes) -> bytes:
        """Returns the child's answer. If this is cancelled while the child starts, it is kept."""
        deadline = time.monotonic() + _START_SECONDS
        while not self._pid:
            checkpoint()
            if time.monotonic() > deadline:
                self.stop()
                raise _ended()
            self._pid = int(self._line() or 0)
        try:
            return self._watched(request)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        atexit.unregister(self.stop)
        child_process.kill(self._process)

    def _watched(self, request: bytes) -> bytes:
        import psutil

        assert self._process.stdin
        self._process.stdin.write(request + b"\n")
        self._process.stdin.flush()
        start = time.monotonic()
        while not (answer := self._line()):
            with suppress(psutil.Error):
                if psutil.Process(self._pid).memory_info().rss > MEMORY:
                    raise too_large()
            if time.monotonic() > start + SECONDS:
                message = _("The template was stopped: it ran for over {seconds} seconds.")
                raise TemplateStopped(message.format(seconds=SECONDS))
            if time.monotonic() > start + _PATIENCE:
                checkpoint()
        return answer

    def _line(self) -> bytes | None:
        try:
            line = self._lines.get(timeout=_POLL)
        except Empty:
            return None
        if not line.endswith(b"\n"):
            self.stop()
            raise _ended()
        return line

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")


_turn = threading.Lock()
_child: _Child | None = None


def render(template: str, variables: Mapping[str, object]) -> str:
    text: str = _answer(template, variables)["text"]
    return text


def generation_spans(template: str, variables: Mapping[str, object]) -> list[list[int]]:
    """Where each {% generation %} block starts and ends in the text, in characters."""
    spans: list[list[int]] = _answer(template, variables)["spans"]
    return spans


def _answer(template: str, variables: Mapping[str, object]) -> dict[str, Any]:
    global _child
    asked = {"template": template, "variables": variables, "language": current_language()}
    request = json.dumps(asked, default=str).encode()
    with _turn:
        checkpoint()
        try:
            if _child is None or not _child.alive:
                _child = _Child()
            answer: dict[str, Any] = json.loads(_child.ask(request))
        except OSError as error:
            message = _("The template could not be run: {cause}")
            raise ExplorerError(message.format(cause=error)) from error
    if "error" in answer:
        raise (TemplateStopped if answer["stopped"] else ExplorerError)(answer["error"])
    return answer
