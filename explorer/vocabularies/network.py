"""Downloading with progress, a prompt cancel, and a plain message for each way it can fail."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import TypeVar, cast

from explorer.errors import ExplorerError
from explorer.progress import checkpoint, report

T = TypeVar("T")

TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_BYTES = 256 << 20
_POLL_SECONDS = 0.03


class Unreachable(ExplorerError):
    """The server could not be asked at all."""


def interruptibly(call: Callable[[], T], waiting: Callable[[], None] = checkpoint) -> T:
    """Makes a blocking call on a thread that a cancel leaves behind instead of waiting for."""
    outcome: SimpleQueue[tuple[T | None, Exception | None]] = SimpleQueue()

    def run() -> None:
        try:
            outcome.put((call(), None))
        except Exception as error:
            outcome.put((None, error))

    threading.Thread(target=run, daemon=True).start()
    while True:
        waiting()
        try:
            result, error = outcome.get(timeout=_POLL_SECONDS)
        except Empty:
            continue
        if error:
            raise error
        return cast(T, result)


def download(url: str, name: str, headers: dict[str, str] | None = None) -> bytes:
    """The body at `url`. Progress and messages call it `name`."""
    body, abandoned = bytearray(), threading.Event()
    size = 0

    def receive() -> None:
        nonlocal size
        from huggingface_hub import get_session

        request = get_session().stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS)
        with explained(name), request as response:
            response.raise_for_status()
            if "content-encoding" not in response.headers:
                size = int(response.headers.get("content-length", 0))
            try:
                for chunk in response.iter_bytes():
                    body.extend(chunk)
                    if abandoned.is_set() or max(size, len(body)) > MAX_DOWNLOAD_BYTES:
                        break
            except Exception as error:
                raise ExplorerError(
                    f"The download of {name} was interrupted. Check the connection and try again."
                ) from error

    try:
        interruptibly(receive, lambda: report(f"Downloading {name}", len(body), size))
    finally:
        abandoned.set()
    if max(size, len(body)) > MAX_DOWNLOAD_BYTES:
        raise ExplorerError(f"{name} is over {MAX_DOWNLOAD_BYTES >> 20} MB: it is no vocabulary.")
    return bytes(body)


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turns a failed request into an ExplorerError."""
    try:
        yield
    except ExplorerError:
        raise
    except Exception as error:  # The HTTP library, and so its errors, vary with huggingface_hub.
        response = getattr(error, "response", None)
        if response is None:
            raise Unreachable(
                f"{name} is not on this computer yet, and you seem to be offline "
                f"({type(error).__name__}). Connect once to download it, or open a file."
            ) from error
        code = response.headers.get("x-error-code")
        raise ExplorerError(_refusal(name, response.status_code, code)) from error


def _refusal(name: str, status: int, code: str | None) -> str:
    if code == "GatedRepo":
        return (
            f"{name} is gated. Accept its licence on its page at huggingface.co, "
            "then sign in with “hf auth login” or set HF_TOKEN."
        )
    if status in (401, 404):  # The Hub does not tell strangers whether a repository exists.
        return (
            f"{name} was not found. Check the spelling; if it is private, "
            "sign in with “hf auth login” or set HF_TOKEN."
        )
    if status == 403:
        return f"The server refused {name} (HTTP 403). Check your access token and any proxy."
    return f"The server could not send {name} (HTTP {status}). Try again later."
