"""The fast way to apply merges: thousands of words each take their next merge at once.

The result equals `Merges.apply` on each word, which a property test holds.
"""

import numpy as np

from explorer.engine.arrays import Ints, changes, present, runs
from explorer.engine.models.merges import NEVER, Merge, Merges, pair_keys
from explorer.engine.models.model import Tokens, listed
from explorer.progress import blocks, checkpoint

_ENOUGH_WORDS = 24  # a round costs about as much as this many plain merges
_LONG_WORD = 2_000
_CELLS = 1 << 19  # symbols per batch, so that no single step is long


def merge_words(merges: Merges, symbols: Tokens, bounds: Ints) -> tuple[Tokens, Ints]:
    """Merge the words symbols[bounds[n]:bounds[n + 1]].

    Also returns, for each word, the left id of the last pair joined in it, or -1.
    """
    state = _State(merges, symbols, bounds)
    sizes = np.diff(bounds)
    # Words of like length share a matrix, so that little of it is padding.
    widths = 1 << np.frexp(np.maximum(sizes, 1) - 1)[1]
    for width in present(widths[widths > 1]).tolist():
        words = np.flatnonzero(widths == width)
        for block in blocks(len(words), max(_CELLS // width, 1)):
            if block.stop - block.start >= _ENOUGH_WORDS:
                state.merge_together(words[block], width)
            else:
                for word in words[block].tolist():
                    state.merge_alone(word)
    alive = state.ids >= 0
    return Tokens(state.ids[alive], symbols.starts[alive], state.ends[alive]), state.last_left


def _merged_in_bulk(merges: Merges, symbols: Tokens) -> tuple[Tokens, bool]:
    """Shorten a very long word, such as a million spaces, by all merges of one rank at a time.

    It stops where a new pair could go ahead of the remaining ones, or once the rounds stop paying.
    Also returns whether it is known that no pair is left to merge.
    """

    def rows_of(lefts: Ints, rights: Ints) -> tuple[Ints, Ints]:
        rows = merges.rows.find(pair_keys(lefts, rights))
        return rows, merges.ranks_or_never.take(rows)

    patience = 40  # rounds that merge next to nothing; a hundred cost as much as the plain way
    while len(symbols.ids) > _LONG_WORD:
        checkpoint()
        old, starts, ends = symbols
        rows, ranks = rows_of(old[:-1], old[1:])
        rank = ranks.min()
        if rank == NEVER:
            return symbols, True
        at = np.flatnonzero(ranks == rank)
        run_start = np.maximum.accumulate(at * changes(at - np.arange(len(at))))
        at = at[(at - run_start) % 2 == 0]  # overlapping pairs go from the left: aaa is aa a
        patience -= len(at) < len(old) / 100
        if patience < 0:
            break
        ids, ends, keep = np.append(old, -1), ends.copy(), np.ones(len(old), np.bool_)
        following = ids[at + 2]
        ids[at] = ids[at + 1] = merges.results[rows[at]]
        if (
            min(rows_of(ids[at - 1], ids[at])[1].min(), rows_of(ids[at], following)[1].min())
            <= rank
        ):
            break
        ends[at], keep[at + 1] = ends[at + 1], False
        symbols = Tokens(ids[:-1][keep], starts[keep], ends[keep])
    return symbols, False


class _State:
    """All symbols in a row. A merge grows its left symbol and gives the right one the id -1."""

    def __init__(self, merges: Merges, symbols: Tokens, bounds: Ints) -> None:
        self.merges, self.bounds, self.starts = merges, bounds, symbols.starts
        self.ids, self.ends = symbols.ids.astype(np.int64), symbols.ends.copy()
        self.last_left = np.full(len(bounds) - 1, -1)

    def merge_alone(self, word: int) -> None:
        span = slice(self.bounds[word], self.bounds[word + 1])
        places = np.arange(span.start, span.stop)
        symbols, done = _merged_in_bulk(self.merges, Tokens(self.ids[span].copy(), places, places))
        steps: list[Merge] = []
        ids, first, last = (
            symbols if done else np.array(self.merges.apply(listed(symbols), steps)).T
        )
        self.ids[span] = -1
        self.ids[first], self.ends[first] = ids, self.ends[last]
        self.last_left[word] = steps[-1].left if steps else -1

    def merge_together(self, words: Ints, width: int) -> None:
        """Merge words as the rows of a matrix, whose cells rank the pair that starts there."""
        sizes = self.bounds[words + 1] - self.bounds[words]
        places, cells = runs(self.bounds[words], sizes), runs(np.arange(len(words)) * width, sizes)
        count = len(words) * width  # one more cell, always empty, stands for "no neighbour"
        ids, ends = np.full(count + 1, -1), np.zeros(count + 1, np.int64)
        ids[cells], ends[cells] = self.ids[places], self.ends[places]
        after, before = np.arange(1, count + 2), np.arange(-1, count)
        after[width - 1 :: width] = after[count] = before[::width] = count
        ranks, rows = np.full(count + 1, NEVER, np.int32), np.zeros(count + 1, np.int32)

        def look_up(at: Ints) -> None:
            rows[at] = found = self.merges.rows.find(pair_keys(ids[at], ids[after[at]]))
            ranks[at] = self.merges.ranks_or_never.take(found)

        look_up(cells)
        matrix, active = ranks[:-1].reshape(-1, width), np.arange(len(words))
        while len(active):
            checkpoint()
            left = active * width + matrix.take(active, axis=0).argmin(axis=1)
            going = np.flatnonzero(ranks[left] < NEVER)
            active, left = active[going], left[going]
            right = after[left]
            self.last_left[words[active]] = ids[left]
            ids[left], ends[left] = self.merges.results.take(rows[left]), ends[right]
            ids[right], ranks[right] = -1, NEVER
            after[left] = beyond = after[right]
            before[beyond] = left
            look_up(np.concatenate((left, before[left])))
        self.ids[places], self.ends[places] = ids[cells], ends[cells]
