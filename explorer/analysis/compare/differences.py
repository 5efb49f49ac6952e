"""Where several vocabularies cut one text differently."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.totals.counts import filled_spans
from explorer.engine.arrays import Ints, Mask
from explorer.engine.document import Document, Edit
from explorer.engine.encoding import Encoding
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import blocks

_BLOCK = 100_000  # tokens or bytes at a time, which keeps the arrays on the way small


@dataclass(frozen=True, eq=False)
class Differences:
    """In bytes. A difference runs from one boundary that all share to the next."""

    unshared: tuple[Ints, ...]  # for each encoding, its boundaries inside another's token
    starts: Ints
    ends: Ints
    renumbered: tuple[Mask, ...]  # for each encoding, the first's tokens that it gives other ids

    def __len__(self) -> int:
        return len(self.starts)

    def span(self, number: int) -> tuple[int, int]:
        return int(self.starts[number]), int(self.ends[number])

    def at(self, offset: int) -> int | None:
        """The number of the difference that holds this byte."""
        number = int(self.starts.searchsorted(np.int32(offset), "right")) - 1
        return number if number >= 0 and offset < self.ends[number] else None

    def beside(self, offset: int, forwards: bool) -> int:
        """The next difference, or the one before, round and round."""
        side = self.starts.searchsorted(np.int32(offset), "right" if forwards else "left")
        return (int(side) - (not forwards)) % len(self)


def differences(encodings: Sequence[Encoding], size: int) -> Differences:
    """A boundary is as wide as the text dropped at it, and agrees with any other in that text."""
    spans = list(map(filled_spans, encodings))
    unshared = []
    for own, (starts, ends) in enumerate(spans):
        left, right = np.append(np.int32(0), ends), np.append(starts, np.int32(size))
        inside = np.zeros(len(left), np.bool_)
        for other in (*spans[:own], *spans[own + 1 :]):
            for block in blocks(len(left), _BLOCK):
                inside[block] |= _inside_a_token(left[block], right[block], *other)
        unshared.append(left[inside & (left <= right)])
        if own == 0:  # with the text's end, in case this encoding drops the last of the text
            edges = np.append(left[~inside & (left <= right)], np.int32(size))
    closes = np.zeros(len(edges), np.bool_)  # which edges end a difference
    for each in unshared:
        for block in blocks(len(each), _BLOCK):
            closes[edges.searchsorted(each[block], "right")] = True
    renumbered = tuple(_renumbered(each, encodings[0], size) for each in encodings)
    return Differences(tuple(unshared), edges[np.roll(closes, -1)], edges[closes], renumbered)


def _inside_a_token(left: Ints, right: Ints, starts: Ints, ends: Ints) -> Mask:
    if not len(starts):
        return np.zeros(len(left), np.bool_)
    earlier = starts.searchsorted(left)  # how many tokens start before each boundary
    found: Mask = (earlier > 0) & (ends[earlier - 1] > right)
    return found


def id_shift(first: Encoding, other: Encoding) -> int | None:
    """The constant by which every id of `other` that differs is higher, if there is one."""
    if len(first) != len(other):
        return None
    shifts = other.id_array - first.id_array
    shifts = shifts[shifts != 0]
    return int(shifts[0]) if len(shifts) and (shifts == shifts[0]).all() else None


def _renumbered(own: Encoding, first: Encoding, size: int) -> Mask:
    """Which tokens have the span of one in `first`, but another id."""
    if own is first:
        return np.zeros(len(own), np.bool_)
    parts = []
    for block in blocks(size + 1, _BLOCK):
        limits = np.array([block.start, block.stop], np.int32)
        ours, theirs = (each[slice(*each.starts.searchsorted(limits))] for each in (own, first))
        parts.append(_renumbered_part(ours, theirs))
    return np.concatenate(parts)


def _renumbered_part(own: Encoding, first: Encoding) -> Mask:
    if not len(first):
        return np.zeros(len(own), np.bool_)
    spans, first_spans = (each.starts.astype(np.int64) << 32 | each.ends for each in (own, first))
    # Several tokens can share a span. They are paired in order.
    among_twins = np.arange(len(own)) - spans.searchsorted(spans)
    twin = np.minimum(first_spans.searchsorted(spans) + among_twins, len(first) - 1)
    found: Mask = (first_spans[twin] == spans) & (first.id_array[twin] != own.id_array)
    return found


def following(tokenizer: Tokenizer, before: Document | None, leader: Document) -> Document:
    """The leader's text and switches in another vocabulary, by way of an edit where possible."""
    switches = leader.parse_special, leader.add_special
    if before is None or (before.parse_special, before.add_special) != switches:
        return Document.of(tokenizer, leader.data, *switches)
    if before.data == leader.data:
        return before
    edit = Edit.between(before.data, leader.data)
    if 2 * len(edit.inserted) >= len(leader.data):
        return Document.of(tokenizer, leader.data, *switches)
    return before.edited(edit)
