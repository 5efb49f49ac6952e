"""Unigram as SentencePiece computes it: one float32 sum that runs over the whole text."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.engine.arrays import Ints, changes
from explorer.engine.models.model import Tokens
from explorer.engine.models.unigram import UNKNOWN_PENALTY, Edges, Unigram
from explorer.engine.segments import Segments
from explorer.errors import UnsupportedError
from explorer.translation import _

_REBASE_BEYOND = 100_000.0  # SentencePiece 0.2.3 restarts the sum here to keep its precision


class RunningUnigram(Unigram):
    """Unigram with one running sum, whose rounding lets distant text flip a near-tie."""

    local = False

    def __init__(
        self,
        pieces: Sequence[str],
        scores: Sequence[float],
        unk_id: int | None,
        byte_fallback: bool,
        *,
        normal: Sequence[int],
        user_defined: Sequence[int] = (),
        unused: frozenset[int] = frozenset(),
        float64: bool = False,  # llama.cpp's sums
    ) -> None:
        super().__init__(pieces, scores, unk_id, byte_fallback)
        self.unused, self._float64 = unused, float64
        lowest = self.scores[list(normal)].min(initial=np.finfo(np.float32).max)
        self._unknown_score = float(np.float32(lowest - UNKNOWN_PENALTY))
        for id_ in user_defined:
            self.scores[id_] = np.float32(0.1 * (len(pieces[id_].encode()) - 1))
        matchable = {*normal, *user_defined}
        self._matchable = [piece if id_ in matchable else "" for id_, piece in enumerate(pieces)]
        self._longest = max(map(len, pieces))

    def tokenize(self, segments: Segments) -> Tokens:
        return self.tokenize_after(segments, 0.0)[0]

    def tokenize_after(self, segments: Segments, score: float) -> tuple[Tokens, float]:
        restarts = np.append(np.flatnonzero(changes(segments.stretch)), len(segments))
        return self._best_paths(segments.text, segments.bounds, restarts, score)

    def _viterbi(self, edges: Edges, origins: Ints, carried: float) -> tuple[list[int], float]:
        if self._float64:
            return super()._viterbi(edges, origins, carried)
        nodes = max(int(origins[-1]), 1)
        best, arrival = array("f", bytes(4 * nodes)), [-1] * nodes
        best[0] = 0.0 if abs(carried) > _REBASE_BEYOND else carried
        rounded = array("f", [0.0])
        for edge, source, target, score in edges:
            if abs(base := best[source]) > _REBASE_BEYOND:
                for node in range(source, min(source + self._longest + 1, len(best))):
                    if arrival[node] >= 0:
                        best[node] -= base
            rounded[0] = best[source] + score
            if arrival[target] < 0 or rounded[0] > best[target]:
                best[target], arrival[target] = rounded[0], edge
        return arrival, best[-1]

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        raise UnsupportedError(_("tokenizer.json cannot reproduce a SentencePiece model exactly."))

    def allows_word_boundaries(self) -> bool:
        return True  # it carries its sum across the cuts
