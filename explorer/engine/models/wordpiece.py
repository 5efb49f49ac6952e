"""WordPiece: take the longest token that starts the rest of the word, again and again."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explorer.engine.models.model import Model, Token, Trace
from explorer.translation import _, ngettext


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
