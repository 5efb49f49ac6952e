"""The figures of a data set. They never change, so the window may hold a partial one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explorer.analysis.stats.distribution import Distribution
from explorer.corpus.rows import Row
from explorer.engine.tokenizer import Tokenizer

MOST_GROUPS = 500
OTHER_GROUPS = "(other)"  # holds the rows of every value after the first MOST_GROUPS
_Z_95 = 1.96


class CountedRow(NamedTuple):
    number: int  # of tokens, or of lost characters
    row: Row


class Failure(NamedTuple):
    row: Row
    reason: str


class Cheapest(NamedTuple):
    vocabulary: int  # its place in `Stats.tokenizers`
    flagged: bool  # it loses text or fails on rows, as all the others do too


@dataclass(frozen=True)
class Figures:
    """The rows of one group under one vocabulary. Rows that failed are only in `failed`."""

    distribution: Distribution
    unknown: int  # tokens
    lost: int  # characters, white space aside, that are dropped or become the unknown token
    template: int  # of the tokens, those that a chat template added
    failed: int  # rows
    longest: tuple[CountedRow, ...] = ()
    most_lost: tuple[CountedRow, ...] = ()

    @property
    def flattered(self) -> bool:
        """Whether the count is low because some of the text is not in it."""
        return bool(self.lost or self.failed)


@dataclass(frozen=True)
class Group:
    name: str | None  # None for all rows; "" where the column is empty
    rows: int
    figures: tuple[Figures, ...]  # for each vocabulary
    sample: tuple[Row, ...] = ()  # some of its rows, at random

    @property
    def cheapest(self) -> Cheapest:
        """A vocabulary that keeps all the text goes before any that does not."""
        ranks = [(each.failed, each.flattered, each.distribution.tokens) for each in self.figures]
        best = ranks.index(min(ranks))
        return Cheapest(best, self.figures[best].flattered)


@dataclass(frozen=True)
class Stats:
    tokenizers: tuple[Tokenizer, ...]
    groups: Mapping[str | None, Group]  # all rows first, and then the costliest first
    group_by: str | None  # None is by script
    failures: tuple[tuple[Failure, ...], ...]  # each vocabulary's first few
    skipped: int = 0  # rows that could not be read
    notes: tuple[str, ...] = ()  # what was read, guessed, skipped and bounded
    partial: bool = False
    population: int | None = None  # the rows that were sampled from, if only a sample was counted

    @property
    def all(self) -> Group:
        return self.groups[None]

    def estimate(self, counted: int) -> int:
        """A sum over the counted rows, scaled to all rows. Without a sample it stays as it is."""
        return round(counted * self.population / self.all.rows) if self.population else counted

    def margin(self, figures: Figures) -> int | None:
        """Half the 95% confidence interval of the estimated tokens. One row gives none."""
        size, rows = self.all.rows, figures.distribution
        if not self.population or size == self.population:
            return 0
        if size < 2:
            return None
        squares = float(rows.lengths.astype(float) ** 2 @ rows.counts)
        variance = max(squares - rows.tokens**2 / size, 0) / (size - 1)
        unseen = 1 - size / self.population
        return math.ceil(_Z_95 * self.population * math.sqrt(unseen * variance / size))
