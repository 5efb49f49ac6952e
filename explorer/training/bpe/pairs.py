"""Every pair's count and places, kept up to date as pairs are merged."""

from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, runs
from explorer.progress import checkpoint
from explorer.training.arrays import run_lengths, run_starts, stable_order, with_room
from explorer.training.bpe.words import Words

NO_PAIR = 0
_FEW_PLACES = 4096  # looking at these costs about as much as a call of `merge` on nothing


class LengthLimit(NamedTuple):
    longest: int
    lengths: Ints
    """Of the first tokens, by id."""


class Pairs:
    """The words as a linked list of symbols, and a numbered table of their pairs.

    A pair's place is the position of its left symbol. Every pair that a merge creates holds the
    new token, so a pair gets all its places at birth and can only lose them. They are stored
    once, side by side, and those that went stale are skipped when read.

    Ids below `first_mergeable` (gaps, <unk>, fallback bytes) form no pairs. Nor do tokens that
    together would be longer than the `limit`.
    """

    def __init__(
        self, words: Words, first_mergeable: int, limit: LengthLimit | None = None
    ) -> None:
        size = len(words.symbols)
        self._first_mergeable = first_mergeable
        self._limit = limit and limit._replace(lengths=limit.lengths.copy())
        self._symbol = words.symbols.copy()
        self._weight = words.weights()
        self._next = np.arange(1, size + 1, dtype=np.int32)
        self._previous = np.arange(-1, size - 1, dtype=np.int32)
        self._pair_at = np.zeros(size, np.int32)
        # Each merged symbol adds at most two places. Pages never written cost no memory.
        self._places = np.empty(3 * size, np.int32)
        self._places_used = 0

        self.size = NO_PAIR + 1
        self.left: Ints = np.zeros(1, np.int32)
        self.right: Ints = np.zeros(1, np.int32)
        self.count: Ints = np.zeros(1, np.int64)
        self._begin: Ints = np.zeros(1, np.int64)
        self._end: Ints = np.zeros(1, np.int64)
        self._index: Ints = np.zeros(1, np.int32)  # all 0, except within `apart`
        checkpoint()
        self._add(np.arange(size - 1, dtype=np.int32))

    def merge(self, pairs: Ints, first_token: int) -> tuple[Ints, Ints, Ints]:
        """Merge pairs that cannot overlap one another into consecutive new tokens.

        Returns the positions of the absorbed right symbols, which of the pairs absorbed each,
        and by how many tokens each pair shortened the corpus.
        """
        slots, which = self._live_slots(pairs)
        lefts = self._places[slots].astype(np.intp)
        rights = self._next[lefts].astype(np.intp)
        overlaps = rights[:-1] == lefts[1:]
        if overlaps.any():  # in a run such as aaaaa, every other place
            index = np.arange(len(lefts))
            run_start = np.maximum.accumulate(np.where(np.append(False, overlaps), 0, index))
            keep = (index - run_start) % 2 == 0
            lefts, rights, which = lefts[keep], rights[keep], which[keep]

        weights = self._weight[lefts]
        for places in (lefts, rights, self._previous[lefts].astype(np.intp)):
            np.subtract.at(self.count, self._pair_at[places].astype(np.intp), weights)
            self._pair_at[places] = NO_PAIR

        after = self._next[rights]
        self._symbol[lefts] = first_token + which
        self._next[lefts] = after
        self._previous[after] = lefts

        if limit := self._limit:
            sizes = with_room(limit.lengths, first_token + len(pairs))
            sizes[first_token:][: len(pairs)] = sizes[self.left[pairs]] + sizes[self.right[pairs]]
            self._limit = limit._replace(lengths=sizes)

        before = self._previous[lefts]
        self._add(np.concatenate((before[self._symbol.take(before) < first_token], lefts)))
        return rights, which, np.add.reduceat(weights, run_starts(which))

    def apart(self, pairs: Ints) -> int:
        """How many of the first pairs are seen to overlap one another nowhere in the words.

        It looks at few places, so among frequent pairs it gives up early.
        """
        sizes = self._end[pairs] - self._begin[pairs]
        pairs = pairs[: np.searchsorted(sizes.cumsum(), _FEW_PLACES)]
        slots, which = self._live_slots(pairs)
        following = self._pair_at.take(self._next.take(self._places.take(slots)))
        self._index = with_room(self._index, self.size)
        self._index[pairs] = np.arange(1, len(pairs) + 1)
        other = self._index.take(following) - 1
        self._index[pairs] = 0
        return int(np.maximum(which, other)[other >= 0].min(initial=len(pairs)))

    def first_places(self, pairs: Ints) -> Ints:
        """Where each pair first stands. Every one must still occur."""
        stale, look = pairs, 8
        while len(stale := stale[self._pair_at[self._places[self._begin[stale]]] != stale]):
            slots, which = self._live_slots(stale, look)
            firsts = run_starts(which)
            self._begin[stale] += look
            self._begin[stale[which[firsts]]] = slots[firsts]
            look *= 8
        return self._places[self._begin[pairs]]

    def _live_slots(self, pairs: Ints, look: int = 2**31) -> tuple[Ints, Ints]:
        """Where in `_places` the pairs still stand, and whose each slot is."""
        begins = self._begin[pairs]
        lengths = np.minimum(self._end[pairs] - begins, look)
        slots = runs(begins, lengths)
        which = np.repeat(np.arange(len(pairs)), lengths)
        live = np.flatnonzero(self._pair_at.take(self._places[slots]) == pairs[which])
        return slots[live], which[live]

    def _add(self, places: Ints) -> None:
        """Enter the pairs at these places, none of which is in the table yet."""
        left, right = self._symbol.take(places), self._symbol.take(self._next.take(places))
        mergeable = np.minimum(left, right) >= self._first_mergeable
        if limit := self._limit:
            mergeable &= limit.lengths[left] + limit.lengths[right] <= limit.longest
        places, left, right = places[mergeable], left[mergeable], right[mergeable]
        if not len(places):
            return
        base = int(right.max()) + 1
        keys = left.astype(np.int64) * base + right
        order = stable_order(keys)
        places, keys = places[order], keys[order]
        starts = run_starts(keys)
        lengths = run_lengths(starts, len(keys))

        new = slice(self.size, self.size + len(starts))
        self.left, self.right, self.count, self._begin, self._end = (
            with_room(column, new.stop)
            for column in (self.left, self.right, self.count, self._begin, self._end)
        )
        self.left[new], self.right[new] = np.divmod(keys[starts], base)
        self.count[new] = np.add.reduceat(self._weight.take(places), starts)
        self._begin[new] = self._places_used + starts
        self._end[new] = self._begin[new] + lengths
        self._pair_at[places] = np.repeat(np.arange(new.start, new.stop, dtype=np.int32), lengths)
        self._places[self._places_used : self._places_used + len(places)] = places
        self._places_used += len(places)
        self.size = new.stop
