"""Saving a vocabulary in the format that the file's name asks for."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.formats.table import FORMATS, TOKENIZER_JSON, Format, Source
from explorer.storage.atomic import write_atomically
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

OUTPUT_NAMES = tuple(name for format in FORMATS for name in format.saved_as)
"""The names that ask for another format than tokenizer.json."""


def file_types(*, byte_level: bool, pieces: bool = False) -> dict[str, str]:
    """A save dialog's filters, each with the file name to suggest.

    `pieces` is for a vocabulary in SentencePiece's style. The other formats hold byte-level BPE.
    """
    types = {f"{TOKENIZER_JSON.name} (*.json)": TOKENIZER_JSON.file_names[0]}
    for format in reversed(FORMATS):  # the plainest first
        if format.saved_as and (pieces if format.source is Source.PIECES else byte_level):
            glob = format.saved_as[0]
            types[f"{_(format.name)} ({glob})"] = glob.replace("*", "tokenizer")
    return types


def save_as(tokenizer: "Tokenizer", path: Path) -> list[Path]:
    """Saves the vocabulary, and returns the files that were written."""
    files = contents(tokenizer, path)
    for file, data in files.items():
        write_atomically(file, data.encode() if isinstance(data, str) else data)
    return list(files)


def check_savable(tokenizer: "Tokenizer", path: Path) -> None:
    """Raises what `save_as` would raise for a kind of vocabulary that the format cannot hold."""
    if _format_for(path) is not TOKENIZER_JSON or not tokenizer.vocabulary.byte_level:
        contents(tokenizer, path)


def saving_notes(tokenizer: "Tokenizer", path: Path) -> list[str]:
    """What the user should know about the file that `save_as` writes."""
    return _format_for(path).saving_notes(tokenizer)


def agreeing(tokenizer: "Tokenizer", paths: Sequence[Path]) -> tuple["Tokenizer", list[str]]:
    """The vocabulary to save to all of these, so that they give the same ids, and notes on it."""
    from explorer.formats.sentencepiece_export import as_sentencepiece

    if {_format_for(path).source is Source.PIECES for path in paths} != {True, False}:
        return tokenizer, []
    note = _(
        "A .model has no split pattern, so the other files are saved without one too, and give "
        "the same ids."
    )
    result = as_sentencepiece(tokenizer)
    return result, [note] * (result is not tokenizer)


def contents(tokenizer: "Tokenizer", path: Path) -> Mapping[Path, str | bytes]:
    """The content of each file to save. Raises UnsupportedError if the format cannot hold it."""
    write = _format_for(path).write
    assert write, "a format with saved_as needs a writer"
    return write(tokenizer, path)


def _format_for(path: Path) -> Format:
    for format in FORMATS:
        if any(fnmatchcase(path.name, name) for name in format.saved_as):
            return format
    return TOKENIZER_JSON
