"""Every way to cut many short texts into pieces, walked in lockstep."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.engine.arrays import Ints
from explorer.progress import checkpoint
from explorer.training.arrays import Floats, run_lengths, run_starts
from explorer.training.unigram.candidates import NO_PIECE, Candidates


@dataclass
class _Column:
    """The edges that end at the same offset in their texts, grouped by the node they end at."""

    source: Ints
    target: Ints
    piece: Ints

    def groups(self) -> tuple[Ints, Ints]:
        starts = run_starts(self.target)
        return starts, run_lengths(starts, len(self.target))


class Lattice:
    """Nodes are the places between symbols, and an edge is a piece that spans two of them.

    The texts are stretches of the words. With `in_parts`, no edge spans a whole text.
    """

    def __init__(
        self, candidates: Candidates, starts: Ints, lengths: Ints, in_parts: bool = False
    ) -> None:
        self._last = np.cumsum(lengths + 1) - 1
        self._nodes = int((lengths + 1).sum())
        self._columns = []
        first = self._last - lengths
        texts = np.arange(len(starts))
        for offset in range(1, int(lengths.max(initial=0)) + 1):
            checkpoint()
            texts = texts[lengths[texts] >= offset]
            pieces = candidates.ending_at[starts[texts] + offset - 1, :offset]
            if in_parts:
                pieces[lengths[texts] == offset, offset - 1 :] = NO_PIECE
            row, shorter = np.nonzero(pieces != NO_PIECE)
            target = (first[texts[row]] + offset).astype(np.int32)
            source = (target - shorter - 1).astype(np.int32)
            self._columns.append(_Column(source, target, pieces[row, shorter]))

    def keep(self, alive: NDArray[np.bool_]) -> None:
        """Remove the edges of pruned pieces."""
        for column in self._walk():
            kept = np.flatnonzero(alive[column.piece])
            column.source, column.target = column.source[kept], column.target[kept]
            column.piece = column.piece[kept]

    def best_paths(self, scores: Floats) -> tuple[Floats, Ints]:
        """Viterbi: for each text, the score of its likeliest cut and the pieces in that cut."""
        best, pieces = np.zeros(self._nodes), np.zeros(self._nodes, np.int64)
        for column in self._walk():
            starts, sizes = column.groups()
            reached = best[column.source] + scores[column.piece]
            highest = np.maximum.reduceat(reached, starts)
            winners = np.flatnonzero(reached == np.repeat(highest, sizes))
            best[column.target[starts]] = highest
            pieces[column.target[winners]] = pieces[column.source[winners]] + 1
        return best[self._last], pieces[self._last]

    def expected_counts(self, scores: Floats, weights: Ints) -> Floats:
        """Forward-backward: each piece's uses, with every cut weighed by its probability."""
        forward = np.zeros(self._nodes)
        shares = []  # of the probability of reaching its target, the part that takes each edge
        for column in self._walk():
            starts, sizes = column.groups()
            reached = forward[column.source] + scores[column.piece]
            highest = np.maximum.reduceat(reached, starts)
            share = np.exp(reached - np.repeat(highest, sizes))
            total = np.add.reduceat(share, starts)
            forward[column.target[starts]] = highest + np.log(total)
            shares.append(share / np.repeat(total, sizes))

        passing, counts = np.zeros(self._nodes), np.zeros(len(scores))
        passing[self._last] = weights
        for column in reversed(self._columns):
            checkpoint()
            uses = passing[column.target] * shares.pop()
            np.add.at(passing, column.source, uses)
            np.add.at(counts, column.piece, uses)
        return counts

    def _walk(self) -> Iterator[_Column]:
        for column in self._columns:
            checkpoint()
            yield column
