"""Which files of a model hold its vocabulary, in a folder or on the Hub."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from explorer.errors import FileError
from explorer.formats.table import FILE_NAMES, FORMATS, format_names
from explorer.translation import _

_SUBFOLDERS = ("", "tokenizer/", "original/", "snapshots/*/")  # the last is in the Hub's cache
_COMPANIONS = re.compile(
    r"(config|tokenizer_config|special_tokens_map|added_tokens|chat_template)\.json"
    r"|(chat_template|additional_chat_templates/[\w-]+)\.jinja"
)


def vocabulary_files(folder: Path) -> list[Path]:
    """The folder's best file first, then any that would do as well."""
    for subfolder in _SUBFOLDERS:
        for name in FILE_NAMES:
            if found := sorted(path for path in folder.glob(subfolder + name) if path.is_file()):
                return found
    remedy = _("Choose a folder with one of these, or open the file itself: {formats}.")
    raise FileError(
        folder, _("The folder holds no vocabulary"), remedy.format(formats=format_names())
    )


def hub_vocabulary_files(names: Collection[str]) -> list[str]:
    """Of a model's files, those of the best format that it has in full. Never its weights."""
    plain = [name for name in names if re.fullmatch(r"\w[\w.-]*", name)]
    for format in FORMATS:
        found = [[name for name in plain if fnmatchcase(name, glob)] for glob in format.hub_files]
        if found and all(found):
            return [name for matches in found for name in matches]
    return []


def companion_files(names: Collection[str]) -> list[str]:
    """Of a model's files, the settings and chat templates that `Companions` reads."""
    return [name for name in names if _COMPANIONS.fullmatch(name)]
