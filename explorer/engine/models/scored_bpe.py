"""BPE as SentencePiece does it: join the neighbours that spell the piece of highest score."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from explorer.engine.models.bpe import BPE
from explorer.engine.models.merges import Merge, Merges
from explorer.engine.models.model import Model, Token, Tokens
from explorer.errors import UnsupportedError
from explorer.translation import _


@dataclass(eq=False, repr=False)
class ScoredBPE(BPE):
    """BPE by scores, in which two kinds of symbol are merged but never emitted.

    An unused piece falls back into its parts. A character that occurs only inside longer pieces
    (a "phantom", with an id beyond the vocabulary) is unknown if it is left on its own.
    """

    symbol_ids: dict[str, int] = field(default_factory=dict)
    unused: frozenset[int] = frozenset()
    scores: tuple[float, ...] = ()  # by id

    @classmethod
    def from_scores(
        cls,
        pieces: Sequence[str],
        scores: Sequence[float],
        mergeable: Sequence[int],
        *,
        unk_token: str | None,
        byte_fallback: bool,
        unused: frozenset[int] = frozenset(),
    ) -> "ScoredBPE":
        symbols = {pieces[id_]: id_ for id_ in mergeable}
        phantoms = sorted(set("".join(symbols)) - symbols.keys())
        symbols |= {char: id_ for id_, char in enumerate(phantoms, len(pieces))}
        ids = np.fromiter(symbols.values(), np.int64, len(symbols))
        priorities = -np.append(scores, np.zeros(len(phantoms)))[ids]
        return cls(
            {piece: id_ for id_, piece in enumerate(pieces)},
            Merges.implied(list(symbols), ids, priorities),
            unk_token,
            byte_fallback=byte_fallback,
            fuse_unk=True,
            implied=True,
            symbol_ids=symbols,
            unused=unused,
            scores=tuple(scores),
        )

    @cached_property
    def _symbol_ids(self) -> dict[str, int]:
        return self.symbol_ids

    @cached_property
    def _phantoms(self) -> frozenset[int]:
        return frozenset(id_ for text, id_ in self.symbol_ids.items() if self.ids.get(text) != id_)

    def tokenize_words(self, words: Sequence[str]) -> Tokens:
        tokens = super().tokenize_words(words)
        if np.isin(tokens.ids, [*self.unused, *self._phantoms]).any():
            return Model.tokenize_words(self, words)
        return tokens

    def tokenize_word(self, word: str, steps: list[Merge] | None = None) -> list[Token]:
        steps = [] if steps is None else steps
        todo = super().tokenize_word(word, steps)[::-1]
        if not self.unused and not self._phantoms:
            return todo[::-1]
        made_by = {step.token: step for step in steps}
        starts = {(step.token[0], step.token[2]): step.token[1] for step in steps}
        tokens: list[Token] = []
        while todo:
            id_, start, end = token = todo.pop()
            if id_ in self.unused and token in made_by:
                left, right = made_by[token].left, made_by[token].right
                middle = starts.get((right, end), end - 1)
                todo += (right, middle, end), (left, start, middle)
            elif id_ != self.unk_id and id_ not in self._phantoms:
                tokens.append(token)
            elif fallback := self.fallback(word[start:end]):
                tokens += [(byte, start, end) for byte in fallback]
            else:
                fused = bool(tokens) and tokens[-1][0] == self.unk_id
                tokens.append((self.unknown(word), tokens.pop()[1] if fused else start, end))
        return tokens

    def extended(self, ids: dict[str, int], merges: Sequence[tuple[str, str]]) -> "ScoredBPE":
        """The new pieces' scores fall with their ids, from below the lowest old score."""
        pieces = [""] * (max(ids.values()) + 1)
        for piece, id_ in (*self.ids.items(), *ids.items()):
            pieces[id_] = piece
        new, lowest = range(len(self.scores), len(pieces)), min(self.scores)
        # Files hold float32, in which the neighbours of Mistral's -1e9 are 64 away.
        step = max(1.0, 2 * float(np.spacing(np.float32(abs(lowest)))))
        made = {left + right for left, right in merges}
        mergeable = [id_ for id_ in self.symbol_ids.values() if id_ not in self._phantoms]
        mergeable += [id_ for id_ in new if len(pieces[id_]) == 1 or pieces[id_] in made]
        return self.from_scores(
            pieces,
            [*self.scores, *(lowest - step * number for number in range(1, len(new) + 1))],
            mergeable,
            unk_token=self.unk_token,
            byte_fallback=self.byte_fallback,
            unused=self.unused,
        )

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        raise UnsupportedError(_("tokenizer.json cannot reproduce a SentencePiece model exactly."))
