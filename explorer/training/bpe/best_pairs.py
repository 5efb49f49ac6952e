"""The best pairs, found without looking at all of them."""

import numpy as np

from explorer.engine.arrays import Ints
from explorer.training.bpe.pairs import Pairs

SHORTLIST = 512
_ANY_TIE = np.iinfo(np.int64).max


class BestPairs:
    """Pairs by falling count, then by the tie rule.

    A pair's merit never rises. So only a shortlist of those that clear a bar is sorted, and the
    whole table is searched again, for a lower bar, when the shortlist runs low. When new pairs
    crowd it, as they do in text with a small alphabet, the bar is raised.
    """

    def __init__(self, pairs: Pairs, first_seen: bool) -> None:
        self._pairs, self._first_seen = pairs, first_seen
        self._bar_count, self._bar_tie = int(pairs.count.max()), _ANY_TIE
        self._shortlist: Ints = np.zeros(0, np.int64)
        self._seen = 0  # pairs from this number on are yet to be held against the bar
        self._refill()

    def best(self, how_many: int) -> Ints:
        """The best pairs in order; fewer only if no more exist."""
        newcomers = np.arange(self._seen, self._pairs.size)
        self._seen = self._pairs.size
        self._shortlist = self._sorted(np.concatenate((self._shortlist, newcomers)))
        if len(self._shortlist) < how_many and (self._bar_count, self._bar_tie) != (1, _ANY_TIE):
            self._refill()
        elif len(self._shortlist) > 2 * SHORTLIST:
            self._shortlist = self._shortlist[:SHORTLIST]
            last = self._shortlist[-1:]
            self._bar_count, self._bar_tie = self._pairs.count[last].item(), self._ties(last).item()
        return self._shortlist[:how_many]

    def _ties(self, pairs: Ints) -> Ints:
        if self._first_seen:
            return self._pairs.first_places(pairs).astype(np.int64)
        return self._pairs.left[pairs].astype(np.int64) << 32 | self._pairs.right[pairs]

    def _sorted(self, pairs: Ints) -> Ints:
        """Those of the pairs that clear the bar, best first."""
        pairs = pairs[self._pairs.count[pairs] >= self._bar_count]
        counts, ties = self._pairs.count[pairs], self._ties(pairs)
        clear = (counts > self._bar_count) | (ties <= self._bar_tie)
        return pairs[clear][np.lexsort((ties[clear], -counts[clear]))]

    def _refill(self) -> None:
        self._seen = self._pairs.size
        counts = self._pairs.count[: self._seen]
        floor = max(1, self._bar_count * 3 // 4)
        while len(pairs := np.flatnonzero(counts >= floor)) <= SHORTLIST and floor > 1:
            floor //= 2
        self._bar_count, self._bar_tie = 1, _ANY_TIE
        if len(pairs) > SHORTLIST:
            counts = counts[pairs]
            self._bar_count = int(np.partition(counts, -SHORTLIST)[-SHORTLIST])
            room = SHORTLIST - int(np.count_nonzero(counts > self._bar_count))
            ties = self._ties(pairs[counts == self._bar_count])
            self._bar_tie = int(np.partition(ties, room - 1)[room - 1])
        self._shortlist = self._sorted(pairs)
