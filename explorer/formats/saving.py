"""Saving a vocabulary in the format that the file's name asks for."""

from pathlib import Path

from explorer.engine.tokenizer import Tokenizer
from explorer.formats import export
from explorer.storage.atomic import write_atomically


def contents(tokenizer: Tokenizer, path: Path) -> dict[Path, str]:
    """The files that saving would write: NAME.tiktoken, vocab.json with merges.txt, or else a
    tokenizer.json. Raises UnsupportedError if the format cannot hold this vocabulary.
    """
    if path.suffix == ".tiktoken":
        return {path: export.rank_file(tokenizer)}
    if path.name in ("vocab.json", "merges.txt"):
        vocab, merges = export.vocab_and_merges(tokenizer)
        return {path.with_name("vocab.json"): vocab, path.with_name("merges.txt"): merges}
    return {path: export.tokenizer_json(tokenizer)}


def save_as(tokenizer: Tokenizer, path: Path) -> list[Path]:
    files = contents(tokenizer, path)
    for file, text in files.items():
        write_atomically(file, text.encode())
    return list(files)
