"""Two tokenizers, with their tokens matched by bytes, whatever their ids and spellings."""

from dataclasses import dataclass
from functools import cached_property
from unicodedata import is_normalized

import numpy as np

from explorer.analysis.vocabulary.strings import BLOCK
from explorer.display.lookalikes import code_points
from explorer.display.text import quoted, shortened, visible
from explorer.engine.arrays import Ints, Mask
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks

# These follow a token's bytes in its key. No UTF-8 text holds them.
_CONTINUES, _ENDS_WORD, _FALLBACK, _AGAIN = (b"\xff\xff%d" % n for n in range(4))


@dataclass(frozen=True, eq=False)
class Side:
    tokenizer: Tokenizer
    data: list[bytes]  # by id
    common: Ints  # by id: a number that the same token has on both sides, or -1 for a gap
    other: Ints  # by id: the same token's id on the other side, or -1

    @cached_property
    def alone(self) -> Mask:
        """The tokens that the other side lacks."""
        alone: Mask = (self.common >= 0) & (self.other < 0)
        return alone

    def label(self, token_id: int) -> str:
        vocabulary = self.tokenizer.vocabulary
        spelling = vocabulary.spelling(token_id)
        by_bytes = vocabulary.byte_level or (vocabulary.space_mark and "<0x" not in spelling)
        text = self.data[token_id].decode(errors="surrogateescape") if by_bytes else spelling
        label = quoted(shortened(visible(text), 32))
        return label if is_normalized("NFC", text) else f"{label} ({code_points(text)})"


def matched(a: Tokenizer, b: Tokenizer) -> tuple[Side, Side]:
    numbers: dict[bytes, int] = {}
    (data_a, common_a), (data_b, common_b) = _numbered(a, numbers), _numbered(b, numbers)

    def ids_in(theirs: Ints, ours: Ints) -> Ints:
        ids = np.full(len(numbers) + 1, -1)
        ids[theirs[theirs >= 0]] = np.flatnonzero(theirs >= 0)
        return ids[ours]

    return (
        Side(a, data_a, common_a, ids_in(common_b, common_a)),
        Side(b, data_b, common_b, ids_in(common_a, common_b)),
    )


def _numbered(tokenizer: Tokenizer, numbers: dict[bytes, int]) -> tuple[list[bytes], Ints]:
    """Tokens with the same bytes stay apart: ##ing and ing, <0x41> and A, a token listed twice."""
    vocabulary, model = tokenizer.vocabulary, tokenizer.model
    prefix, suffix = model.continuing_subword_prefix, model.end_of_word_suffix
    size, kinds, seen = len(vocabulary), vocabulary.kinds.tolist(), set[bytes]()
    data, common, fallback = [b""] * size, [-1] * size, int(Kind.BYTE)
    for block in blocks(size, BLOCK):
        for id_, spelling in enumerate(vocabulary.spellings[block], block.start):
            if spelling is None:
                continue
            key = data[id_] = vocabulary.bytes_of(id_)
            if prefix and spelling.startswith(prefix) and spelling != prefix:
                key += _CONTINUES
            if suffix and spelling.endswith(suffix) and spelling != suffix:
                key += _ENDS_WORD
            if kinds[id_] == fallback and key.isascii():
                key += _FALLBACK
            if key in seen:
                key += _AGAIN + (b"%d" % id_ if key + _AGAIN in seen else b"")
            seen.add(key)
            common[id_] = numbers.setdefault(key, len(numbers))
    return data, np.array(common, np.int64)
