"""WordPiece: take the longest token that starts the rest of the word, again and again."""

from dataclasses import dataclass
from functools import cached_property

from explorer.engine.models.model import Model, Token


@dataclass(eq=False, repr=False)
class WordPiece(Model):
    ids: dict[str, int]
    unk_token: str | None = "[UNK]"
    continuing_subword_prefix: str = "##"
    max_input_chars_per_word: int = 100
    name = "WordPiece"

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
