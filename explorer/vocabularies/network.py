"""Requests with progress, a prompt cancel, a size limit and a plain message for each failure."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from explorer.errors import ExplorerError
from explorer.progress import report
from explorer.translation import N_, _

T = TypeVar("T")

TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_BYTES = 256 << 20
_POLL_SECONDS = 0.03
_RETRY_SECONDS = (1, 3, 9)  # the waits after HTTP 429, unless the server asks for another
_LONGEST_WAIT = 60


class Unreachable(ExplorerError):
    """The server could not be asked at all."""


class NotFound(ExplorerError):
    """The server has nothing of that name for this user."""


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
        response = _response(error)
        if response is None or response.status_code != 429 or not waits:
            raise _explained(error, transfer) from error
        asked, usual = response.headers.get("retry-after", ""), waits.pop(0)
        if (seconds := int(asked) if asked.isdecimal() else usual) > _LONGEST_WAIT:
            raise _explained(error, transfer) from error
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            report(_("The server is busy. Waiting to ask again for {name}").format(name=name))
            time.sleep(_POLL_SECONDS)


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


def _response(error: BaseException) -> Any:
    return getattr(error, "response", None) or getattr(error.__cause__, "response", None)


def _explained(error: BaseException, transfer: Transfer) -> ExplorerError:
    from urllib.request import getproxies

    name = transfer.name
    if (response := _response(error)) is not None:
        status, code = response.status_code, response.headers.get("x-error-code")
        kind = NotFound if status in (401, 404) and code != "GatedRepo" else ExplorerError
        refusal = _refusal(status, code) if transfer.from_hub else _plain_refusal(status)
        return kind(_(refusal).format(name=name, status=status))
    if isinstance(error, OSError) and error.errno:
        message = _(
            "The download of {name} cannot be kept ({cause}). Check that the disk has room and "
            "that you may write to Hugging Face's cache, or set HF_HUB_CACHE to another folder."
        )
        return ExplorerError(message.format(name=name, cause=error))
    if transfer.started:
        message = _("The download of {name} was interrupted. Check the connection and try again.")
        return ExplorerError(message.format(name=name))
    cause = type(error).__name__
    has_socks = any(proxy.lower().startswith("socks") for proxy in getproxies().values())
    if cause != "OfflineModeIsEnabled" and (has_socks or cause == "ProxyError"):
        message = _(
            "{name} could not be fetched through your proxy ({cause}). Check that it is running, "
            "and check HTTPS_PROXY and ALL_PROXY: a SOCKS proxy is written socks5://host:port."
        )
        return Unreachable(message.format(name=name, cause=cause))
    message = _(
        "{name} is not on this computer yet, and you seem to be offline ({cause}). "
        "Connect once to download it, or open a file."
    )
    return Unreachable(message.format(name=name, cause=cause))


def _refusal(status: int, code: str | None) -> str:
    if code == "GatedRepo":
        return N_(
            "{name} is gated. Accept its licence on its page at huggingface.co, "
            "then sign in with “hf auth login” or set HF_TOKEN."
        )
    if code == "RevisionNotFound":
        return N_("{name} was not found: the model has no such branch, tag or commit.")
    if status == 429:
        return N_(
            "The server has had too many requests and did not send {name} (HTTP 429). Try again "
            "in a few minutes; signing in with “hf auth login” raises Hugging Face's limit."
        )
    if status in (401, 404):  # The Hub does not tell strangers whether a repository exists.
        return N_(
            "{name} was not found. Check the spelling; if it is private, "
            "sign in with “hf auth login” or set HF_TOKEN."
        )
    if status == 403:
        return N_("The server refused {name} (HTTP 403). Check your access token and any proxy.")
    return _plain_refusal(status)


def _plain_refusal(status: int) -> str:
    if status in (401, 403, 404):
        return N_(
            "{name} was not found at its address, or was refused (HTTP {status}). Check any "
            "proxy, or get the file another way and open it."
        )
    return N_("The server could not send {name} (HTTP {status}). Try again later.")
