"""The fast way to cut words with Unigram and WordPiece: thousands each take a step at once.

The results equal those of the models' plain loops, which property tests hold.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from explorer.engine.arrays import Ints, Mask, offsets
from explorer.engine.models.model import Tokens
from explorer.engine.trie import Trie
from explorer.progress import checkpoint

ROUND_COST = 60  # a round takes about as long as this many steps of a plain loop


def best_edges(sources: Ints, targets: Ints, scores: NDArray[np.float64], origins: Ints) -> Ints:
    """The edges of each word's best path, in order. Word n has the nodes from origins[n] on.

    Round k takes the edges that leave each word's node k. No two of them share a target, and a
    tie keeps the earlier edge.
    """
    sizes = np.diff(origins)
    depth = (np.arange(origins[-1]) - np.repeat(origins[:-1], sizes))[sources]
    order = np.argsort(depth.astype(np.min_scalar_type(sizes.max())), kind="stable")
    best, arrival = np.full(origins[-1], -np.inf), np.full(origins[-1], -1)
    best[origins[:-1]] = 0.0
    for start, stop in pairwise(offsets(np.bincount(depth)).tolist()):
        checkpoint()
        edges = order[start:stop]
        total, target = best[sources[edges]] + scores[edges], targets[edges]
        better = np.flatnonzero(total > best[target])
        best[target[better]], arrival[target[better]] = total[better], edges[better]
    taken, edges = np.zeros(len(sources), np.bool_), arrival[origins[1:] - 1]
    while len(edges := edges[edges >= 0]):
        taken[edges] = True
        edges = arrival[sources[edges]]
    return np.flatnonzero(taken)


def all_longest_matches(first: Trie, later: Trie, codes: Ints, bounds: Ints) -> tuple[Tokens, Mask]:
    """Each word's matches from left to right, by their keys, and the words that met a dead end."""
    limits = np.repeat(bounds[1:], np.diff(bounds))
    at = bounds[:-1][np.diff(bounds) > 0]
    opening = np.zeros(len(codes), np.bool_)
    opening[at] = True
    key_at, end_at = np.full(len(codes), -1), np.zeros(len(codes), np.int64)
    for trie, where in (first, opening), (later, ~opening):
        starts, ends, keys = trie.matches(codes, limits, where)
        longest = np.flatnonzero(np.diff(starts, append=-1))
        key_at[starts[longest]], end_at[starts[longest]] = keys[longest], ends[longest]
    reached = np.zeros(len(codes), np.bool_)
    while len(at):
        reached[at] = True
        at = end_at[at[(key_at[at] >= 0) & (end_at[at] < limits[at])]]
    at = np.flatnonzero(reached)
    stuck = np.zeros(len(bounds) - 1, np.bool_)
    stuck[np.searchsorted(bounds, at[key_at[at] < 0], "right") - 1] = True
    return Tokens(key_at[at], at, end_at[at]), stuck
