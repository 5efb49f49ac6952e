"""The trained tokens of many rows, kept so that any limit is answered at once."""

from collections import Counter
from dataclasses import dataclass

from explorer.analysis.stats.counts import Runs, reach
from explorer.analysis.stats.distribution import Distribution


@dataclass(frozen=True)
class Trained:
    """Of the rows that have a mask.

    >>> tally = TrainedTally()
    >>> tally.add([(2, 4), (8, 12)]), tally.add([(10, 11)]), tally.add([])
    (None, None, None)
    >>> rows = tally.figures()
    >>> rows.tokens, rows.tokens_beyond(9), rows.rows_cut_off(9), rows.rows_without(9)
    (7, 4, 2, 2)
    """

    by_row: Distribution  # how many tokens each row trains on
    starts: Distribution  # of every stretch of trained tokens
    stops: Distribution
    firsts: Distribution  # the least limit that keeps one of a row's trained tokens
    lasts: Distribution  # and all of them

    @property
    def tokens(self) -> int:
        return self.by_row.tokens

    def tokens_beyond(self, limit: int | None) -> int:
        if limit is None:
            return 0
        return self.stops.beyond(limit).tokens - self.starts.beyond(limit).tokens

    def rows_cut_off(self, limit: int) -> int:
        return self.lasts.beyond(limit).rows

    def rows_without(self, limit: int | None) -> int:
        """The rows that train on nothing, or on nothing within the limit."""
        late = 0 if limit is None else self.firsts.beyond(limit).rows
        return self.by_row.rows - self.firsts.rows + late


class TrainedTally:
    def __init__(self) -> None:
        self._by_row, self._firsts, self._lasts = Counter[int](), Counter[int](), Counter[int]()
        self._starts, self._stops = Counter[int](), Counter[int]()

    def add(self, runs: Runs) -> None:
        self._by_row[sum(stop - start for start, stop in runs)] += 1
        for start, stop in runs:
            self._starts[start] += 1
            self._stops[stop] += 1
        if runs:
            first, last = reach(runs)
            self._firsts[first] += 1
            self._lasts[last] += 1

    def figures(self) -> Trained:
        return Trained(
            by_row=Distribution.of(self._by_row),
            starts=Distribution.of(self._starts),
            stops=Distribution.of(self._stops),
            firsts=Distribution.of(self._firsts),
            lasts=Distribution.of(self._lasts),
        )
