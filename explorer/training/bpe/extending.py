"""Where an extension starts: a vocabulary's missing characters, and words in its tokens."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from explorer.engine import unicode
from explorer.engine.arrays import Ints, Mask, code_points, lengths, offsets
from explorer.engine.models.model import Tokens
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks, report
from explorer.training.bpe.barring import Barring
from explorer.translation import _

COVERAGE = 0.9995  # of the text, by characters with a token; the rarest fall back to bytes
_FOR_RARE = 0.1  # the share of the new tokens up to which even the rarest characters get one
_ALONE, _LETTER, _SIGN = 0, 1, 2


@dataclass(frozen=True)
class MissingCharacters:
    """The corpus's characters that a SentencePiece vocabulary lacks, commonest first."""

    characters: str = ""
    needed: int = 0
    """How many of them it takes to reach COVERAGE."""

    @classmethod
    def of(cls, blank: Tokenizer, counts: Counter[str], barring: Barring) -> "MissingCharacters":
        """Controls, such as line breaks, stay bytes: a token for one would change all languages."""
        known, words = blank.vocabulary, list(counts)
        weights = np.repeat(np.fromiter(counts.values(), np.int64, len(words)), lengths(words))
        seen = np.bincount(code_points("".join(words)), weights)
        order = np.argsort(-seen, kind="stable")[: np.count_nonzero(seen)]
        order = order[~unicode.in_category("Cc", "16")[order]]
        missing = "".join(
            character
            for character in map(chr, order.tolist())
            if known.id_of(character) is None and not barring.bars(character)
        )
        uncovered = np.cumsum(seen[code_points(missing)][::-1])
        return cls(missing, int((uncovered > (1 - COVERAGE) * seen.sum()).sum()))

    def taken(self, room: int) -> int:
        """How many of them get a token when there is room for so many characters and merges."""
        return min(len(self.characters), max(0, room), max(self.needed, int(_FOR_RARE * room)))

    def added_to(self, blank: Tokenizer, size: int) -> Tokenizer:
        known = blank.vocabulary
        if not (chosen := self.characters[: self.taken(size - len(known))]):
            return blank
        ids = {spelling: id for id, spelling in enumerate([*known.spellings, *chosen]) if spelling}
        return replace(blank, model=blank.model.extended(ids, []))


def cut_words(texts: list[str], blank: Tokenizer) -> tuple[Ints, Ints, Ints]:
    """The texts in the vocabulary's tokens, as words within which any pair may be merged.

    Returns the ids end to end, each word's length, and the number of the text that it is from.
    """
    none = np.zeros(0, np.int64)
    ids, sizes, sources = none, none, none
    for block in blocks(len(texts), 50_000):
        report(_("Cutting the words with {name}").format(name=blank.name), block.start, len(texts))
        tokens = blank.model.tokenize_words(texts[block])
        source = np.searchsorted(offsets(lengths(texts[block])), tokens.starts, "right") - 1
        first = np.diff(source, prepend=-1) > 0
        if not blank.vocabulary.byte_level:
            first |= _apart(tokens, code_points("".join(texts[block])), blank)
        firsts = np.flatnonzero(first)
        ids, sizes = (
            np.append(ids, tokens.ids),
            np.append(sizes, np.diff(firsts, append=len(first))),
        )
        sources = np.append(sources, block.start + source[firsts])
    return ids, sizes, sources


def _apart(tokens: Tokens, codes: Ints, blank: Tokenizer) -> Mask:
    """The tokens that SentencePiece's trainer would not join to the one before.

    It merges no fallback byte and no digit, and no letter with a sign. Its models do not cut the
    text at these places, so the rule is needed where no pre-tokenizer does.
    """
    stand_in = blank.vocabulary.kinds[tokens.ids] != Kind.NORMAL
    apart: Mask = stand_in | np.roll(stand_in, 1)
    if len(blank.pre_tokenize(["a,"])) > 1:
        return apart
    mark = ord(blank.vocabulary.space_mark)
    before, after = codes[tokens.starts - 1], codes[tokens.starts]
    kind = np.where(after == mark, _ALONE, _kinds()[after])
    return np.where((before == mark) | (_kinds()[before] == kind), apart | (kind == _ALONE), True)


@cache
def _kinds() -> Ints:
    kinds = np.full(unicode.CODE_POINTS, _ALONE, np.int8)
    kinds[unicode.in_category(("L", "M"), "16") | unicode.members("200C-200D")] = _LETTER
    kinds[unicode.in_category(("P", "S"), "16")] = _SIGN
    return kinds
