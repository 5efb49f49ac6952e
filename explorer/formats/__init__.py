"""A module per vocabulary file format, listed in table.py. Each produces a `Tokenizer`."""

from explorer.formats.recognise import read_vocabulary

__all__ = ["read_vocabulary"]
