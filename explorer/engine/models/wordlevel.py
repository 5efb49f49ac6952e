"""The word-level model: a word is in the vocabulary or it is unknown."""

from dataclasses import dataclass
from typing import Any

from explorer.engine.models.model import Model, Token


@dataclass(eq=False, repr=False)
class WordLevel(Model):
    ids: dict[str, int]
    unk_token: str | None = None
    name = "word-level"

    def tokenize_word(self, word: str) -> list[Token]:
        return [(self.ids[word] if word in self.ids else self.unknown(word), 0, len(word))]

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        return {"type": "WordLevel", "unk_token": self.unk_token, "vocab": self.ids}
