"""Parity-aware BPE (arXiv 2508.04796): the next merge goes to the language that costs most."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from explorer.engine.arrays import Ints
from explorer.progress import checkpoint
from explorer.training.bpe.best_pairs import BestPairs
from explorer.training.bpe.merging import TOP_PAIRS, Merge, PairCount
from explorer.training.bpe.pairs import LengthLimit, Pairs
from explorer.training.bpe.words import Words


class _Text:
    """Some words that follow the merges, whichever language chose them."""

    def __init__(self, words: Words, first_mergeable: int, limit: LengthLimit | None) -> None:
        self.pairs = Pairs(words, first_mergeable, limit)
        self.length = words.corpus_length
        self._words = words
        self._numbers: dict[tuple[int, int], int] = {}

    def merge(self, left: int, right: int, token: int) -> Ints:
        """Returns the positions of the absorbed symbols, in the words of all the languages."""
        if new := range(len(self._numbers) + 1, self.pairs.size):
            columns = self.pairs.left, self.pairs.right
            pairs = zip(*(ids[new.start : new.stop].tolist() for ids in columns), strict=True)
            self._numbers.update(zip(pairs, new, strict=True))
        number = self._numbers.get((left, right))
        if number is None or not self.pairs.count[number]:
            return np.zeros(0, np.int64)
        absorbed, _which, saved = self.pairs.merge(np.array([number]), token)
        self.length -= int(saved[0])
        return self._words.original(absorbed)


class BalancedMerger:
    """Like `Merger`, one merge at a time.

    A language that has no pair of the minimum frequency left passes its turn to the next dearest.
    """

    def __init__(
        self,
        languages: Mapping[str, Words],
        spellings: list[str],
        first_mergeable: int,
        first_seen: bool,
        limit: LengthLimit | None,
        bars: Callable[[str], bool],
        min_frequency: int,
    ) -> None:
        self._texts = {name: _Text(w, first_mergeable, limit) for name, w in languages.items()}
        self._best = {name: BestPairs(t.pairs, first_seen) for name, t in self._texts.items()}
        self._spellings, self._known = list(spellings), set(spellings)
        self._bars, self._min_frequency = bars, min_frequency

    def merges(self, joined_at: Ints) -> Iterator[Merge]:
        first_token = len(self._spellings)
        while choice := self._choose():
            checkpoint()
            language, top = choice
            (left, right, _count), token = top[0], len(self._spellings)
            self._spellings.append(self._spelling(top[0]))
            self._known.add(self._spellings[-1])
            for text in self._texts.values():
                joined_at[text.merge(left, right, token)] = token - first_token + 1
            lengths = tuple(text.length for text in self._texts.values())
            yield Merge(top, token, sum(lengths), language, lengths)

    def _choose(self) -> tuple[str, tuple[PairCount, ...]] | None:
        too_rare = None
        for name in sorted(self._texts, key=lambda name: -self._texts[name].length):
            if top := self._top(name):
                if top[0].times >= self._min_frequency:
                    return name, top
                too_rare = too_rare or (name, top)
        return too_rare

    def _top(self, name: str) -> tuple[PairCount, ...]:
        table = self._texts[name].pairs
        while True:
            best = self._best[name].best(TOP_PAIRS)
            top = tuple(PairCount.rows(table, best))
            barred = [s in self._known or self._bars(s) for s in map(self._spelling, top)]
            if not any(barred):
                return top
            table.count[best[barred]] = 0

    def _spelling(self, pair: PairCount) -> str:
        return self._spellings[pair.left] + self._spellings[pair.right]
