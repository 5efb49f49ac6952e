"""Unigram's seed: the substrings that might become pieces."""

from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import Ints
from explorer.progress import report
from explorer.training.arrays import run_lengths, run_starts, stable_order
from explorer.training.bpe.words import Words
from explorer.translation import _

LONGEST_PIECE = 16
NO_PIECE = -1


@dataclass(frozen=True)
class Candidates:
    """Numbered pieces. The alphabet comes first, each symbol under its own id."""

    places: Ints
    """One position in the words at which each piece stands (0 for the alphabet)."""
    lengths: Ints
    counts: Ints
    ending_at: Ints
    """ending_at[position, length - 1] is the piece of that length which ends there, if any."""


def find_candidates(
    words: Words,
    alphabet_size: int,
    first_mergeable: int,
    min_frequency: int,
    most: int,
    longest: int | None = None,
) -> Candidates:
    """The alphabet, and the `most` repeated substrings that cover the most text.

    A substring that only ever occurs inside one longer substring is left out in its favour.
    """
    symbols, weights = words.symbols, words.weights()
    ending_at = np.full((len(symbols), LONGEST_PIECE), NO_PIECE, np.int32)
    ending_at[:, 0] = symbols
    counts = np.zeros(alphabet_size, np.int64)
    np.add.at(counts, symbols[symbols >= 0], weights[symbols >= 0])
    places, lengths = np.zeros(alphabet_size, np.int64), np.ones(alphabet_size, np.int64)
    inside_longer = []

    ends = np.flatnonzero(symbols >= first_mergeable)
    pieces = symbols[ends].astype(np.int64)
    for length in range(2, min(longest or LONGEST_PIECE, LONGEST_PIECE) + 1):
        report(_("Finding candidates"), length, LONGEST_PIECE)
        grows = symbols[ends + 1] >= first_mergeable
        ends = ends[grows] + 1
        if not len(ends):
            break
        keys = pieces[grows] * alphabet_size + symbols[ends]
        order = stable_order(keys)
        ends, starts = ends[order], run_starts(keys[order])
        found = np.add.reduceat(weights[ends], starts)
        frequent = found >= min_frequency
        sizes = run_lengths(starts, len(ends))
        last, found = ends[starts[frequent]], found[frequent]
        ends = ends[np.repeat(frequent, sizes)]
        pieces = np.repeat(len(counts) + np.arange(len(found)), sizes[frequent])
        ending_at[ends, length - 1] = pieces
        for part in (ending_at[last - 1, length - 2], ending_at[last, length - 2]):
            inside_longer.append(part[counts[part] == found])
        counts = np.concatenate((counts, found))
        places = np.concatenate((places, last - length + 1))
        lengths = np.concatenate((lengths, np.full(len(found), length)))

    coverage = counts * lengths.astype(np.float64)
    for parts in inside_longer:
        coverage[parts] = 0
    coverage[:alphabet_size] = 0
    best = np.argsort(-coverage, kind="stable")[: min(most, int(np.count_nonzero(coverage)))]
    kept = np.concatenate((np.arange(alphabet_size), best))
    numbers = np.full(len(counts) + 1, NO_PIECE, np.int32)  # the extra one is for NO_PIECE
    numbers[kept] = np.arange(len(kept))
    for column in ending_at.T:
        column[:] = numbers[column]
    return Candidates(places[kept], lengths[kept], counts[kept], ending_at)
