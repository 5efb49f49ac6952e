"""What the four models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, lengths, offsets, runs
from explorer.engine.bytemap import byte_spelling
from explorer.engine.segments import Segments
from explorer.errors import ExplorerError
from explorer.progress import blocks

Token = tuple[int, int, int]
"""An id, and the start and end of its characters in the word."""


class Tokens(NamedTuple):
    """Tokens of several words, placed by character in all the words joined together."""

    ids: Ints
    starts: Ints
    ends: Ints


class Model(ABC):
    """Cuts pre-tokens ("words") into tokens. All strings are in the model's native spelling."""

    name: str
    ids: dict[str, int]
    unk_token: str | None = None
    byte_fallback = False
    continuing_subword_prefix = ""
    end_of_word_suffix = ""
    unused: frozenset[int] = frozenset()
    local = True  # a word's tokens depend on that word alone

    @abstractmethod
    def tokenize_word(self, word: str) -> list[Token]: ...

    def tokenize(self, pieces: Segments) -> Tokens:
        """Cut each distinct word once, and copy its tokens to wherever it occurs."""
        words, choice = pieces.distinct_words()
        ids, starts, ends = self.tokenize_words(words)
        bounds = offsets(lengths(words))
        first = offsets(
            np.bincount(np.searchsorted(bounds, starts, "right") - 1, minlength=len(words))
        )
        counts = np.diff(first)[choice]
        source = runs(first[choice], counts)
        shift = np.repeat(pieces.bounds[:-1] - bounds[choice], counts)
        return Tokens(ids[source], starts[source] + shift, ends[source] + shift)

    def tokenize_words(self, words: Sequence[str]) -> Tokens:
        cut: list[list[Token]] = []
        for block in blocks(len(words), 500):
            cut += map(self.tokenize_word, words[block])
        return joined(words, cut)

    @property
    def unk_id(self) -> int | None:
        return None if self.unk_token is None else self.ids.get(self.unk_token)

    def unknown(self, text: str) -> int:
        """The id for text that the vocabulary cannot spell."""
        if (unk_id := self.unk_id) is None:
            raise ExplorerError(
                f"This vocabulary cannot encode {text[:40]!r}, and it has no unknown token to use "
                "instead. Its own library fails on this text too."
            )
        return unk_id

    def fallback(self, text: str) -> list[int] | None:
        """The text as <0xHH> tokens, if the model does that and has them all."""
        if not self.byte_fallback:
            return None
        ids = [self.ids.get(byte_spelling(byte), -1) for byte in text.encode()]
        return None if -1 in ids else ids


def joined(words: Sequence[str], cut: Sequence[Sequence[Token]]) -> Tokens:
    """Each word's own tokens, placed in the joined words."""
    flat = np.fromiter((n for tokens in cut for token in tokens for n in token), np.int64)
    shift = np.repeat(offsets(lengths(words))[:-1], lengths(cut))
    return Tokens(flat[0::3], flat[1::3] + shift, flat[2::3] + shift)


def listed(tokens: Tokens) -> list[Token]:
    return list(zip(tokens.ids.tolist(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
