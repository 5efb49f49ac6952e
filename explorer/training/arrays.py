"""Grouping in numpy, for both trainers."""

import numpy as np
from numpy.typing import NDArray

from explorer.engine.arrays import Ints, changes

Floats = NDArray[np.float64]


def run_starts(keys: Ints) -> Ints:
    """Where each run of equal keys begins: 4 4 9 9 9 1 gives 0 2 5."""
    return np.flatnonzero(changes(keys))


def run_lengths(starts: Ints, total: int) -> Ints:
    return np.concatenate((starts[1:], (total,)))[: len(starts)] - starts


def stable_order(keys: Ints) -> Ints:
    """A stable argsort of keys that are not negative."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    # Sorting plain integers is several times faster, so each key carries its own index.
    packed = keys.astype(np.int64) << bits
    packed |= np.arange(len(keys))
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def with_room(array: Ints, size: int) -> Ints:
    """The array, or a longer copy if it holds fewer than `size` items."""
    if size <= len(array):
        return array
    longer = np.zeros(size + size // 2, array.dtype)
    longer[: len(array)] = array
    return longer
