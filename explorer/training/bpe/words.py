"""The distinct pre-tokens of a corpus as one array of token ids."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.engine.arrays import Ints, runs

GAP = -1


@dataclass(frozen=True)
class Words:
    """Words in order of first sight, with a GAP before and after each."""

    symbols: Ints
    starts: Ints
    lengths: Ints
    counts: Ints
    origins: Ints | None = None
    """Of `recounted` words: where each starts among those that they were taken from."""

    @classmethod
    def of(cls, ids: Ints, lengths: Ints, counts: Ints) -> Self:
        """From the words' ids laid end to end."""
        starts = np.cumsum(lengths + 1) - lengths
        symbols = np.full(len(ids) + len(lengths) + 1, GAP, np.int32)
        symbols[runs(starts, lengths)] = ids
        return cls(symbols, starts, lengths, counts)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def corpus_length(self) -> int:
        return int(self.lengths @ self.counts)

    def recounted(self, counts: Ints) -> Self:
        """The words with other counts, without those whose count is 0."""
        kept = counts > 0
        ids = self.symbols[runs(self.starts[kept], self.lengths[kept])]
        return replace(self.of(ids, self.lengths[kept], counts[kept]), origins=self.starts[kept])

    def original(self, positions: Ints) -> Ints:
        """The same positions in the words that these were taken from."""
        if self.origins is None:
            return positions
        words = self.word_at(positions)
        return positions - self.starts[words] + self.origins[words]

    def weights(self) -> Ints:
        """For each position, how often its word occurs."""
        return np.repeat(np.append(0, self.counts), np.append(1, self.lengths + 1))

    def telling(self, enough: int) -> Ints:
        """The words long enough to be worth showing, or all if there are not enough of those."""
        long = np.flatnonzero(self.lengths >= 6)
        return long if len(long) >= enough else np.arange(len(self))

    def word_at(self, positions: Ints) -> Ints:
        return np.searchsorted(self.starts, positions, "right") - 1
