"""Which of a model's files an address on Hugging Face needs, and which of them is opened."""

from collections.abc import Collection
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from explorer.formats.folder import companion_files, hub_vocabulary_files, is_byt5_config
from explorer.formats.table import FORMATS
from explorer.storage.folders import downloads_folder
from explorer.vocabularies.address import Address

_CONFIG = "tokenizer_config.json"
_SUBFOLDERS = ("", "tokenizer", "original")
_NO_VOCABULARY = (".md", ".safetensors")  # the page of such a file stands for its folder


class Wanted(NamedTuple):
    """Paths from the repository's root."""

    opened: str  # a folder or a file
    companions: list[str]
    vocabulary: list[str]
    moved: bool = False  # found in a subfolder that the address does not name


def wanted(address: Address, names: Collection[str]) -> Wanted | None:
    """None if the address leads to neither a vocabulary nor a tokenizer's config."""
    path = PurePosixPath(address.path)
    if address.is_file or address.path in names:
        if address.path not in names:
            return None
        if path.suffix not in _NO_VOCABULARY and not companion_files([path.name]):
            beside = _inside(path.parent, names)
            return _at(path, path.parent, beside, _with_partners(path.name, beside))
        path = path.parent
    for folder in (path / subfolder for subfolder in _SUBFOLDERS):
        inside = _inside(folder, names)
        if vocabulary := hub_vocabulary_files(inside):
            return _at(folder, folder, inside, vocabulary)._replace(moved=folder != path)
    inside = _inside(path, names)
    return _at(path, path, inside, []) if _CONFIG in inside else None


def has_vocabulary(snapshot: Path, files: Wanted) -> bool:
    """Once the files are in `snapshot`. Only its config tells ByT5, which has no other file."""
    return bool(files.vocabulary) or is_byt5_config(snapshot / files.opened / _CONFIG)


def absence_mark(path: Path) -> Path | None:
    """For a file of a snapshot, where the cache notes that the model has no such file."""
    for snapshot in path.parents:
        if snapshot.parent.name == "snapshots":
            return snapshot.parents[1] / ".no_exist" / snapshot.name / path.relative_to(snapshot)
    return None


def may_be_left_out(path: Path) -> bool:
    """Whether a download that lacks this file may be of a model that has it."""
    mark = absence_mark(path)
    return not mark.exists() if mark else path.is_relative_to(downloads_folder())


def mark_if_absent(path: Path) -> None:
    """Call it after a whole download. huggingface_hub makes the same mark on a 404."""
    if not path.exists() and (mark := absence_mark(path)):
        with suppress(OSError):
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()


def _inside(folder: PurePosixPath, names: Collection[str]) -> list[str]:
    prefix = "".join(f"{part}/" for part in folder.parts)
    return [name.removeprefix(prefix) for name in names if name.startswith(prefix)]


def _at(
    opened: PurePosixPath, folder: PurePosixPath, inside: list[str], vocabulary: list[str]
) -> Wanted:
    companions = [str(folder / name) for name in companion_files(inside)]
    return Wanted(str(opened), companions, [str(folder / name) for name in vocabulary])


def _with_partners(name: str, beside: list[str]) -> list[str]:
    """The file and, in a format of several files, the others."""
    for format in FORMATS:
        globs = format.file_names + format.other_names
        members = [n for n in beside if "/" not in n and any(fnmatchcase(n, g) for g in globs)]
        if name in members and len(format.hub_files) > 1:
            return members
    return [name]
