"""Saving a vocabulary in the format that the file's name asks for."""

import os
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from explorer.errors import ExplorerError, PatternNeeded
from explorer.formats.recognise import read_vocabulary
from explorer.formats.table import FORMATS, TOKENIZER_JSON, Format, Source
from explorer.storage.atomic import write_atomically, write_folder
from explorer.storage.outputs import check_output, same_files
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer


class SavedFiles(NamedTuple):
    paths: list[Path]
    notes: list[str]  # what the user should be told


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


def save_as(tokenizer: "Tokenizer", path: Path, inputs: Sequence[Path] = ()) -> SavedFiles:
    """Writes the format's files, all or none.

    Neither `inputs` nor the files that the vocabulary or its base came from are lost. One that
    holds a vocabulary is kept in a subfolder, and any other is refused.
    """
    inputs = [*inputs, *tokenizer.files]
    check_place(path, inputs)
    files = {
        file: data.encode() if isinstance(data, str) else data
        for file, data in contents(tokenizer, path).items()
    }
    old = [
        file
        for file, data in files.items()
        if (found := same_files(file, inputs)) and found[0].read_bytes() != data
    ]
    notes = saving_notes(tokenizer, path)
    if len(files) == 1 and not old:
        write_atomically(path, files[path])
    elif kept := write_folder(path.parent, {file.name: data for file, data in files.items()}, old):
        notes.append(kept_note(kept))
    return SavedFiles(list(files), notes)


def kept_note(folder: Path) -> str:
    return _("The files that were replaced are in {folder}.").format(folder=folder)


def files_for(path: Path) -> list[Path]:
    """The files that saving under this name writes: vocab.json and merges.txt go together."""
    names = _format_for(path).saved_as
    return [path.with_name(name) for name in names] if path.name in names else [path]


def check_place(path: Path, inputs: Sequence[Path]) -> None:
    """Raises what `save_as` would raise for this place, so that it is known before training."""
    for file in files_for(path):
        can_be_kept = same_files(file, inputs) and holds_vocabulary(file)
        check_output(file, () if can_be_kept else inputs)


def holds_vocabulary(path: Path) -> bool:
    """Whether it is a file that reads as a vocabulary, as our earlier output does."""
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path's method, it never raises)
        return False
    try:
        read_vocabulary(path)
    except ExplorerError as error:
        return isinstance(error, PatternNeeded)
    return True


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
    return result, [] if result is tokenizer else [note]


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
