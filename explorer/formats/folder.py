"""Which files of a model hold its vocabulary, in a folder or on the Hub."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from explorer.errors import FileError
from explorer.formats.files import read_bytes
from explorer.formats.table import FILE_NAMES, FORMATS, Source, format_names
from explorer.translation import _

_SUBFOLDERS = ("", "tokenizer/", "original/", "snapshots/*/")  # the last is in the Hub's cache
# Vocabularies that are not read. Finding one lets the refusal name its format.
_UNREAD_NAMES = ("rwkv_vocab*.txt", "tokenizer.bin", "*.vocab", "*codes")
_CONFIG = "tokenizer_config.json"
_COMPANIONS = re.compile(
    r"((generation_|tokenizer_)?config|special_tokens_map|added_tokens|chat_template)\.json"
    r"|(chat_template|additional_chat_templates/[\w-]+)\.jinja"
)


def vocabulary_files(folder: Path) -> list[Path]:
    """The folder's best file first, then any that would do as well."""
    folder = _main_snapshot(folder) or folder
    for subfolder in _SUBFOLDERS:
        for name in FILE_NAMES:
            if found := sorted(filter(_may_hold_vocabulary, folder.glob(subfolder + name))):
                return found
        if found := sorted(filter(is_byt5_config, folder.glob(subfolder + _CONFIG))):
            return found
    for name in _UNREAD_NAMES:
        if found := sorted(filter(Path.is_file, folder.glob(name))):
            return found
    remedy = _("Choose a folder with one of these, or open the file itself: {formats}.")
    raise FileError(
        folder, _("The folder holds no vocabulary"), remedy.format(formats=format_names())
    )


def is_byt5_config(path: Path) -> bool:
    """Whether these are ByT5's settings, which stand in for a vocabulary file."""
    return path.name == _CONFIG and path.is_file() and b'"ByT5Tokenizer' in read_bytes(path)


def _main_snapshot(folder: Path) -> Path | None:
    """In a model's folder in the Hub's cache, the snapshot that `main` names."""
    if not (ref := folder / "refs" / "main").is_file():
        return None
    commit = read_bytes(ref).decode(errors="replace").strip()
    snapshot = folder / "snapshots" / commit
    return snapshot if commit.isalnum() and snapshot.is_dir() else None


def _may_hold_vocabulary(path: Path) -> bool:
    """An mmproj file holds only the image or audio encoder of a GGUF model."""
    return path.is_file() and not fnmatchcase(path.name.lower(), "*mmproj*.gguf")


def hub_vocabulary_files(names: Collection[str]) -> list[str]:
    """Of a model's files, those of the best format that it has in full. Never its weights."""
    plain = [name for name in names if re.fullmatch(r"\w[\w.-]*", name)]
    for format in FORMATS:
        for globs in (format.hub_files, *((glob,) for glob in format.other_hub_files)):
            found = [[name for name in plain if fnmatchcase(name, glob)] for glob in globs]
            if found and all(found):
                files = [name for matches in found for name in matches]
                if format.source is Source.PIECES and "merges.txt" not in plain:
                    files += {"vocab.json"}.intersection(plain)  # the ids of Marian and M2M
                return files
    return []


def companion_files(names: Collection[str]) -> list[str]:
    """Of a model's files, the settings and chat templates that `Companions` reads."""
    return [name for name in names if _COMPANIONS.fullmatch(name)]


def files_beside(path: Path) -> list[Path]:
    """The files that may be read along with this vocabulary file."""
    folder = path.parent
    found = [*folder.glob("*.json"), *folder.glob("*.jinja"), *folder.glob("additional_*/*.jinja")]
    names = [each.relative_to(folder).as_posix() for each in found]
    return [folder / name for name in names if _COMPANIONS.fullmatch(name) or name == "vocab.json"]
