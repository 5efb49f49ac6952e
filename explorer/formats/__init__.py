"""A module per vocabulary file format, listed in table.py. Each produces a `Tokenizer`."""
