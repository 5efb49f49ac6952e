"""Finds a short text that gives a token. Its own text may not: ##ing, or half a character."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from explorer.analysis.vocabulary.index import STRAY_BYTE, Index
from explorer.analysis.vocabulary.strings import as_text
from explorer.errors import ExplorerError

_TRIES = 400
_CONTINUATIONS = bytes(range(0x80, 0xC0))
_OPENERS = ("x", "re", "q", "z", "0", "я", "क", "ب", "あ", "中", ".")


def example(index: Index, token_id: int) -> str:
    """A short text that gives the token, or the empty string if none of the likely ones does."""
    candidates = texts_holding(index.tokenizer.vocabulary.bytes_of(token_id))
    for count in (2, _TRIES):  # nearly always one of the first two will do
        texts = list(islice(candidates, count))
        with suppress(ExplorerError):  # a vocabulary with no unknown token may refuse them
            encodings = index.tokenizer.encode_batch(texts) if texts else []
            for candidate, encoding in zip(texts, encodings, strict=True):
                if token_id in encoding.id_array:
                    return candidate
    return ""


def texts_holding(data: bytes) -> Iterator[str]:
    """Texts in which these bytes may become one token, the likeliest first."""
    text = as_text(data)
    return _completed(data) if STRAY_BYTE.search(text) else _surrounded(text)


def _surrounded(text: str) -> Iterator[str]:
    yield text.removeprefix(" ")
    yield text
    for before, after in product(("", *_OPENERS, text[:1]), ("", "x", "0", "中")):
        yield before + text + after
    yield "\U000f0000"  # a private character, for the unknown token


def _completed(data: bytes) -> Iterator[str]:
    """Texts that hold the data, with the bytes that its first and last characters lack."""
    heads = [b""]
    if data[0] in _CONTINUATIONS:
        heads = [bytes([lead]) for lead in (*range(0xE4, 0xF1), *range(0xC3, 0xE4))]
        heads += [b"\xf0\x9f", b"\xe4\xb8", b"\xe0\xa4", b"\xea\xb0", b"\xf0\x9f\x98"]
    for byte, count, head in product(_CONTINUATIONS, range(4), heads):
        if count or byte == _CONTINUATIONS[0]:
            text = as_text(head + data + bytes([byte]) * count)
            if not STRAY_BYTE.search(text):
                yield text
