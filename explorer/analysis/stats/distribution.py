"""How many rows have each number of tokens."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints


class Beyond(NamedTuple):
    rows: int  # those with more tokens than the limit
    tokens: int  # what cutting them at the limit would remove


def _nothing() -> Ints:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Distribution:
    """Exact, and small however many rows there are, so any limit is answered at once.

    >>> rows = Distribution.of({2: 1, 3: 2, 10: 1})
    >>> rows.tokens, rows.median, rows.p99, rows.beyond(3)
    (18, 3, 10, Beyond(rows=1, tokens=7))
    """

    lengths: Ints = field(default_factory=_nothing)  # rising
    counts: Ints = field(default_factory=_nothing)  # the rows of each length

    @classmethod
    def of(cls, rows_by_length: dict[int, int]) -> "Distribution":
        lengths = np.fromiter(rows_by_length, np.int64)
        order = np.argsort(lengths)
        return cls(lengths[order], np.fromiter(rows_by_length.values(), np.int64)[order])

    @property
    def rows(self) -> int:
        return int(self.counts.sum())

    @property
    def tokens(self) -> int:
        return int(self.lengths @ self.counts)

    @property
    def median(self) -> float:
        twice = self._nth((self.rows + 1) // 2) + self._nth(self.rows // 2 + 1)
        return twice / 2 if twice % 2 else twice // 2

    @property
    def p99(self) -> int:
        """The least length that 99% of the rows stay within."""
        return self._nth(math.ceil(self.rows * 99 / 100))

    @property
    def max(self) -> int:
        return self._nth(self.rows)

    def beyond(self, limit: int) -> Beyond:
        over = self.lengths > limit
        if not over.any():
            return Beyond(0, 0)
        counts = self.counts[over]
        return Beyond(int(counts.sum()), int((self.lengths[over] - limit) @ counts))

    def without_zero(self) -> "Distribution":
        return Distribution(self.lengths[self.lengths > 0], self.counts[self.lengths > 0])

    def _nth(self, number: int) -> int:
        """The length of the nth shortest row, counted from 1."""
        if not len(self.lengths):
            return 0
        return int(self.lengths[np.searchsorted(self.counts.cumsum(), number)])
