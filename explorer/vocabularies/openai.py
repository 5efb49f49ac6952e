"""OpenAI's rank files, from OpenAI's own address or from tiktoken's cache."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from explorer.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import downloads_folder
from explorer.translation import _
from explorer.vocabularies import network

ADDRESS = "https://openaipublic.blob.core.windows.net/encodings"
_SHA256 = {
    "r50k_base": "306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930",
    "p50k_base": "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069",
    "cl100k_base": "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
    "o200k_base": "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
}
VARIANTS = {"o200k_harmony": "o200k_base"}  # The same ranks with other special tokens.


def is_here(name: str) -> bool:
    name = VARIANTS.get(name, name)
    return any(map(os.path.isfile, (_own_path(name), _tiktoken_path(name))))


def fetch(name: str) -> Path:
    """The checked file. It is copied from tiktoken's cache, which is in a temporary folder."""
    name = VARIANTS.get(name, name)
    path = _own_path(name)
    if _intact(path, name):
        return path
    data = _intact(_tiktoken_path(name), name) or network.download(_url(name), name)
    if hashlib.sha256(data).hexdigest() != _SHA256[name]:
        raise ExplorerError(
            _(
                "The download of {name} is not the file that OpenAI published: its SHA-256 "
                "differs. A proxy or a sign-in page may have answered instead. Try another "
                "connection."
            ).format(name=name)
        )
    write_atomically(path, data)
    return path


def _url(name: str) -> str:
    return f"{ADDRESS}/{name}.tiktoken"


def _own_path(name: str) -> Path:
    return downloads_folder() / f"{name}.tiktoken"


def _tiktoken_path(name: str) -> Path:
    folder = os.environ.get("TIKTOKEN_CACHE_DIR") or os.environ.get("DATA_GYM_CACHE_DIR")
    key = hashlib.sha1(_url(name).encode(), usedforsecurity=False).hexdigest()
    return Path(folder or Path(tempfile.gettempdir(), "data-gym-cache"), key)


def _intact(path: Path, name: str) -> bytes | None:
    with suppress(OSError):
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() == _SHA256[name]:
            return data
    return None
