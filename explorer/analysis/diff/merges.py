"""Merges that two BPE models do not share, and words in which that may show."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from explorer.analysis.diff.probes import in_turn
from explorer.analysis.diff.sides import Side
from explorer.analysis.diff.tokens import listed
from explorer.engine.arrays import Ints
from explorer.engine.models.bpe import BPE
from explorer.engine.models.merges import Merges, pair_keys
from explorer.translation import ngettext

_MOST_CHANGES = 40  # that are tried with their neighbours


def merge_changes(a: Side, b: Side, first: BPE, second: BPE) -> tuple[list[str], Iterator[bytes]]:
    """A list and a rank file agree only in the merges that can happen, so those are compared."""
    mixed = first.implied != second.implied
    ours = _shared(a, first.reachable if mixed else first.merges)
    theirs = _shared(b, second.reachable if mixed else second.merges)
    lefts, rights, results = (b.other[ids] for ids in _columns(theirs))
    theirs = Merges(lefts, rights, results, theirs.ranks)  # in A's ids
    keys = [pair_keys(each.lefts, each.rights) for each in (ours, theirs)]
    _keys, in_ours, in_theirs = np.intersect1d(keys[0], keys[1], return_indices=True)
    order = np.lexsort((theirs.ranks[in_theirs], ours.ranks[in_ours]))
    moved = ours.take(in_ours[order][_out_of_order(theirs.ranks[in_theirs][order])])
    removed = ours.take(np.delete(np.arange(len(ours)), in_ours))
    added = theirs.take(np.delete(np.arange(len(theirs)), in_theirs))
    messages = (
        ngettext(
            "{count:,} merge is only in A: {merges}",
            "{count:,} merges are only in A: {merges}",
            len(removed),
        ),
        ngettext(
            "{count:,} merge is only in B: {merges}",
            "{count:,} merges are only in B: {merges}",
            len(added),
        ),
        ngettext(
            "{count:,} merge has another place in the order: {merges}",
            "{count:,} merges have another place in the order: {merges}",
            len(moved),
        ),
    )
    lines, changed = [], list[tuple[int, int, int]]()
    for message, merges in zip(messages, (removed, added, moved), strict=True):
        if rows := list(zip(*(ids[:2_000].tolist() for ids in _columns(merges)), strict=True)):
            pairs = [f"{a.label(left)} + {a.label(right)}" for left, right, _result in rows[:10]]
            lines.append(message.format(count=len(merges), merges=listed(pairs)))
            changed += rows
    return lines, _around_merges(a, ours, changed)


def _columns(merges: Merges) -> tuple[Ints, Ints, Ints]:
    return merges.lefts, merges.rights, merges.results


def _shared(side: Side, merges: Merges) -> Merges:
    other = np.append(side.other, -1)  # for symbols beyond the vocabulary
    known = [other[np.minimum(ids, len(side.other))] >= 0 for ids in _columns(merges)]
    return merges.take(np.flatnonzero(np.all(known, axis=0)))


def _out_of_order(ranks: Ints) -> Ints:
    """The fewest places to take out so that the rest never falls."""
    if (np.diff(ranks) >= 0).all():
        return np.zeros(0, np.int64)
    tails, ends, before = list[int](), list[int](), list[int]()
    for place, rank in enumerate(ranks.tolist()):
        length = bisect_left(tails, rank + 1)
        before.append(ends[length - 1] if length else -1)
        tails[length : length + 1], ends[length : length + 1] = [rank], [place]
    out, place = np.ones(len(ranks), np.bool_), ends[-1]
    while place >= 0:
        out[place], place = False, before[place]
    return np.flatnonzero(out)


def _around_merges(
    a: Side, merges: Merges, changed: Sequence[tuple[int, int, int]]
) -> Iterator[bytes]:
    """The order of two merges matters where both want one token: x + left, or right + y."""
    yield from (a.data[result] for _left, _right, result in changed)

    def contested(left: int, right: int, result: int) -> Iterator[bytes]:
        rank = merges.ranks[merges.results == result][:1].sum()
        rows = np.flatnonzero((merges.rights == left) | (merges.lefts == right))
        for row in rows[np.argsort(abs(merges.ranks[rows] - rank))].tolist():
            if merges.rights[row] == left:
                yield a.data[merges.lefts[row]] + a.data[result]
            if merges.lefts[row] == right:
                yield a.data[result] + a.data[merges.rights[row]]

    def longer(result: int) -> Iterator[bytes]:
        """A merge that comes later holds up those that build on it."""
        rows = np.flatnonzero((merges.lefts == result) | (merges.rights == result))
        built = list(zip(*(ids[rows].tolist() for ids in _columns(merges)), strict=True))
        yield from (a.data[row[2]] for row in built)
        yield from in_turn(contested(*row) for row in built[:_MOST_CHANGES])

    few = changed[:: len(changed) // _MOST_CHANGES + 1]
    yield from in_turn([*(contested(*row) for row in few), *(longer(row[2]) for row in few)])
