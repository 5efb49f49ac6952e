"""Which file of a model folder holds its vocabulary."""

from pathlib import Path

from explorer.errors import FileError

# The most complete format first. Within a download cache, the files are under snapshots/.
_CANDIDATES = (
    "tokenizer.json",
    "tekken*.json",
    "tokenizer.model",
    "*.model",
    "*.model.v[0-9]*",
    "*.tiktoken",
    "*merges.txt",
    "vocab.bpe",
    "vocab.txt",
    "*.gguf",
    "*tokenizer.json",
    "vocab.json",
)
_PLACES = ("", "tokenizer/", "original/", "snapshots/*/")


def vocabulary_files(folder: Path) -> list[Path]:
    """The best file first, then any that would do as well."""
    for place in _PLACES:
        for candidate in _CANDIDATES:
            if found := sorted(path for path in folder.glob(place + candidate) if path.is_file()):
                return found
    raise FileError(
        folder,
        "The folder holds no vocabulary",
        "Choose one with a tokenizer.json, tokenizer.model, tekken.json, vocab.json and "
        "merges.txt, vocab.txt, .tiktoken or .gguf file, or open the file itself.",
    )
