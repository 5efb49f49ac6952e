"""Tell a vocabulary file's format from its content.

A format's module is imported when it is needed, because the window's start waits for this one.
"""

from dataclasses import replace
from pathlib import Path

import regex

from explorer.engine.tokenizer import ChatFormat, Tokenizer
from explorer.errors import ExplorerError, FileError
from explorer.formats import tokenizer_json
from explorer.formats.byte_level import chosen_pattern
from explorer.formats.companions import Companions
from explorer.formats.files import DOWNLOAD_AGAIN, Fields, blaming, decoded, read_json
from explorer.formats.folder import vocabulary_files
from explorer.progress import report

_HEAD = 1 << 16
_SENTENCEPIECE = regex.compile(
    rb"(?s)\n[\x03-\xff].?\n[\x01-\xff].{1,300}?[\x15\x18]"
)  # a first piece
_RANK_LINE = regex.compile(r"\s*[A-Za-z0-9+/]{2,}={0,2}[ \t]+\d+\s")
_MERGE_LINES = regex.compile(r"#version|(?:\S+ \S+\r?\n){3}")
_HTML = regex.compile(r"(?i)\s*<(?:!doctype|html|head|body|\?xml|!--|meta|title|script|div)")
_GENERIC_NAMES = regex.compile(
    r"tokenizer|vocab|merges|encoder|spiece|sentencepiece.*|tekken|model"
)
_FORMATS = (
    "Open a tokenizer.json, a SentencePiece .model, a tiktoken rank file, tekken.json, "
    "vocab.json with merges.txt, vocab.txt, a GGUF file or a model folder."
)


def read_vocabulary(path: Path | str, pattern: str | None = None) -> Tokenizer:
    """Read a vocabulary file or a model folder.

    `pattern` is for the formats that store no split pattern: a name or a regular expression.
    """
    path, notes = Path(path), []
    report(f"Reading {path.name}")
    if pattern:
        chosen_pattern(pattern)
    with blaming(path):
        if path.is_dir():
            path, *others = vocabulary_files(path)
            if others:
                notes.append(f"The folder holds several vocabularies. This is {path.name}.")
    with blaming(path):
        tokenizer = _read_file(path, pattern)
        chat = tokenizer.chat
        if chat == ChatFormat():
            try:
                chat = Companions(path.parent).chat_format()
            except ExplorerError as error:  # the ids do not depend on it
                notes.append(f"The chat template could not be read. {error}")
        name = tokenizer.name or _name(path)
        tokenizer = replace(tokenizer, name=name, notes=(*notes, *tokenizer.notes), chat=chat)
        for id_ in tokenizer.prefix_ids + tokenizer.suffix_ids:
            if id_ not in tokenizer.vocabulary:
                raise ExplorerError(f"It adds the id {id_} to every text, but has no such token")
        return tokenizer.prepared()


def _read_file(path: Path, pattern: str | None) -> Tokenizer:
    with path.open("rb") as file:
        head = file.read(_HEAD)
    text = decoded(head, errors="replace")
    if head.startswith(b"GGUF"):
        from explorer.formats import gguf

        return gguf.read(path)
    if _SENTENCEPIECE.match(head):
        from explorer.formats import sentencepiece_model

        return sentencepiece_model.read(path)
    if not text.strip():
        raise FileError(path, "The file is empty", DOWNLOAD_AGAIN)
    if text.startswith("version https://git-lfs"):
        cause = "It is a Git LFS pointer, not the file itself"
        raise FileError(
            path, cause, "Run `git lfs pull`, or download the file from the model's page."
        )
    if _HTML.match(text):
        cause = "It is an HTML page, not a vocabulary"
        raise FileError(path, cause, "Use the page's download or raw link, and sign in if it asks.")
    if regex.match(r'\s*\{\s*(?:["}]|$)', text):
        return _read_json(path, Fields(read_json(path), "The file"), pattern)
    if _RANK_LINE.match(text):
        from explorer.formats import ranks

        return ranks.read(path, pattern)
    if regex.search(r"(?m)(?:^|\r)\[UNK\]\s*?(?:$|\r)", text):
        from explorer.formats import vocab_txt

        return vocab_txt.read(path)
    if _MERGE_LINES.match(text):
        from explorer.formats import vocab_merges

        return vocab_merges.read_from_merges(path, pattern)
    raise FileError(path, "It is not a vocabulary in any format that we know", _FORMATS)


def _read_json(path: Path, file: Fields, pattern: str | None) -> Tokenizer:
    values = file.values
    if isinstance(values.get("model"), dict):
        return tokenizer_json.read(file)
    if isinstance(values.get("config"), dict) and "vocab" in values:
        from explorer.formats import tekken

        return tekken.read(file)
    if len(values) > 100 and isinstance(next(iter(values.values())), int):
        from explorer.formats import vocab_merges

        return vocab_merges.read_from_vocab(path, pattern)
    if {"tokenizer_class", "model_max_length", "model_type", "do_lower_case"} & values.keys():
        raise FileError(path, "It holds a model's settings, not its vocabulary", "Open its folder.")
    raise FileError(path, "This JSON is not a vocabulary in any format that we know", _FORMATS)


def _name(path: Path) -> str:
    """The file's name, or the folder's where the file has one that every model uses."""
    if not _GENERIC_NAMES.fullmatch(path.stem):
        return path.name if path.suffix[1:].removeprefix("v").isdecimal() else path.stem
    folder = path.absolute().parent
    if folder.parent.name == "snapshots":
        return folder.parent.parent.name.removeprefix("models--").replace("--", "/")
    return folder.name
