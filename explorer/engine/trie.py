"""A trie that finds every occurrence of many strings, all positions advancing together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, Mask, code_points, lengths, offsets
from explorer.engine.table import IntTable
from explorer.engine.unicode import CODE_POINTS
from explorer.errors import UnsupportedError
from explorer.progress import checkpoint
from explorer.translation import _

LONGEST_KEY = 20_000  # each level of the trie is a round of array operations


class Occurrences(NamedTuple):
    """Where keys occur in a text, ordered by start, then by end."""

    starts: Ints
    ends: Ints
    keys: Ints  # places in the trie's list of strings


class Trie:
    def __init__(self, keys: Sequence[str]) -> None:
        """Empty keys never match. Of equal keys the last one does."""
        codes, bounds = code_points("".join(keys)), offsets(lengths(keys))
        edges, self._key_at, _ = _grow(codes, bounds)
        self._children = IntTable(edges)
        self._opens = np.zeros(CODE_POINTS, np.bool_)
        self._opens[edges[edges < CODE_POINTS]] = True

    def matches(self, codes: Ints, limits: Ints, where: Mask | bool = True) -> Occurrences:
        """All that start at a marked position. One that starts at n ends by limits[n]."""
        starts = np.flatnonzero(self._opens[codes] & where)
        at, node = starts, np.zeros(len(starts), np.int64)
        found = [np.empty((3, 0), np.int32)]
        while len(starts):
            checkpoint()
            node = self._children.find(node << 21 | codes[at]).astype(np.int64) + 1
            at, key = at + 1, self._key_at[node]
            hit = key >= 0
            found.append(np.array((starts[hit], at[hit], key[hit]), np.int32))
            alive = (node > 0) & (at < limits[starts])
            starts, at, node = starts[alive], at[alive], node[alive]
        table = np.concatenate(found, axis=1)
        return Occurrences(*table.take(np.argsort(table[0], kind="stable"), axis=1))


def prefix_keys(codes: Ints, bounds: Ints) -> Ints:
    """For each character of the keys, the key that is spelled up to and including it, or -1."""
    _, key_at, node_at = _grow(codes, bounds)
    return key_at[node_at]


def _grow(codes: Ints, bounds: Ints) -> tuple[Ints, Ints, Ints]:
    """Build the trie level by level. Node 0 is the root, and edge n leads to node n + 1.

    Returns the edges (parent << 21 | character), the key that ends at each node, and the node
    that each character leads to.
    """
    if (longest := np.diff(bounds).max(initial=0)) > LONGEST_KEY:
        raise UnsupportedError(
            _("A token is {longest:,} characters long. The limit is {longest_key:,}.").format(
                longest=longest, longest_key=LONGEST_KEY
            )
        )
    node_at = np.zeros(len(codes), np.int64)
    real = np.flatnonzero(np.diff(bounds))
    at, ends, node = bounds[real], bounds[real + 1], np.zeros(len(real), np.int64)
    levels, count = [np.empty(0, np.int64)], 1
    while len(at):
        checkpoint()
        edges, child = np.unique(node << 21 | codes[at], return_inverse=True)
        node_at[at] = node = child + count
        levels.append(edges)
        count += len(edges)
        more = at + 1 < ends
        at, ends, node = at[more] + 1, ends[more], node[more]
    key_at = np.full(count, -1, np.int32)
    key_at[node_at[bounds[real + 1] - 1]] = real
    return np.concatenate(levels), key_at, node_at
