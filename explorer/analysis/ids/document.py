"""Ids as a document, so that they can be shown like the tokens of any text."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from explorer.analysis.ids.decoding import STRAY_BYTES
from explorer.engine.document import Document
from explorer.engine.encoding import Encoding
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import blocks


def own_document(ids: list[int], text: str, tokenizer: Tokenizer) -> Document | None:
    """The document of their text, if that has these very ids."""
    with suppress(ExplorerError):
        document = Document.of(tokenizer, text)
        if document.encoding.ids == ids:
            return document
    return None


def spelled_document(ids: list[int], tokenizer: Tokenizer) -> Document:
    """The tokens' bytes in a row, with a � for each byte that is no part of a character.

    No stage cut them, so each token is a pre-token of its own. An id that the vocabulary lacks has
    an empty span.
    """
    data, spans = bytearray(), []
    for space, part in _parts(ids, tokenizer):
        data += space + part
        spans.append((len(data) - len(part), len(data)))
    text = data.decode(errors="surrogateescape")
    marked = np.frombuffer(_replaced(text, "\x01").encode(), np.uint8)
    strays = np.flatnonzero(marked != np.frombuffer(data, np.uint8))
    offsets = np.array(spans, np.int64).reshape(-1, 2)
    offsets += (len("�".encode()) - 1) * strays.searchsorted(offsets)
    starts, ends = np.ascontiguousarray(offsets.T, np.int32)
    encoding = Encoding(np.array(ids, np.int64), starts, ends, np.ones(len(ids), np.bool_))
    return Document(tokenizer, _replaced(text, "�").encode(), encoding)


def _replaced(text: str, mark: str) -> str:
    return STRAY_BYTES.sub(lambda run: mark * len(run[0]), text)


def _parts(ids: list[int], tokenizer: Tokenizer) -> Iterator[tuple[bytes, bytes]]:
    """Each token's bytes, after the space that the vocabulary leaves out between words."""
    vocabulary, model, before = tokenizer.vocabulary, tokenizer.model, ""
    prefix, suffix = model.continuing_subword_prefix, model.end_of_word_suffix
    for block in blocks(len(ids), 2000):
        for each in ids[block]:
            if each not in vocabulary:
                yield b"", b""
                continue
            spelling = vocabulary.spelling(each)
            opens_word = (prefix and not spelling.startswith(prefix)) or (
                suffix and before.endswith(suffix)
            )
            yield b" " if before and opens_word else b"", vocabulary.bytes_of(each)
            before = spelling
