"""WordPiece: take the longest token that starts the rest of the word, again and again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explorer.engine.arrays import Ints, changes, code_points, lengths, offsets
from explorer.engine.models.lockstep_paths import all_longest_matches
from explorer.engine.models.model import Model, Token, Tokens, Trace
from explorer.engine.trie import LONGEST_KEY, Trie
from explorer.translation import _, ngettext

_MANY_WORDS = 1_000  # fewer are not worth building the tries for


@dataclass(frozen=True)
class MatchTrace(Trace):
    """The steps of WordPiece."""

    matches: tuple[Token, ...]  # they stop short of the word's end at a dead end
    too_long: bool


@dataclass(eq=False, repr=False)
class WordPiece(Model):
    ids: dict[str, int]
    unk_token: str | None = "[UNK]"
    continuing_subword_prefix: str = "##"
    max_input_chars_per_word: int = 100
    name = "WordPiece"
    has_steps = True

    @cached_property
    def _longest(self) -> dict[str, int]:
        """The length of the longest token for each beginning: "a", "##a"."""
        sizes = 1, len(self.continuing_subword_prefix) + 1
        return {token[:size]: len(token) for token in sorted(self.ids, key=len) for size in sizes}

    def longest_matches(self, word: str) -> list[Token]:
        """The matches from left to right. They stop short of the word's end at a dead end."""
        tokens: list[Token] = []
        start, prefix = 0, ""
        while start < len(word):
            longest = self._longest.get(prefix + word[start], 0) - len(prefix)
            for end in range(min(len(word), start + longest), start, -1):
                if (token_id := self.ids.get(prefix + word[start:end])) is not None:
                    break
            else:
                break
            tokens.append((token_id, start, end))
            start, prefix = end, self.continuing_subword_prefix
        return tokens

    def tokenize_word(self, word: str) -> list[Token]:
        if len(word) <= self.max_input_chars_per_word:
            tokens = self.longest_matches(word)
            if tokens and tokens[-1][2] == len(word):
                return tokens
        return [(self.unknown(word), 0, len(word))]

    def tokenize_words(self, words: Sequence[str]) -> Tokens:
        if len(words) < _MANY_WORDS or self.max_input_chars_per_word > LONGEST_KEY:
            return super().tokenize_words(words)
        (first, later), sizes = self._tries, lengths(words)
        codes, bounds = code_points("".join(words)), offsets(sizes)
        (keys, starts, ends), unknown = all_longest_matches(first, later, codes, bounds)
        unknown |= sizes > self.max_input_chars_per_word
        ids, word = self._id_array[keys], np.searchsorted(bounds, starts, "right") - 1
        if unknown.any():  # the first match of such a word stands for all of it
            keep = ~unknown[word] | changes(word)
            ids, starts, ends, word = ids[keep], starts[keep], ends[keep], word[keep]
            ids[unknown[word]] = self.unknown(words[int(unknown.argmax())])
            ends[unknown[word]] = bounds[1:][unknown]
        return Tokens(ids, starts, ends)

    @cached_property
    def _tries(self) -> tuple[Trie, Trie]:
        """Of the tokens as they match at a word's start, and as they match later in it."""
        prefix, most = self.continuing_subword_prefix, self.max_input_chars_per_word
        later = [token[len(prefix) :] if token.startswith(prefix) else "" for token in self.ids]
        fitting = ([key if len(key) <= most else "" for key in keys] for keys in (self.ids, later))
        return Trie(next(fitting)), Trie(next(fitting))

    @cached_property
    def _id_array(self) -> Ints:
        return np.array([*self.ids.values(), -1])

    def trace(self, word: str, ids: tuple[int, ...]) -> MatchTrace:
        too_long = len(word) > self.max_input_chars_per_word
        return MatchTrace(() if too_long else tuple(self.longest_matches(word)), too_long)

    def describe(self, *, byte_level: bool) -> list[str]:
        return [_("take the longest token that starts the rest of the word, again and again")]

    def origin(self, token_id: int, spelling: str, *, compound: bool, byte_level: bool) -> str:
        return _("longest match")

    def parents(self, token_id: int, spelling: str) -> tuple[str, list[int]]:
        title = _("Longest matches without it")
        prefix, ids, rest = self.continuing_subword_prefix, list[int](), spelling
        while rest != prefix:
            shortest = len(prefix) * rest.startswith(prefix)
            heads = (rest[:end] for end in range(len(rest), shortest, -1))
            if not (head := next((h for h in heads if h in self.ids and h != spelling), "")):
                return title, []
            ids.append(self.ids[head])
            rest = prefix + rest[len(head) :]
        return title, ids

    def describe_compounds(self, count: int) -> str:
        return ngettext("{count:,} longer piece", "{count:,} longer pieces", count).format(
            count=count
        )

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        return {
            "type": "WordPiece",
            "unk_token": self.unk_token,
            "continuing_subword_prefix": self.continuing_subword_prefix,
            "max_input_chars_per_word": self.max_input_chars_per_word,
            "vocab": self.ids,
        }
