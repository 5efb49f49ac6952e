"""A model's tokenizer files from Hugging Face, through huggingface_hub and into its cache.

Other programs share that cache and move its `main` on. So each download has a record of ours,
which names its commit and files: the vocabulary then stays as it was downloaded.
"""

import json
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from explorer.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import data_folder, downloads_folder
from explorer.translation import _
from explorer.vocabularies import network

FORMAT_VERSION = 1
CHUNK_BYTES = 1 << 16
_REPOSITORY = re.compile(r"(?!.*(--|\.\.))\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)
_CONFIG = "tokenizer_config.json"


def is_repository(text: str) -> bool:
    return _REPOSITORY.fullmatch(text) is not None


def local_copy(repository: str) -> Path | None:
    """The folder of our download, or else of a whole one that another program made."""
    if folder := _own_copy(repository):
        return folder
    shared = _shared_copy(repository)
    return shared if shared and (shared / _CONFIG).exists() else None


def downloaded() -> list[str]:
    """The models that the user downloaded here and that are still on this computer."""
    paths = [*downloads_folder().glob("*--*"), *_records().glob("*--*")]
    return sorted(filter(_own_copy, {path.name.replace("--", "/") for path in paths}))


def fetch(repository: str) -> Path:
    """A folder with the model's tokenizer files. The network is used only the first time."""
    if folder := local_copy(repository):
        return folder
    try:
        return _download(repository)
    except network.Unreachable:
        if folder := _shared_copy(repository):
            return folder
        raise


def _records() -> Path:
    return data_folder() / f"hub-v{FORMAT_VERSION}"


def _flat(repository: str) -> str:
    return repository.replace("/", "--")


def _cache(repository: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{_flat(repository)}").expanduser()


def _own_copy(repository: str) -> Path | None:
    """The model's folder in downloads-v1, or else the snapshot that its record names."""
    if (folder := downloads_folder() / _flat(repository)).is_dir():
        return folder
    with suppress(OSError, ValueError, LookupError, TypeError):
        record = json.loads((_records() / _flat(repository)).read_bytes())
        folder = _cache(repository) / "snapshots" / str(record["commit"])
        if all((folder / name).is_file() for name in record["files"]):
            return folder
    return None


def _shared_copy(repository: str) -> Path | None:
    """The cache's snapshot of `main`, if it has a vocabulary."""
    from explorer.formats.folder import hub_vocabulary_files

    with suppress(OSError, ValueError):
        commit = (_cache(repository) / "refs" / "main").read_text("ascii").strip()
        folder = _cache(repository) / "snapshots" / commit
        if hub_vocabulary_files([path.name for path in folder.iterdir() if path.is_file()]):
            return folder
    return None


def _download(repository: str) -> Path:
    from explorer.formats.folder import companion_files, hub_vocabulary_files

    title = _("Looking up {name}").format(name=repository)
    commit, sizes = network.run(repository, partial(_list_files, repository), title)
    vocabulary = hub_vocabulary_files(sizes)
    if not vocabulary:
        message = _(
            "{name} has no tokenizer files. Choose the model that it was made from or, "
            "if it is a GGUF model, download a .gguf file and open that."
        )
        raise ExplorerError(message.format(name=repository))
    # What `local_copy` looks for comes last, so that half a download never counts as whole.
    names = [*sorted(companion_files(sizes), key=lambda name: name == _CONFIG), *vocabulary]
    network.check_size(repository, max(sizes[name] for name in names))
    for name in names:
        network.run(repository, partial(_download_file, repository, commit, name))
    # Asking for `main` marks the snapshot as in use, so that `hf cache prune` keeps it. A `main`
    # that is there is left alone: it may lead another program to the weights of an older commit.
    if not (_cache(repository) / "refs" / "main").exists():
        network.run(repository, partial(_download_file, repository, "main", names[-1]))
    record = json.dumps({"commit": commit, "files": names})
    write_atomically(_records() / _flat(repository), record.encode())
    return _cache(repository) / "snapshots" / commit


def _list_files(repository: str, transfer: network.Transfer) -> tuple[str, dict[str, int]]:
    """The model's newest commit, and the size of each file (0 where it is not given)."""
    from huggingface_hub import HfApi

    info = HfApi().model_info(repository, timeout=network.TIMEOUT_SECONDS, files_metadata=True)
    return str(info.sha), {file.rfilename: file.size or 0 for file in info.siblings or ()}


def _download_file(repository: str, revision: str, name: str, transfer: network.Transfer) -> None:
    from huggingface_hub import constants, hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        """Passes the library's progress to `transfer`, and draws nothing."""

        def __init__(self, total: int | None = None, **options: Any) -> None:
            super().__init__(total=total, disable=True)
            transfer.start(total or 0)

        def update(self, n: int = 1) -> None:
            transfer.advance(n)

        def update_transfer(self, n: int = 1) -> None:
            """With this method and the next, a Xet download makes one bar instead of two."""

        def set_transfer_postfix_str(self, text: str, refresh: bool = True) -> None:
            pass

    # The library reports, and can be stopped, once a chunk. Its 10 MB exceed most vocabularies.
    usual, constants.DOWNLOAD_CHUNK_SIZE = constants.DOWNLOAD_CHUNK_SIZE, CHUNK_BYTES
    try:
        hf_hub_download(repository, name, revision=revision, tqdm_class=Bar)
    finally:
        if usual != CHUNK_BYTES:  # otherwise a download beside this one restores it
            constants.DOWNLOAD_CHUNK_SIZE = usual
