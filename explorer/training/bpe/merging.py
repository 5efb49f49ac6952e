"""The fast BPE trainer: the merges of `textbook`, several at a time and without recounting.

Merging (a, b) lowers only the counts of the pairs (x, a) and (b, y) that overlap it somewhere, and
each pair that it creates ranks below the one of those that it came from. So, down to the first
such clash, the ranking already lists the coming merges, and they can be made in one pass over
numpy arrays.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints
from explorer.progress import checkpoint
from explorer.training.bpe.best_pairs import BestPairs
from explorer.training.bpe.pairs import LengthLimit, Pairs
from explorer.training.bpe.words import Words

TOP_PAIRS = 8
NEVER = np.iinfo(np.int32).max
LOOK = 128  # how many of the best pairs are considered for a batch


class PairCount(NamedTuple):
    left: int
    right: int
    times: int

    @classmethod
    def rows(cls, table: Pairs, numbers: Ints) -> Iterator["PairCount"]:
        columns = (column[numbers].tolist() for column in (table.left, table.right, table.count))
        return map(cls, *columns)


class Merge(NamedTuple):
    top: tuple[PairCount, ...]
    """The most frequent pairs just before the merge, the winner first."""
    token: int
    corpus_length: int
    language: str = ""
    """In a balanced run, the language that got the merge. `top` is counted in it alone."""
    language_lengths: tuple[int, ...] = ()


class Merger:
    """Merges the words' pairs into tokens whose ids follow those of `spellings`.

    A pair that would spell a token which exists already is barred, so every merge makes a new id.
    So is one whose spelling `bars` is true of.
    """

    def __init__(
        self,
        words: Words,
        spellings: list[str],
        first_mergeable: int,
        first_seen: bool,
        limit: LengthLimit | None = None,
        bars: Callable[[str], bool] = lambda spelling: False,
    ) -> None:
        self._pairs = Pairs(words, first_mergeable, limit)
        self._best_pairs = BestPairs(self._pairs, first_seen)
        self._spellings = list(spellings)
        self._first_token = len(spellings)
        self._known, self._bars = set(spellings), bars
        self._length = words.corpus_length
        self._barred_lefts: set[int] = set()
        self._barred_rights: set[int] = set()

    def merges(self, joined_at: Ints) -> Iterator[Merge]:
        """Merge until no pair is left.

        `joined_at[position]` receives the number of the merge, from 1, that joined the symbol
        there to the one before it. It may run ahead of the merges that were yielded.
        """
        while True:
            checkpoint()
            best = self._best_pairs.best(LOOK)
            if not len(best):
                return
            top, spellings = self._untouched(best)
            if barred := [i for i, s in enumerate(spellings) if s in self._known or self._bars(s)]:
                self._pairs.count[best[barred]] = 0
                self._barred_lefts.update(top[i].left for i in barred)
                self._barred_rights.update(top[i].right for i in barred)
                continue
            batch = self._batch_size(top)
            token = len(self._spellings)
            absorbed, which, savings = self._pairs.merge(best[:batch], token)
            joined_at[absorbed] = which + (token - self._first_token + 1)
            self._spellings += spellings[:batch]
            self._known.update(spellings[:batch])
            for index, saved in enumerate(savings.tolist()):
                self._length -= saved
                yield Merge(top[index : index + TOP_PAIRS], token + index, self._length)

    def _untouched(self, best: Ints) -> tuple[tuple[PairCount, ...], list[str]]:
        """The best pairs down to the first clash, but at least TOP_PAIRS, and what they spell."""
        apart = self._pairs.apart(best)
        lefts: set[int] = set()
        rights: set[int] = set()
        spelled: set[str] = set()
        top, spellings, clash = [], [], False
        for index, pair in enumerate(PairCount.rows(self._pairs, best)):
            left, right, _times = pair
            spelling = self._spellings[left] + self._spellings[right]
            if spelling in spelled or (index >= apart and (left in rights or right in lefts)):
                clash = True
            if clash and index >= TOP_PAIRS:
                break
            lefts.add(left)
            rights.add(right)
            spelled.add(spelling)
            top.append(pair)
            spellings.append(spelling)
        return tuple(top), spellings

    def _batch_size(self, top: tuple[PairCount, ...]) -> int:
        """How many of these pairs can be merged at once, each with its true runners-up."""
        batch = max(1, len(top) - TOP_PAIRS + 1)
        for index, (left, right, _times) in enumerate(top[:batch]):
            # These create pairs out of ones that are not further down the ranking.
            if left == right or left in self._barred_rights or right in self._barred_lefts:
                return index + 1
        return batch
