"""The table of vocabulary formats, from which files are recognised, chosen, fetched and saved.

A format's module is imported on first use, because the window's start waits for this one.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from explorer.formats.files import VocabularyFile
from explorer.translation import N_, _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer


class Source(Enum):
    """The kinds of vocabulary file, as far as the config files treat them differently."""

    JSON = auto()  # tokenizer.json
    PIECES = auto()  # SentencePiece
    RANKS = auto()
    PLAIN = auto()  # vocab.txt, or vocab.json with merges.txt
    COMPLETE = auto()  # a file that has its own settings, as GGUF does


@dataclass(frozen=True, kw_only=True)
class Format:
    """All that is known of a format outside its own module. File names are glob patterns."""

    name: str
    """What messages call it."""
    file_names: tuple[str, ...]
    """What is looked for in a folder, best first."""
    other_names: tuple[str, ...] = ()
    """What is looked for when no format's `file_names` are there."""
    hub_files: tuple[str, ...] = ()
    """What is fetched from a model that has them all. Empty for a format that holds weights."""
    other_hub_files: tuple[str, ...] = ()
    """Any one of these does in the place of `hub_files`."""
    signature: str
    """A regular expression for a file's start, strict enough that no ordinary text matches it."""
    resembles: Callable[[VocabularyFile], object]
    """A looser test, for a file that was opened as a vocabulary and has no format's signature."""
    read: Callable[[VocabularyFile], "Tokenizer"]
    source: Source = Source.COMPLETE
    saved_as: tuple[str, ...] = ()
    """The names that ask for this format when saving."""
    write: Callable[["Tokenizer", Path], Mapping[Path, str | bytes]] | None = None
    """Gives the content of each file to save."""
    saving_notes: Callable[["Tokenizer"], list[str]] = lambda tokenizer: []
    """Says where the saved file gives other ids."""


def _module(name: str) -> ModuleType:
    return import_module(f"explorer.formats.{name}")


TOKENIZER_JSON = Format(
    name="tokenizer.json",
    file_names=("tokenizer.json",),
    other_names=("*tokenizer.json",),
    hub_files=("tokenizer.json",),
    signature=r'(?s)\s*\{.*"(added_tokens|pre_tokenizer)"\s*:\s*[\[{n]',
    resembles=lambda file: isinstance(file.json.values.get("model"), dict),
    read=lambda file: _module("tokenizer_json").read(file.json),
    source=Source.JSON,
    write=lambda tokenizer, path: {path: _module("export").saved_json(tokenizer)},
    saving_notes=lambda tokenizer: _module("export").json_notes(tokenizer),
)

# The most complete format comes first: it is the one used of a folder or of a model on the Hub.
FORMATS = (
    TOKENIZER_JSON,
    Format(
        name="tekken.json",
        file_names=("tekken*.json",),
        hub_files=("tekken.json",),
        signature=r'(?s)\s*\{.*"config"\s*:\s*\{.*"num_vocab_tokens"\s*:',
        resembles=lambda file: (
            isinstance(file.json.values.get("config"), dict) and "vocab" in file.json.values
        ),
        read=lambda file: _module("tekken").read(file.json),
    ),
    Format(
        name="SentencePiece .model",
        file_names=("tokenizer.model", "*.model", "*.model.v[0-9]*", "source.spm", "*.spm"),
        hub_files=("*.model",),
        other_hub_files=("*.model.v[0-9]*", "source.spm"),
        signature=r"(?s)\n.{1,2}\n.(<unk>|<pad>|<s>)\x15",  # the first piece
        resembles=lambda file: re.match(
            rb"(?s)\n[\x03-\xff].?\n[\x01-\xff].{1,300}?[\x15\x18]", file.head
        ),
        source=Source.PIECES,
        read=lambda file: _module("sentencepiece_model").read(file.path),
        saved_as=("*.model",),
        write=lambda tokenizer, path: {path: _module("sentencepiece_export").model_file(tokenizer)},
        saving_notes=lambda tokenizer: _module("sentencepiece_export").model_notes(tokenizer),
    ),
    Format(
        name=N_("tiktoken rank file"),
        file_names=("*.tiktoken",),
        hub_files=("*.tiktoken",),
        signature=r"(?a)([A-Za-z0-9+/]{2,}=* \d+\r?\n){20}",
        resembles=lambda file: re.match(r"\s*[A-Za-z0-9+/]{2,}={0,2}[ \t]+\d+\s", file.text),
        source=Source.RANKS,
        read=lambda file: _module("ranks").read(file.path, file.pattern),
        saved_as=("*.tiktoken",),
        write=lambda tokenizer, path: {path: _module("export").rank_file(tokenizer)},
    ),
    Format(
        name=N_("vocab.json with merges.txt"),
        file_names=("*merges.txt", "vocab.bpe"),
        other_names=("vocab.json", "encoder.json"),
        hub_files=("vocab.json", "merges.txt"),
        signature=r'#version:|\s*\{(\s*"([^"\\]|\\.)+"\s*:\s*\d+,){100}',
        resembles=lambda file: _module("vocab_merges").resembles(file),
        source=Source.PLAIN,
        read=lambda file: _module("vocab_merges").read(file),
        saved_as=("vocab.json", "merges.txt"),
        write=lambda tokenizer, path: _module("vocab_merges").write(tokenizer, path),
    ),
    Format(
        name="vocab.txt",
        file_names=("vocab.txt",),
        hub_files=("vocab.txt",),
        signature=r"(?s)\[PAD\]\r?\n.*\[UNK\]",
        resembles=lambda file: re.search(r"(?m)(?:^|\r)\[UNK\]\s*?(?:$|\r)", file.text),
        source=Source.PLAIN,
        read=lambda file: _module("vocab_txt").read(file.path),
    ),
    Format(
        name="GGUF",
        file_names=("*.gguf",),
        signature=r"GGUF[\x00-\x03]",
        resembles=lambda file: file.head.startswith(b"GGUF"),
        read=lambda file: _module("gguf.reader").read(file.path),
    ),
)

FILE_NAMES = (
    *(name for format in FORMATS for name in format.file_names),
    *(name for format in FORMATS for name in format.other_names),
)
FILE_ENDINGS = tuple(Path(format.file_names[0]).suffix for format in FORMATS)


def format_names() -> str:
    """The formats as a list for a message."""
    return ", ".join(_(format.name) for format in FORMATS)
