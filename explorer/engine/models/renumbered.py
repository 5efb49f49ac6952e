"""A model whose tokens take their ids from a separate table, as Marian's and M2M's do."""

import numpy as np

from explorer.engine.models.model import Model, Token, Tokens, listed
from explorer.engine.segments import Segments
from explorer.translation import _


class Renumbered(Model):
    """Cuts as `inner` does, then looks each piece up in `ids`, those unknown to `inner` too."""

    def __init__(self, inner: Model, ids: dict[str, int], unk_token: str) -> None:
        self.inner, self.ids, self.unk_token = inner, ids, unk_token
        self.name, self.local = inner.name, inner.local
        self._table = np.full(max(inner.ids.values()) + 1, ids[unk_token])
        for piece, id_ in inner.ids.items():
            self._table[id_] = ids.get(piece, ids[unk_token])

    def tokenize_word(self, word: str) -> list[Token]:
        return listed(self.tokenize(Segments.of([word])))

    def tokenize(self, segments: Segments) -> Tokens:
        return self.tokenize_after(segments, 0.0)[0]

    def tokenize_after(self, segments: Segments, score: float) -> tuple[Tokens, float]:
        tokens, score = self.inner.tokenize_after(segments, score)
        ids = self._table[tokens.ids]
        for at in np.flatnonzero(tokens.ids == self.inner.unk_id).tolist():
            ids[at] = self.ids.get(segments.text[tokens.starts[at] : tokens.ends[at]], ids[at])
        return tokens._replace(ids=ids), score

    def describe(self, *, byte_level: bool) -> list[str]:
        return [*self.inner.describe(byte_level=byte_level), _("take the ids from vocab.json")]

    def origin(self, token_id: int, spelling: str, *, compound: bool, byte_level: bool) -> str:
        if (id_ := self.inner.ids.get(spelling)) is None:
            return _("only in vocab.json")
        return self.inner.origin(id_, spelling, compound=compound, byte_level=byte_level)
