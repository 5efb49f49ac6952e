"""The base class of the models: how they tokenize, and what they say about themselves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, Mask, lengths, offsets, runs
from explorer.engine.bytemap import byte_spelling
from explorer.engine.segments import Segments
from explorer.errors import ExplorerError, UnsupportedError
from explorer.progress import blocks
from explorer.translation import _, ngettext

Token = tuple[int, int, int]
"""An id, and the start and end of its characters in the word."""


class Tokens(NamedTuple):
    """Tokens of several words, placed by character in all the words joined together."""

    ids: Ints
    starts: Ints
    ends: Ints


class Trace:
    """A model's steps on one word. Each way of tokenizing has its own subclass."""


class Model(ABC):
    """Cuts pre-tokens ("words") into tokens. All strings are in the model's native spelling.

    The defaults from `trace` on describe a model that looks each word up whole.
    """

    name: str
    ids: dict[str, int]
    unk_token: str | None = None
    byte_fallback = False
    continuing_subword_prefix = ""
    end_of_word_suffix = ""
    unused: frozenset[int] = frozenset()
    local = True  # a word's tokens depend on that word alone
    has_steps = False  # `trace` returns them

    @abstractmethod
    def tokenize_word(self, word: str) -> list[Token]: ...

    def tokenize(self, segments: Segments) -> Tokens:
        """Cut each distinct word once, and copy its tokens to wherever it occurs."""
        words, choice = segments.distinct_words()
        ids, starts, ends = self.tokenize_words(words)
        bounds = offsets(lengths(words))
        first = offsets(
            np.bincount(np.searchsorted(bounds, starts, "right") - 1, minlength=len(words))
        )
        counts = np.diff(first)[choice]
        source = runs(first[choice], counts)
        shift = np.repeat(segments.bounds[:-1] - bounds[choice], counts)
        return Tokens(ids[source], starts[source] + shift, ends[source] + shift)

    def tokenize_after(self, segments: Segments, score: float) -> tuple[Tokens, float]:
        """Go on from an earlier block. A model that is not `local` hands on its running score."""
        return self.tokenize(segments), 0.0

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
                _(
                    "This vocabulary cannot encode {text!r}, and it has no unknown token to use "
                    "instead. Its own library fails on this text too."
                ).format(text=text[:40])
            )
        return unk_id

    def fallback(self, text: str) -> list[int] | None:
        """The text as <0xHH> tokens, if the model does that and has them all."""
        if not self.byte_fallback:
            return None
        ids = [self.ids.get(byte_spelling(byte), -1) for byte in text.encode()]
        return None if -1 in ids else ids

    def entries(self) -> tuple[list[int], list[str]]:
        """The id and the spelling of each entry of the vocabulary."""
        return list(self.ids.values()), list(self.ids)

    def trace(self, word: str, ids: tuple[int, ...]) -> Trace | None:
        """The steps by which the word became these ids."""
        return None

    def describe(self, *, byte_level: bool) -> list[str]:
        """What the model does with a pre-token, a line for each rule."""
        return [_("look each pre-token up whole")]

    def origin(self, token_id: int, spelling: str, *, compound: bool, byte_level: bool) -> str:
        """A few words on where a normal token comes from. A compound one has several symbols."""
        return _("looked up whole")

    def parents(self, token_id: int, spelling: str) -> tuple[str, list[int]]:
        """A title, and the ids of the shorter tokens that make up a compound token."""
        return "", []

    def children(self, token_id: int) -> Ints | None:
        """The tokens that are built from this one, or None if the model builds none."""
        return None

    def describe_children(self, count: int) -> str:
        if not count:
            return _("Part of no longer token")
        return ngettext(
            "Part of {count:,} longer token", "Part of {count:,} longer tokens", count
        ).format(count=count)

    def describe_compounds(self, count: int) -> str:
        """That many tokens of several symbols, by the model's name for them."""
        return ngettext("{count:,} word", "{count:,} words", count).format(count=count)

    def unreachable(self, compounds: Mask) -> Mask | None:
        """Which of the marked ids are never emitted. None if the pre-tokens alone decide that."""
        return None

    def why_unreachable(self) -> str:
        return _("Unreachable: its text is changed or cut apart before the model sees it")

    def allows_word_boundaries(self) -> bool:
        """Whether cutting the text at places that no token spans provably changes no id."""
        return False

    @property
    def extensible(self) -> bool:
        """Whether training can go on from this model, through `extended`."""
        return False

    def extended(self, ids: dict[str, int], merges: Sequence[tuple[str, str]]) -> "Model":
        """A model of these ids, which applies these merges after its own."""
        raise UnsupportedError(_("A {model} model cannot be extended.").format(model=self.name))

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        """The "model" of a tokenizer.json. `ids` includes the added tokens."""
        raise UnsupportedError(
            _("tokenizer.json cannot hold a {model} model.").format(model=self.name)
        )


def joined(words: Sequence[str], cut: Sequence[Sequence[Token]]) -> Tokens:
    """Each word's own tokens, placed in the joined words."""
    flat = np.fromiter((n for tokens in cut for token in tokens for n in token), np.int64)
    shift = np.repeat(offsets(lengths(words))[:-1], lengths(cut))
    return Tokens(flat[0::3], flat[1::3] + shift, flat[2::3] + shift)


def listed(tokens: Tokens) -> list[Token]:
    return list(zip(tokens.ids.tolist(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
