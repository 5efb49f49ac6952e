"""What a request that failed means to the user: its cause, and the remedy."""

import json
import ssl
from collections.abc import Iterator
from typing import Any
from urllib.request import getproxies

from explorer.errors import ExplorerError
from explorer.translation import N_, _


class Unreachable(ExplorerError):
    """The server could not be asked at all."""


class NotFound(ExplorerError):
    """The server has nothing of that name for this user."""


def response_of(error: BaseException) -> Any:
    return getattr(error, "response", None) or getattr(error.__cause__, "response", None)


def explained(error: BaseException, name: str, from_hub: bool, started: bool) -> ExplorerError:
    if (response := response_of(error)) is not None:
        return _refused(response, name, from_hub)
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            message = _(
                "{name} was not fetched, because the server's certificate is not trusted "
                "({cause}). A company's proxy often signs with its own: set SSL_CERT_FILE to the "
                "file of your company's certificate, and start again."
            )
            return Unreachable(message.format(name=name, cause=cause))
        if isinstance(cause, json.JSONDecodeError):
            message = _(
                "A web page came in place of {name}. A proxy may be blocking the address, or this "
                "network may want you to sign in: open any site in a browser first."
            )
            return Unreachable(message.format(name=name))
    if isinstance(error, OSError) and error.errno:
        message = _(
            "The download of {name} cannot be kept ({cause}). Check that the disk has room and "
            "that you may write to Hugging Face's cache, or set HF_HUB_CACHE to another folder."
        )
        return ExplorerError(message.format(name=name, cause=error))
    if started:
        message = _("The download of {name} was interrupted. Check the connection and try again.")
        return ExplorerError(message.format(name=name))
    if type(error).__name__ == "ProxyError" and str(error).startswith("407"):
        return Unreachable(_(_plain_refusal(407)).format(name=name))
    return _not_connected(type(error).__name__, name)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _not_connected(cause: str, name: str) -> Unreachable:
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


def _refused(response: Any, name: str, from_hub: bool) -> ExplorerError:
    status, code = response.status_code, response.headers.get("x-error-code")
    # With a token that it accepts, the Hub answers 403 or 404 instead.
    if from_hub and status == 401 and "authorization" in response.request.headers:
        message = _(
            "Hugging Face rejected your access token when asked for {name}. It may have expired. "
            "Sign in again with “hf auth login”, or correct or unset HF_TOKEN."
        )
        return ExplorerError(message.format(name=name))
    kind = NotFound if status in (401, 404) and code != "GatedRepo" else ExplorerError
    refusal = _refusal(status, code) if from_hub else _plain_refusal(status)
    return kind(_(refusal).format(name=name, status=status))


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
    if status == 407:
        return N_(
            "Your proxy wants a user name and a password before it fetches {name} (HTTP 407). "
            "Write them into HTTPS_PROXY, as http://name:password@host:port."
        )
    if status in (401, 403, 404):
        return N_(
            "{name} was not found at its address, or was refused (HTTP {status}). Check any "
            "proxy, or get the file another way and open it."
        )
    return N_("The server could not send {name} (HTTP {status}). Try again later.")
