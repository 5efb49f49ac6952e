"""The figures of a data set. They never change, so the window may hold a partial one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.analysis.stats.distribution import Beyond, Distribution
from explorer.analysis.stats.remarks import Remarks
from explorer.analysis.stats.training import Trained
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

    distribution: Distribution  # of the rows' lengths
    unknown: int  # tokens
    lost: int  # characters, white space aside, that are dropped or become the unknown token
    template: int  # of the tokens, those that a chat template added
    failed: int  # rows
    shorter: Distribution = field(default_factory=Distribution)  # each pair's other sequence
    trained: Trained | None = None  # None if no row has a mask
    estimated: bool = False  # the tokens, or only the trained ones
    lacks_template: bool = False  # for its conversations
    texts_alone: bool = False  # and no rule stands in for one, so the count is low
    longest: tuple[CountedRow, ...] = ()
    most_lost: tuple[CountedRow, ...] = ()
    latest_trained: tuple[CountedRow, ...] = ()  # by `Trained.firsts`
    furthest_trained: tuple[CountedRow, ...] = ()  # by `Trained.lasts`

    @property
    def tokens(self) -> int:
        return self.distribution.tokens + self.shorter.tokens

    def beyond(self, limit: int) -> Beyond:
        rows, tokens = self.distribution.beyond(limit)
        return Beyond(rows, tokens + self.shorter.beyond(limit).tokens)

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
        """One that has a template for the rows, and keeps all their text, goes before others."""
        ranks = [
            (each.texts_alone, each.failed, each.flattered, each.tokens) for each in self.figures
        ]
        best = ranks.index(min(ranks))
        return Cheapest(best, self.figures[best].flattered)


@dataclass(frozen=True)
class Stats:
    tokenizers: tuple[Tokenizer, ...]
    groups: Mapping[str | None, Group]  # all rows first, and then the costliest first
    group_by: str | None  # None is by script
    failures: tuple[tuple[Failure, ...], ...]  # each vocabulary's first few
    remarks: tuple[Remarks, ...]  # each vocabulary's
    skipped: int = 0  # rows that could not be read
    notes: tuple[str, ...] = ()  # what was read, guessed, skipped and bounded
    left_out: tuple[str, ...] = ()  # of those, the one about columns with text, if there is one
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
        scale = self.population * figures.tokens / (rows.tokens or 1)  # Pairs have more tokens.
        return math.ceil(_Z_95 * scale * math.sqrt(unseen * variance / size))
