"""A model's tokenizer files from Hugging Face. Weights are never fetched."""

import os
import re
import shutil
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from explorer.errors import ExplorerError, FileError
from explorer.progress import report
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import downloads_folder
from explorer.vocabularies import network

_REPOSITORY = re.compile(r"(?!.*(--|\.\.))\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)
# The first group that a model has in full is enough.
_VOCABULARIES = (
    ("tokenizer.json",),
    ("tekken.json",),
    ("vocab.json", "merges.txt"),
    ("*.model",),
    ("*.tiktoken",),
    ("vocab.txt",),
)
_COMPANIONS = re.compile(
    r"(config|tokenizer_config|special_tokens_map|added_tokens|chat_template)\.json"
    r"|(chat_template|additional_chat_templates/[\w-]+)\.jinja"
)


def is_repository(text: str) -> bool:
    return _REPOSITORY.fullmatch(text) is not None


def local_copy(repository: str) -> Path | None:
    """Our own download, or else a whole one that another program left in the Hub's cache."""
    if (own := _own_folder(repository)).is_dir():
        return own
    shared = _shared_copy(repository)
    return shared if shared and (shared / "tokenizer_config.json").exists() else None


def downloaded() -> list[str]:
    return sorted(path.name.replace("--", "/") for path in downloads_folder().glob("*--*"))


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


def _own_folder(repository: str) -> Path:
    return downloads_folder() / repository.replace("/", "--")


def _shared_folder(repository: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, "models--" + repository.replace("/", "--"))


def _shared_copy(repository: str) -> Path | None:
    try:
        commit = (_shared_folder(repository) / "refs" / "main").read_text("ascii").strip()
        folder = _shared_folder(repository) / "snapshots" / commit
        names = [path.name for path in folder.iterdir() if path.is_file()]
    except (OSError, ValueError):
        return None
    return folder if _vocabulary_files(names) else None


def _vocabulary_files(names: Collection[str]) -> list[str]:
    plain = [name for name in names if re.fullmatch(r"\w[\w.-]*", name)]
    for group in _VOCABULARIES:
        found = [[name for name in plain if fnmatchcase(name, pattern)] for pattern in group]
        if all(found):
            return [name for matches in found for name in matches]
    return []


def _list_files(repository: str) -> tuple[str, list[str]]:
    from huggingface_hub import HfApi

    with network.explained(repository):
        info = HfApi().model_info(repository, timeout=network.TIMEOUT_SECONDS)
    return info.sha or "main", [file.rfilename for file in info.siblings or ()]


def _download(repository: str) -> Path:
    report(f"Looking up {repository}")
    commit, names = network.interruptibly(lambda: _list_files(repository))
    vocabulary = _vocabulary_files(names)
    if not vocabulary:
        raise ExplorerError(
            f"{repository} has no tokenizer files. Choose the model that it was made from or, "
            "if it is a GGUF model, download a .gguf file and open that."
        )
    folder = _own_folder(repository)
    # The folder appears whole or not at all.
    draft = folder.with_name(f".{os.urandom(8).hex()}.part")
    try:
        for name in [*vocabulary, *filter(_COMPANIONS.fullmatch, names)]:
            write_atomically(draft / name, _file(repository, commit, name))
        draft.rename(folder)
    except OSError as error:
        if not folder.is_dir():  # Otherwise another running copy was quicker.
            cause = f"the download cannot be kept ({error.strerror})"
            raise FileError(folder, cause, "Check that you may write there.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _file(repository: str, commit: str, name: str) -> bytes:
    from huggingface_hub import hf_hub_url
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined, unused-ignore]

    shared = _shared_folder(repository) / "snapshots" / commit / name
    if shared.is_file():
        return shared.read_bytes()
    # hf_hub_download reports progress only every 10 MB, which is more than most vocabularies.
    url = hf_hub_url(repository, name, revision=commit)
    return network.download(url, repository, build_hf_headers())
