"""Saving a vocabulary in the format that the file's name asks for."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.formats.table import FORMATS, TOKENIZER_JSON, Format
from explorer.storage.atomic import write_atomically
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

OUTPUT_NAMES = tuple(name for format in FORMATS for name in format.saved_as)
"""The names that ask for another format than tokenizer.json."""


def file_types(*, byte_level: bool) -> dict[str, str]:
    """A save dialog's filters, each with the file name to suggest.

    Every format but tokenizer.json holds byte-level BPE only.
    """
    types = {f"{TOKENIZER_JSON.name} (*.json)": TOKENIZER_JSON.file_names[0]}
    for format in reversed(FORMATS):  # the plainest first
        if byte_level and format.saved_as:
            glob = format.saved_as[0]
            types[f"{_(format.name)} ({glob})"] = glob.replace("*", "tokenizer")
    return types


def save_as(tokenizer: "Tokenizer", path: Path) -> list[Path]:
    """Saves the vocabulary, and returns the files that were written."""
    files = contents(tokenizer, path)
    for file, text in files.items():
        write_atomically(file, text.encode())
    return list(files)


def check_savable(tokenizer: "Tokenizer", path: Path) -> None:
    """Raises what `save_as` would raise for a kind of vocabulary that the format cannot hold."""
    if _format_for(path) is not TOKENIZER_JSON:  # which holds all that we train
        contents(tokenizer, path)


def contents(tokenizer: "Tokenizer", path: Path) -> dict[Path, str]:
    """The text of each file to save. Raises UnsupportedError if the format cannot hold it."""
    write = _format_for(path).write
    assert write, "a format with saved_as needs a writer"
    return write(tokenizer, path)


def _format_for(path: Path) -> Format:
    for format in FORMATS:
        if any(fnmatchcase(path.name, name) for name in format.saved_as):
            return format
    return TOKENIZER_JSON
