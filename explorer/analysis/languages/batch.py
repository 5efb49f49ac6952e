"""Many lines encoded at once, with their characters, words and tokens as arrays."""

import unicodedata
from collections.abc import Iterator
from functools import cache

import numpy as np
import regex

from explorer.engine.arrays import Ints, Mask, code_points, lengths, offsets, utf8_widths
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import checkpoint

_BATCH_CHARACTERS = 300_000
SPACE, IN_WORD, MARK, UNSPACED = 1, 2, 4, 8
_WITHOUT_SPACES = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Yi}]"
)


@cache
def _traits(code: int) -> int:
    character = chr(code)
    category = unicodedata.category(character)[0]
    in_word = category in "LMN" or character in "\u200c\u200d"
    unspaced = in_word and _WITHOUT_SPACES.match(character) is not None
    is_mark = category == "M"
    return SPACE * character.isspace() | IN_WORD * in_word | MARK * is_mark | UNSPACED * unspaced


class Batch:
    """The lines, each encoded on its own, as one text with a newline between each two."""

    def __init__(self, tokenizer: Tokenizer, lines: list[str]) -> None:
        encodings = tokenizer.encode_batch(lines)
        checkpoint()
        self.lines, self.text = lines, "\n".join(lines)
        self.codes = code_points(self.text)
        present = np.flatnonzero(np.bincount(self.codes))
        table = np.zeros(present[-1] + 1, np.uint8)
        table[present] = list(map(_traits, present.tolist()))
        self._traits = table[self.codes]
        widths = utf8_widths(self.codes)
        self.edges = offsets(widths)
        """Character n is the bytes edges[n]:edges[n + 1]."""
        self.line_tokens = lengths(encodings)
        shift = np.repeat(self.edges[offsets(lengths(lines) + 1)[:-1]], self.line_tokens)
        arrays = zip(*(encoding.arrays for encoding in encodings), strict=True)
        ids, starts, ends, opens = map(np.concatenate, arrays)
        checkpoint()
        self.pre_tokens = int(np.count_nonzero(opens))
        character_at = np.repeat(np.arange(len(widths) + 1, dtype=np.int32), np.append(widths, [1]))
        self.pre_token_starts: Ints = character_at[(starts + shift)[opens]]
        filled = starts < ends
        self.starts, self.ends = (starts + shift)[filled], (ends + shift)[filled]
        """The spans of the tokens that stand for some text."""
        self._first, self._stop = character_at[self.starts], character_at[self.ends - 1] + 1
        self._unknown = tokenizer.vocabulary.kinds[ids[filled]] == Kind.UNKNOWN
        checkpoint()

    def has(self, trait: int) -> Mask:
        return (self._traits & trait).astype(np.bool_)

    def words(self) -> tuple[Ints, Ints]:
        """Where each run of letters, marks and digits starts and ends, in characters."""
        turns = np.flatnonzero(np.diff(self.has(IN_WORD), prepend=False, append=False))
        return turns[::2], turns[1::2]

    def tokens_in(self, starts: Ints, ends: Ints) -> Ints:
        """How many tokens hold a part of each of these ranges of characters."""
        return np.searchsorted(self._first, ends) - np.searchsorted(self._stop, starts, "right")

    def tokens_per_character(self, only_unknown: bool = False) -> Ints:
        which = self._unknown if only_unknown else slice(None)
        size = len(self.codes) + 1
        opened = np.bincount(self._first[which], minlength=size)
        return np.cumsum(opened - np.bincount(self._stop[which], minlength=size))[:-1]


def batches(tokenizer: Tokenizer, lines: list[str]) -> Iterator[Batch]:
    """A few at a time, so that memory stays small. No line may be empty."""
    start, size = 0, 0
    for stop, line in enumerate(lines, 1):
        size += len(line)
        if size >= _BATCH_CHARACTERS or stop == len(lines):
            yield Batch(tokenizer, lines[start:stop])
            start, size = stop, 0
