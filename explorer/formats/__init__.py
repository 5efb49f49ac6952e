"""One module per vocabulary file format. Each produces the same `Tokenizer`."""

from explorer.formats.recognise import read_vocabulary

__all__ = ["read_vocabulary"]
