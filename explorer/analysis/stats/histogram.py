"""Bins for drawing distributions on a logarithmic axis."""

import math
from collections.abc import Iterable

import numpy as np

from explorer.analysis.stats.distribution import Distribution
from explorer.engine.arrays import Ints

_FEWEST_BINS, _MOST_BINS = 10, 44


def bin_edges(distributions: Iterable[Distribution]) -> Ints:
    """The shortest length of each bin, and the end of the last. Few rows get few bins.

    >>> bin_edges([Distribution.of({3: 1, 6: 2})]).tolist()
    [3, 4, 5, 6, 7]
    """
    filled = [each for each in distributions if each.rows]
    low = max(1, min((int(each.lengths[0]) for each in filled), default=1))
    high = max([low, *(each.max for each in filled)]) + 1
    rows = max((each.rows for each in filled), default=0)
    bins = min(max(math.isqrt(rows), _FEWEST_BINS), _MOST_BINS)
    return np.unique(np.geomspace(low, high, bins + 1).round().astype(np.int64))


def binned(distribution: Distribution, edges: Ints) -> Ints:
    """The rows in each bin. Rows of no tokens are in the first.

    >>> binned(Distribution.of({0: 1, 1: 1, 2: 4, 3: 1}), np.array([1, 2, 4])).tolist()
    [2, 5]
    """
    lengths = np.maximum(distribution.lengths, edges[0])
    return np.histogram(lengths, edges, weights=distribution.counts)[0].astype(np.int64)
