"""Whether a file that the user opened is meant as a vocabulary or as a text."""

import re
from pathlib import Path

_VOCABULARY_NAME = re.compile(
    r"(tokenizer|vocab|encoder|tekken.*)\.json|(vocab|merges)\.txt|.*\.(model|tiktoken|gguf|bpe)"
)
_VOCABULARY_START = re.compile(
    rb"""(?sx) GGUF[\0-\3] | \#version:
    | \n .{1,2} \n . (<unk>|<pad>|<s>) \x15                            # SentencePiece
    | ([A-Za-z0-9+/]{2,}=* [ ] \d+ \r?\n){20}                         # ranks
    | \s* \{ .* "(added_tokens|pre_tokenizer|num_vocab_tokens)" \s* :
    | \s* \{ (\s* "([^"\\]|\\.)+" \s* : \s* \d+ ,){100}               # vocab.json
    | \[PAD\] \r?\n .* \[UNK\]"""
)


def looks_like_vocabulary(path: Path) -> bool:
    """Only decides where a file goes. A damaged vocabulary goes to the reader that can say why."""
    try:
        if path.is_dir() or _VOCABULARY_NAME.fullmatch(path.name.lower()):
            return True
        with path.open("rb") as file:
            return bool(_VOCABULARY_START.match(file.read(8192).removeprefix(b"\xef\xbb\xbf")))
    except OSError:
        return False
