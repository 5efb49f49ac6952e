"""The fast BPE trainer: the merges of `textbook`, several at a time and without recounting.

Merging (a, b) lowers only the counts of pairs (x, a) and (b, y), and each pair that it creates
ranks below the one of those that it came from. So, down to the first such clash, the ranking
already lists the coming merges, and they can be made in one pass over numpy arrays.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints
from explorer.progress import checkpoint
from explorer.training.bpe.best_pairs import BestPairs
from explorer.training.bpe.pairs import LengthLimit, Pairs
from explorer.training.bpe.words import Words

TOP_PAIRS = 8
NEVER = np.iinfo(np.int32).max
_LONGEST_LOOK = 256


class PairCount(NamedTuple):
    left: int
    right: int
    times: int

    @classmethod
    def rows(cls, table: Pairs, numbers: Ints) -> tuple["PairCount", ...]:
        columns = (column[numbers].tolist() for column in (table.left, table.right, table.count))
        return tuple(map(cls, *columns))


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
    """

    def __init__(
        self,
        words: Words,
        spellings: list[str],
        first_mergeable: int,
        first_seen: bool,
        limit: LengthLimit | None = None,
    ) -> None:
        self._pairs = Pairs(words, first_mergeable, limit)
        self._best_pairs = BestPairs(self._pairs, first_seen)
        self._spellings = list(spellings)
        self._first_token = len(spellings)
        self._known = set(spellings)
        self._length = words.corpus_length
        self._barred_lefts: set[int] = set()
        self._barred_rights: set[int] = set()

    def merges(self, joined_at: Ints) -> Iterator[Merge]:
        """Merge until no pair is left.

        `joined_at[position]` receives the number of the merge, from 1, that joined the symbol
        there to the one before it. It may run ahead of the merges that were yielded.
        """
        look = 4 * TOP_PAIRS
        while True:
            checkpoint()
            best, top = self._best(look)
            if not top:
                return
            batch = self._batch_size(top)
            look = min(_LONGEST_LOOK, 2 * batch + 4 * TOP_PAIRS)
            token = len(self._spellings)
            absorbed, which, savings = self._pairs.merge(best[:batch], token)
            joined_at[absorbed] = which + (token - self._first_token + 1)
            for index, saved in enumerate(savings.tolist()):
                self._spellings.append(self._spelling(top[index]))
                self._known.add(self._spellings[-1])
                self._length -= saved
                yield Merge(top[index : index + TOP_PAIRS], token + index, self._length)

    def _spelling(self, pair: PairCount) -> str:
        return self._spellings[pair.left] + self._spellings[pair.right]

    def _best(self, how_many: int) -> tuple[Ints, tuple[PairCount, ...]]:
        table = self._pairs
        while True:
            best = self._best_pairs.best(how_many)
            top = PairCount.rows(table, best)
            barred = [i for i, pair in enumerate(top) if self._spelling(pair) in self._known]
            if not barred:
                return best, top
            table.count[best[barred]] = 0
            self._barred_lefts.update(top[i].left for i in barred)
            self._barred_rights.update(top[i].right for i in barred)

    def _batch_size(self, top: tuple[PairCount, ...]) -> int:
        """How many of the best pairs can be merged at once, each with its true runners-up."""
        lefts: set[int] = set()
        rights: set[int] = set()
        spellings: set[str] = set()
        untouched = 0
        for pair in top:
            spelling = self._spelling(pair)
            if pair.left in rights or pair.right in lefts or spelling in spellings:
                break
            lefts.add(pair.left)
            rights.add(pair.right)
            spellings.add(spelling)
            untouched += 1
        batch = max(1, untouched - TOP_PAIRS + 1)
        for index, (left, right, _) in enumerate(top[:batch]):
            # These create pairs out of ones that are not further down the ranking.
            if left == right or left in self._barred_rights or right in self._barred_lefts:
                return index + 1
        return batch
