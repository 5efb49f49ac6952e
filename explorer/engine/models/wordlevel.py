"""The models that look each pre-token up: it is in the vocabulary or it is unknown."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.engine.models.model import Model, Token, Tokens
from explorer.engine.segments import Segments


@dataclass(eq=False, repr=False)
class WordLevel(Model):
    ids: dict[str, int]
    unk_token: str | None = None
    name = "word-level"

    def tokenize_word(self, word: str) -> list[Token]:
        return [(self.ids[word] if word in self.ids else self.unknown(word), 0, len(word))]

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        return {"type": "WordLevel", "unk_token": self.unk_token, "vocab": self.ids}


@dataclass(eq=False, repr=False)
class PieceLookup(Model):
    """SentencePiece's word and char models. Unknown neighbours become one unknown token."""

    ids: dict[str, int]
    unk_token: str | None = None
    byte_fallback: bool = False
    name: str = "word-level"
    local = False

    def tokenize_word(self, word: str) -> list[Token]:
        if word in self.ids:
            return [(self.ids[word], 0, len(word))]
        spelled = [
            (byte, at, at + 1) for at, char in enumerate(word) for byte in self.fallback(char) or ()
        ]
        return spelled or [(self.unknown(word), 0, len(word))]

    def tokenize(self, segments: Segments) -> Tokens:
        ids, starts, ends = super().tokenize(segments)
        unknown, stretch = ids == self.unk_id, segments.stretch[starts]
        opens = np.ones(len(ids), np.bool_)
        opens[1:] = ~(unknown[1:] & unknown[:-1] & (stretch[1:] == stretch[:-1]))
        return Tokens(ids[opens], starts[opens], ends[np.roll(opens, -1)])
