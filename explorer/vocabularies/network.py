"""Requests with progress, a prompt cancel and a size limit."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from explorer.errors import ExplorerError
from explorer.progress import report
from explorer.translation import _
from explorer.vocabularies.failures import explained, response_of

T = TypeVar("T")

TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_BYTES = 256 << 20
_POLL_SECONDS = 0.03
_RETRY_SECONDS = (1, 3, 9)  # the waits after HTTP 429, unless the server asks for another
_LONGEST_WAIT = 60


@dataclass
class Transfer:
    """How far a download has come. Its methods raise when the download should stop."""

    name: str
    done: int = 0
    total: int = 0  # 0 when it is not known
    started: bool = False
    cancelled: bool = False
    from_hub: bool = True  # elsewhere, signing in to the Hub is no remedy
    limited: bool = True  # to MAX_DOWNLOAD_BYTES

    def start(self, total: int) -> None:
        self.started, self.total = True, total
        self.advance(0)

    def advance(self, count: int) -> None:
        self.done += count
        if self.limited:
            check_size(self.name, max(self.done, self.total))
        # A step back is a retry from the start, which huggingface_hub may repeat without end.
        if self.cancelled or count < 0:
            raise InterruptedError


def check_size(name: str, size: int) -> None:
    if size > MAX_DOWNLOAD_BYTES:
        message = _("{name} is over {limit} MB, the limit for a download.")
        raise ExplorerError(message.format(name=name, limit=MAX_DOWNLOAD_BYTES >> 20))


def run(name: str, request: Callable[[Transfer], T], title: str = "") -> T:
    """Makes a request for `name`, and repeats it while the server says that it is too busy."""
    title, waits = title or _("Downloading {name}").format(name=name), list(_RETRY_SECONDS)
    while True:
        transfer = Transfer(name)
        outcome = _attempt(request, transfer, title)
        if not (error := outcome.exception()) or isinstance(error, ExplorerError):
            return outcome.result()
        response = response_of(error)
        is_busy = response is not None and response.status_code == 429
        seconds = _wait_asked(response, usual=waits.pop(0)) if is_busy and waits else None
        if seconds is None or seconds > _LONGEST_WAIT:
            raise explained(error, name, transfer.from_hub, transfer.started) from error
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            report(_("The server is busy. Waiting to ask again for {name}").format(name=name))
            time.sleep(_POLL_SECONDS)


def _wait_asked(response: Any, usual: int) -> int:
    asked = response.headers.get("retry-after", "")
    return int(asked) if asked.isdecimal() else usual


def _attempt(request: Callable[[Transfer], T], transfer: Transfer, title: str) -> Future[T]:
    """Runs the request on its own thread, so that a cancel does not wait for it."""
    outcome = Future[T]()

    def work() -> None:
        try:
            outcome.set_result(request(transfer))
        except Exception as error:  # The HTTP library, and so its errors, vary with the version.
            outcome.set_exception(error)

    report(title)
    threading.Thread(target=work, daemon=True).start()
    try:
        while not wait([outcome], _POLL_SECONDS).done:
            report(title, transfer.done, transfer.total)
    finally:
        transfer.cancelled = True
    return outcome


def download(url: str, name: str) -> bytes:
    """The body at an address outside the Hub. Progress and messages call it `name`."""

    def receive(transfer: Transfer) -> bytes:
        from huggingface_hub import get_session

        transfer.from_hub = False
        body = bytearray()
        with get_session().stream("GET", url, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            compressed = "content-encoding" in response.headers
            transfer.start(0 if compressed else int(response.headers.get("content-length", 0)))
            for chunk in response.iter_bytes():
                transfer.advance(len(chunk))
                body += chunk
        return bytes(body)

    return run(name, receive)


def receive_range(
    url: str, start: int, stop: int | None, write: Callable[[bytes], object], transfer: Transfer
) -> bool:
    """Writes those bytes of a file on the Hub. Returns whether the server sent only them.

    One that ignores the range sends the whole file, which is then read as far as `stop`.
    """
    from huggingface_hub import get_session
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    last = "" if stop is None else stop - 1
    headers = build_hf_headers() | {"Range": f"bytes={start}-{last}", "Accept-Encoding": "identity"}
    with get_session().stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        is_range: bool = response.status_code == 206
        at = start if is_range else 0
        transfer.start(0 if stop is None else stop - at)
        for chunk in response.iter_bytes():
            transfer.advance(len(chunk))
            write(chunk[max(start - at, 0) : None if stop is None else stop - at])
            at += len(chunk)
            if stop is not None and at >= stop:
                return is_range
    if stop is not None:
        raise EOFError
    return is_range
