"""Unigram: of all the ways to cut a word into pieces, take the one whose scores sum highest."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.engine.arrays import Ints, Mask, changes, code_points, lengths, offsets, runs, slices
from explorer.engine.models.lockstep_paths import ROUND_COST, best_edges
from explorer.engine.models.model import Model, Token, Tokens, listed
from explorer.engine.models.paths import Edge, LatticeTrace, best_paths
from explorer.engine.trie import Trie
from explorer.progress import blocks
from explorer.translation import _, ngettext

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
    has_steps = True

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
        return self._best_paths("".join(words), bounds, bounds)[0]

    def _best_paths(
        self, text: str, bounds: Ints, restarts: Ints, carried: float = 0.0
    ) -> tuple[Tokens, float]:
        """The best path's tokens, and the sum to carry on. No piece crosses a bound.

        Sums start at each restart: the first from `carried`, and the others from zero.
        """
        lattice = self.lattice(code_points(text), bounds)
        # Each sum gets one node more than it has characters, so that it starts from a fresh zero.
        number = np.repeat(np.arange(len(restarts) - 1), np.diff(restarts))[lattice.starts]
        origins = restarts + np.arange(len(restarts))
        sources, targets = lattice.starts + number, lattice.ends + number
        if self.local and len(sources) > ROUND_COST * np.diff(origins).max(initial=1):
            chosen, score = best_edges(sources, targets, lattice.scores, origins), 0.0
        else:
            edges = _edges(sources, targets, lattice.scores)
            arrival, score = self._viterbi(edges, origins, carried)
            chosen = _followed_back(arrival, sources, origins)
        tokens = Tokens(lattice.ids[chosen], lattice.starts[chosen], lattice.ends[chosen])
        return self._with_unknowns(text, tokens, restarts), score

    def _viterbi(self, edges: Edges, origins: Ints, carried: float) -> tuple[list[int], float]:
        """For each node, the last edge of the best path to it; and the last node's score.

        A tie keeps the longer piece.
        """
        start = np.full(max(origins[-1], 1), -np.inf)
        start[origins[:-1]], start[0] = 0.0, carried
        best, arrival = start.tolist(), [-1] * len(start)
        for edge, source, target, score in edges:
            total = best[source] + score
            if total > best[target]:
                best[target], arrival[target] = total, edge
        return arrival, best[-1]

    def _with_unknowns(self, text: str, tokens: Tokens, restarts: Ints) -> Tokens:
        """Fuse neighbouring unknown characters, then spell them as bytes where the model can."""
        unknown = (tokens.ids == UNKNOWN) | (tokens.ids == self.unk_id)
        if not unknown.any():
            return tokens
        heads = np.flatnonzero(~unknown | changes(unknown) | np.isin(tokens.starts, restarts))
        ids, starts, unknown = tokens.ids[heads], tokens.starts[heads], unknown[heads]
        ends = np.append(starts[1:], [len(text)])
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

    def entries(self) -> tuple[list[int], list[str]]:
        return list(range(len(self.pieces))), self.pieces  # two ids may be spelled alike

    def _word_edges(self, word: str) -> list[Edge]:
        lattice = self.lattice(code_points(word), np.array([0, len(word)]))
        rows = zip(*(column.tolist() for column in lattice), strict=True)
        return [Edge((id_, start, end), score) for id_, start, end, score in rows]

    def trace(self, word: str, ids: tuple[int, ...]) -> LatticeTrace:
        return best_paths(self, word, self._word_edges(word), ids)

    def describe(self, *, byte_level: bool) -> list[str]:
        return [_("cut each pre-token into the pieces whose scores sum highest")]

    def origin(self, token_id: int, spelling: str, *, compound: bool, byte_level: bool) -> str:
        return _("score {score:.2f}").format(score=self.scores[token_id])

    def parents(self, token_id: int, spelling: str) -> tuple[str, list[int]]:
        best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
        for edge in self._word_edges(spelling):
            id_, start, end = edge.token
            if start in best and end - start < len(spelling):
                path = best[start][0] + edge.score, [*best[start][1], id_]
                best[end] = max(best.get(end, path), path)
        return _("Best cut without it"), best.get(len(spelling), (0.0, []))[1]

    def describe_compounds(self, count: int) -> str:
        return ngettext("{count:,} longer piece", "{count:,} longer pieces", count).format(
            count=count
        )

    def unreachable(self, compounds: Mask) -> Mask:
        """Tokenizes each piece's own spelling: a piece that loses there loses everywhere."""
        result, ids = compounds.copy(), np.flatnonzero(compounds)
        for block in blocks(len(ids), 4_000):
            words = [self.pieces[id_] for id_ in ids[block].tolist()]
            result[self.tokenize_words(words).ids] = False
        return result

    def why_unreachable(self) -> str:
        return _("Unreachable: other pieces spell it with a better score")

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        return {
            "type": "Unigram",
            "unk_id": self.unk_id,
            "byte_fallback": self.byte_fallback,
            "vocab": list(zip(self.pieces, self.scores.tolist(), strict=True)),
        }


def _followed_back(arrival: list[int], sources: Ints, origins: Ints) -> Ints:
    """The edges by which each sum's last node was reached, in order."""
    source_of, path = sources.tolist(), []
    for node in (origins[1:] - 1).tolist():
        while (edge := arrival[node]) >= 0:
            path.append(edge)
            node = source_of[edge]
    return np.sort(np.array(path, np.int64))


def _edges(sources: Ints, targets: Ints, scores: NDArray[np.float64]) -> Edges:
    for block in blocks(len(sources), 20_000):
        columns = sources[block].tolist(), targets[block].tolist(), scores[block].tolist()
        yield from zip(range(block.start, block.stop), *columns, strict=True)
