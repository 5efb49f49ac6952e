"""A hash table of integers that answers a whole array of keys at once."""

import numpy as np

from explorer.engine.arrays import Ints

_GOLDEN = 0x9E3779B97F4A7C15  # Fibonacci hashing: multiply, keep the top bits


class IntTable:
    """Finds the place of each of some distinct, non-negative keys; -1 for any other.

    Open addressing in numpy answers about five times faster than `searchsorted`.
    """

    def __init__(self, keys: Ints) -> None:
        bits = max(4 * len(keys), 1).bit_length()
        self._shift, self._mask = 64 - bits, (1 << bits) - 1
        self._keys = np.append(keys, -1).astype(np.int64)  # so that an empty slot matches nothing
        self._slots = np.full(1 << bits, -1, np.int32)
        waiting, slot = np.arange(len(keys), dtype=np.int32), self._home(self._keys[:-1])
        while len(waiting):
            free = self._slots[slot] < 0
            self._slots[slot[free]] = waiting[free]
            lost = self._slots[slot] != waiting
            waiting, slot = waiting[lost], (slot[lost] + 1) & self._mask
        self._key_view, self._slot_view = self._keys.data, self._slots.data

    def _home(self, keys: Ints) -> Ints:
        return (keys.view(np.uint64) * np.uint64(_GOLDEN) >> np.uint64(self._shift)).view(np.int64)

    def find(self, keys: Ints) -> Ints:
        """The places of an int64 array of keys."""
        slot = self._home(keys)
        places: Ints = self._slots.take(slot)
        todo = np.flatnonzero((places >= 0) & (self._keys.take(places) != keys))
        slot = slot[todo]
        while len(todo):
            slot = (slot + 1) & self._mask
            places[todo] = found = self._slots.take(slot)
            again = np.flatnonzero((found >= 0) & (self._keys.take(found) != keys[todo]))
            todo, slot = todo[again], slot[again]
        return places

    def find_one(self, key: int) -> int:
        slot = (key * _GOLDEN & 0xFFFFFFFFFFFFFFFF) >> self._shift
        while (place := self._slot_view[slot]) >= 0 and self._key_view[place] != key:
            slot = (slot + 1) & self._mask
        return place
