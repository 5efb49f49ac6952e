"""See how language models cut text into tokens, and why.

tokenizer = explorer.load("gpt2")
tokenizer.encode("Hello 你好").ids
"""

from os import PathLike
from typing import TYPE_CHECKING

from explorer.errors import ExplorerError

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

__all__ = ["ExplorerError", "load"]
__version__ = "0.1.0"


def load(source: str | PathLike[str], pattern: str | None = None) -> "Tokenizer":
    """The tokenizer in a file or folder, or with that catalogue name or Hugging Face id.

    `pattern` is the split pattern, by name or in full, for a rank file that we do not know.
    """
    from explorer.vocabularies import sources

    return sources.load(source, pattern)
