"""Unigram: of all the ways to cut a word into pieces, take the one whose scores sum highest."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.engine.arrays import Ints, changes, code_points, lengths, offsets, runs, slices
from explorer.engine.models.model import Model, Token, Tokens, listed
from explorer.engine.trie import Trie
from explorer.progress import blocks

UNKNOWN = -1  # on a lattice: the edge over a character that is no piece
UNKNOWN_PENALTY = 10.0

Edges = Iterator[tuple[int, int, int, float]]  # number, source node, target node, score


class Lattice(NamedTuple):
    """Every piece that fits somewhere, as an edge. Ordered by start."""

    ids: Ints
    starts: Ints
    ends: Ints
    scores: NDArray[np.float64]


class Unigram(Model):
    name = "Unigram"

    def __init__(
        self,
        pieces: Sequence[str],
        scores: Sequence[float],
        unk_id: int | None = None,
        byte_fallback: bool = False,
    ) -> None:
        self.pieces, self.scores = list(pieces), np.array(scores, np.float64)
        self.ids = {piece: id_ for id_, piece in enumerate(pieces)}
        self.unk_token = None if unk_id is None else pieces[unk_id]
        self.byte_fallback = byte_fallback
        self._unk_id = unk_id
        self._matchable: Sequence[str] = self.pieces
        self._unknown_score = float(self.scores.min(initial=np.inf)) - UNKNOWN_PENALTY

    @property
    def unk_id(self) -> int | None:
        return self._unk_id

    @cached_property
    def _trie(self) -> Trie:
        return Trie(self._matchable)

    def lattice(self, codes: Ints, bounds: Ints) -> Lattice:
        """The lattices of the words codes[bounds[n]:bounds[n + 1]], side by side."""
        starts, ends, ids = self._trie.matches(codes, np.repeat(bounds[1:], np.diff(bounds)))
        covered = np.zeros(len(codes), np.bool_)
        covered[starts[ends - starts == 1]] = True
        bare = np.flatnonzero(~covered)
        at = np.searchsorted(starts, bare, "right")
        ids = np.insert(ids, at, UNKNOWN)
        scores = np.where(ids == UNKNOWN, self._unknown_score, self.scores[ids])
        return Lattice(ids, np.insert(starts, at, bare), np.insert(ends, at, bare + 1), scores)

    def tokenize_word(self, word: str) -> list[Token]:
        return listed(self.tokenize_words([word]))

    def tokenize_words(self, words: Sequence[str]) -> Tokens:
        bounds = offsets(lengths(words))
        return self._best_paths("".join(words), bounds, bounds)

    def _best_paths(self, text: str, bounds: Ints, restarts: Ints) -> Tokens:
        """Scores are summed from each restart on; no piece crosses a bound."""
        lattice = self.lattice(code_points(text), bounds)
        # Each sum gets one node more than it has characters, so that it starts from a fresh zero.
        number = np.repeat(np.arange(len(restarts) - 1), np.diff(restarts))[lattice.starts]
        origins = restarts + np.arange(len(restarts))
        sources = lattice.starts + number
        edges = _edges(sources, lattice.ends + number, lattice.scores)
        arrival = self._viterbi(edges, origins)
        source_of, path = sources.tolist(), []
        for node in (origins[1:] - 1).tolist():
            while (edge := arrival[node]) >= 0:
                path.append(edge)
                node = source_of[edge]
        chosen = np.sort(np.array(path, np.int64))
        tokens = Tokens(lattice.ids[chosen], lattice.starts[chosen], lattice.ends[chosen])
        return self._with_unknowns(text, tokens, restarts)

    def _viterbi(self, edges: Edges, origins: Ints) -> list[int]:
        """For each node, the last edge of the best path to it. A tie keeps the longer piece."""
        start = np.full(origins[-1], -np.inf)
        start[origins[:-1]] = 0.0
        best, arrival = start.tolist(), [-1] * len(start)
        for edge, source, target, score in edges:
            total = best[source] + score
            if total > best[target]:
                best[target], arrival[target] = total, edge
        return arrival

    def _with_unknowns(self, text: str, tokens: Tokens, restarts: Ints) -> Tokens:
        """Fuse neighbouring unknown characters, then spell them as bytes where the model can."""
        unknown = (tokens.ids == UNKNOWN) | (tokens.ids == self.unk_id)
        if not unknown.any():
            return tokens
        heads = np.flatnonzero(~unknown | changes(unknown) | np.isin(tokens.starts, restarts))
        ids, starts, unknown = tokens.ids[heads], tokens.starts[heads], unknown[heads]
        ends = np.append(starts[1:], len(text))
        spelled = [self._spell_unknown(run) for run in slices(text, starts[unknown], ends[unknown])]
        counts = np.ones(len(ids), np.int64)
        counts[unknown] = lengths(spelled)
        table = np.repeat(np.column_stack((ids, starts, ends)), counts, axis=0)
        new = runs(offsets(counts)[:-1][unknown], counts[unknown])
        table[new] = table[new, 1:2] * (0, 1, 1) + [token for run in spelled for token in run]
        return Tokens(*table.T)

    def _spell_unknown(self, run: str) -> list[Token]:
        unk_id = self.unknown(run)
        if run in self.ids and self._matchable[self.ids[run]]:
            return [(self.ids[run], 0, len(run))]
        if not self.fallback(run):
            return [(unk_id, 0, len(run))]
        return [
            (id_, at, at + 1) for at, char in enumerate(run) for id_ in self.fallback(char) or ()
        ]


def _edges(sources: Ints, targets: Ints, scores: NDArray[np.float64]) -> Edges:
    for block in blocks(len(sources), 20_000):
        columns = sources[block].tolist(), targets[block].tolist(), scores[block].tolist()
        yield from zip(range(block.start, block.stop), *columns, strict=True)
