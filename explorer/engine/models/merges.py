"""The merges of a BPE model, and applying them to one word. Read `textbook_bpe` first."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, code_points, lengths, offsets
from explorer.engine.models.model import Token, Trace
from explorer.engine.table import IntTable
from explorer.engine.trie import prefix_keys
from explorer.progress import checkpoint

NEVER = np.iinfo(np.int32).max
_RECENT_WORDS, _LONGEST_RECENT = 256, 100


class Merge(NamedTuple):
    """One merge applied to a word."""

    rank: int
    left: int
    right: int
    token: Token


@dataclass(frozen=True, eq=False)
class Merges:
    """One row per pair of ids that may be joined. The lowest rank goes first."""

    lefts: Ints
    rights: Ints
    results: Ints
    ranks: Ints

    @classmethod
    def listed(cls, lefts: Ints, rights: Ints, results: Ints) -> "Merges":
        """From a list in the order of rank. Of a repeated pair the last counts."""
        _, from_end = np.unique(pair_keys(lefts, rights)[::-1], return_index=True)
        ranks = np.sort(len(lefts) - 1 - from_end)
        return cls(lefts[ranks], rights[ranks], results[ranks], ranks)

    @classmethod
    def implied(cls, spellings: Sequence[str], ids: Ints, priorities: Ints) -> "Merges":
        """For files without a list: any two tokens may join if together they spell a token.

        Low priorities go first, and equal ones share a rank.
        """
        codes, sizes = code_points("".join(spellings)), lengths(spellings)
        bounds = offsets(sizes)
        before = prefix_keys(codes, bounds)[:-1]
        from_end = prefix_keys(codes[::-1], len(codes) - bounds[::-1])[::-1][1:]
        whole = np.repeat(np.arange(len(sizes)), sizes)
        cut = np.flatnonzero((before >= 0) & (from_end >= 0) & (whole[:-1] == whole[1:]))
        ranks = np.searchsorted(np.unique(priorities[sizes > 1]), priorities[whole[cut]])
        return cls(ids[before[cut]], ids[::-1][from_end[cut]], ids[whole[cut]], ranks)

    def __len__(self) -> int:
        return len(self.ranks)

    def take(self, rows: Ints) -> "Merges":
        return Merges(self.lefts[rows], self.rights[rows], self.results[rows], self.ranks[rows])

    @cached_property
    def rows(self) -> IntTable:
        """Finds a pair's row by its `pair_keys`."""
        return IntTable(pair_keys(self.lefts, self.rights))

    @cached_property
    def ranks_or_never(self) -> Ints:
        """By row, with NEVER for the row -1 of a pair that has no merge."""
        return np.append(self.ranks, NEVER).astype(np.int32)

    def find(self, left: int, right: int) -> tuple[int, int] | None:
        """The rank and result of joining two ids, if they can be joined."""
        row = self.rows.find_one(left << 32 | right)
        return None if row < 0 else (self.ranks.item(row), self.results.item(row))

    def apply(self, symbols: Sequence[Token], steps: list[Merge] | None = None) -> list[Token]:
        """Join the neighbours of lowest rank, leftmost first, until no pair has a merge.

        With the merges l+o and lo+w, l o w e r becomes lo w e r and then low e r. A heap of the
        pairs keeps a word of a million characters from taking quadratic time.
        """
        find: Callable[[int, int], tuple[int, int] | None]
        find = cache(self.find) if len(symbols) > 200 else self.find
        tokens: list[Token | None] = [*symbols, None]
        after, before = list(range(1, len(tokens) + 1)), list(range(-1, len(tokens)))
        heap: list[tuple[int, int, int, Token, Token]] = []

        def offer(at: int) -> None:
            left, right = tokens[at], tokens[after[at]] if at >= 0 else None
            if left and right and (merge := find(left[0], right[0])):
                heapq.heappush(heap, (merge[0], at, merge[1], left, right))

        for at in range(len(symbols) - 1):
            if not at & 0xFFF:
                checkpoint()
            offer(at)
        while heap:
            rank, at, result, left, right = heapq.heappop(heap)
            if not len(heap) & 0x3FF:
                checkpoint()
            if tokens[at] is not left or tokens[after[at]] is not right:
                continue  # one of the two has since been merged with its other neighbour
            tokens[at] = token = result, left[1], right[2]
            tokens[after[at]] = None
            after[at] = after[after[at]]
            before[after[at]] = at
            if steps is not None:
                steps.append(Merge(rank, left[0], right[0], token))
            offer(before[at])
            offer(at)
        return [token for token in tokens if token]

    def recall(self, symbols: Sequence[Token]) -> list[Token]:
        """`apply`, which remembers a few short words: each key asks for those around it again."""
        if len(symbols) > _LONGEST_RECENT:
            return self.apply(symbols)
        if (tokens := self._recent.get(word := tuple(symbols))) is None:
            if len(self._recent) >= _RECENT_WORDS:
                self._recent.clear()
            tokens = self._recent[word] = self.apply(symbols)
        return list(tokens)

    @cached_property
    def _recent(self) -> dict[tuple[Token, ...], list[Token]]:
        return {}


def pair_keys(lefts: Ints, rights: Ints) -> Ints:
    return lefts.astype(np.int64) << 32 | rights


@dataclass(frozen=True)
class MergeTrace(Trace):
    """The steps of BPE. Tokens are (id, start, end), placed by character in the pre-token."""

    symbols: tuple[Token, ...]
    merges: tuple[Merge, ...]  # in the order in which they happened; merge number = rank + 1
    whole: bool  # the pre-token is itself a token and the model takes it so, whatever merges do

    def after(self, count: int) -> list[Token]:
        """The symbols after the first `count` merges."""
        tokens = list(self.symbols)
        for merge in self.merges[:count]:
            _, start, end = merge.token
            at = next(
                n
                for n in range(len(tokens) - 1)
                if tokens[n][:2] == (merge.left, start) and tokens[n + 1][::2] == (merge.right, end)
            )
            tokens[at : at + 2] = [merge.token]
        return tokens
