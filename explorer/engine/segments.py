"""Text on its way to the model: cut into segments, each character knowing where it came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from explorer.engine.arrays import (
    Ints,
    Mask,
    changes,
    code_points,
    distinct,
    lengths,
    offsets,
    present,
    runs,
    slices,
    text_of,
    utf8_widths,
)
from explorer.errors import UnsupportedError
from explorer.translation import _

_HASH_BASE = 0x2545F4914F6CDD1D  # any large odd number; the products wrap around
_MOST_GROWTH = 100  # NFKC makes one character at most 18, and their bytes are at most 33


def check_growth(before: int, after: int) -> None:
    if after > _MOST_GROWTH * before + 100_000:
        raise UnsupportedError(
            _(
                "This vocabulary's pipeline makes the text over {most_growth} times as long, "
                "so it was stopped."
            ).format(most_growth=_MOST_GROWTH)
        )


@dataclass(frozen=True, eq=False)
class Segments:
    """All segments in a row, as arrays with one entry per character.

    Every stage of the pipeline maps Segments to Segments and treats each on its own. A segment is
    a run of equal `segment` numbers, so one that loses its last character is simply gone.
    """

    codes: Ints
    starts: Ints  # with `ends`: the typed bytes behind the character; empty if it was inserted
    ends: Ints
    segment: Ints
    stretch: Ints  # numbers the stretches between added tokens, in the order of the text
    leading: Mask  # comes from the very first character of its text

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """One segment per text. Byte offsets run on from one text to the next."""
        codes, sizes = code_points("".join(texts)), lengths(texts)
        edges = offsets(utf8_widths(codes)).astype(np.int32)
        segment = np.repeat(np.arange(len(texts), dtype=np.int32), sizes)
        return cls(codes, edges[:-1], edges[1:], segment, segment, changes(segment))

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def text(self) -> str:
        return text_of(self.codes)

    @cached_property
    def first(self) -> Mask:
        """True at each segment's first character."""
        return changes(self.segment)

    @cached_property
    def bounds(self) -> Ints:
        """Segment n is text[bounds[n]:bounds[n + 1]]."""
        return np.append(np.flatnonzero(self.first), len(self))

    def limits(self) -> Ints:
        """For each character, where its segment ends."""
        return np.repeat(self.bounds[1:], np.diff(self.bounds))

    def words(self) -> list[str]:
        return slices(self.text, self.bounds[:-1], self.bounds[1:])

    def distinct_words(self) -> tuple[list[str], Ints]:
        """The different segments, and for each segment its place among them.

        Sorting hashes is twice as fast as making a string of every segment. The result is checked.
        """
        starts, sizes = self.bounds[:-1], np.diff(self.bounds)
        if len(starts) > 1_000:
            within = np.arange(len(self)) - np.repeat(starts, sizes)
            salts = np.cumprod(np.full(sizes.max(), _HASH_BASE))
            hashes = np.add.reduceat(salts.take(within) * (self.codes + 1), starts)
            order = np.argsort(hashes)
            new = changes(hashes.take(order))
            chosen, choice = order[new], np.empty_like(order)
            choice[order] = np.cumsum(new) - 1
            twin = chosen.take(choice)
            if np.array_equal(sizes.take(twin), sizes) and np.array_equal(
                self.codes.take(np.repeat(starts.take(twin), sizes) + within), self.codes
            ):
                return slices(self.text, starts[chosen], starts[chosen] + sizes[chosen]), choice
        return distinct(self.words())

    def by_stretch(self, count: int) -> list[str]:
        """What is left of each of the first `count` stretches."""
        edges = np.searchsorted(self.stretch, np.arange(count + 1))
        return slices(self.text, edges[:-1], edges[1:])

    def take(self, which: Ints | Mask | slice) -> "Segments":
        """The chosen characters: a mask drops some, indices can also repeat them."""
        arrays = self.codes, self.starts, self.ends, self.segment, self.stretch
        codes, starts, ends, segment, stretch = (array[which] for array in arrays)
        return Segments(codes, starts, ends, segment, stretch, self.leading[which])

    def _repeated(self, counts: Ints) -> "Segments":
        check_growth(len(self), int(counts.sum()))
        return self.take(np.repeat(np.arange(len(self)), counts))

    def without(self, unwanted: Mask) -> "Segments":
        return self.take(~unwanted) if unwanted.any() else self

    def cut(self, before: Mask) -> "Segments":
        """Start a new segment at each marked character."""
        return replace(self, segment=np.cumsum(self.first | before, dtype=np.int32))

    def swap(self, old: Mask, new: str) -> "Segments":
        """Put one character in the place of each marked one."""
        return replace(self, codes=np.where(old, np.int32(ord(new)), self.codes))

    def insert(self, at: Ints, text: str, *, after: bool = False) -> "Segments":
        """Add text, with an empty span, in front of (or after) the characters at these places."""
        if not len(at) or not text:
            return self
        counts = np.ones(len(self), np.int64)
        counts[at] += len(text)
        result = self._repeated(counts)
        new = runs(offsets(counts)[at] + after, np.full(len(at), len(text)))
        result.codes[new] = np.tile(code_points(text), len(at))
        result.starts[new] = result.ends[new] = (result.ends if after else result.starts)[new]
        return result

    def splice(self, starts: Ints, ends: Ints, texts: Sequence[str], choice: Ints) -> "Segments":
        """Replace each range, which is not empty, with texts[choice]. It spans all it replaces."""
        if not len(starts):
            return self
        sizes = lengths(texts)
        counts = np.ones(len(self), np.int64)
        counts[runs(starts, ends - starts)] = 0
        counts[starts] = sizes[choice]
        result = self._repeated(counts)
        new = runs(offsets(counts)[starts], sizes[choice])
        result.codes[new] = code_points("".join(texts))[runs(offsets(sizes)[choice], sizes[choice])]
        result.ends[new] = np.repeat(self.ends[ends - 1], sizes[choice])
        return result

    def rewrite(self, starts: Ints, ends: Ints, change: Callable[[str], str]) -> "Segments":
        """Pass each range through a function, which is called once per distinct text."""
        old, choice = distinct(slices(self.text, starts, ends))
        return self._changed(starts, ends, old, choice, change)

    def map_chars(self, change: Callable[[str], str], where: Mask | None = None) -> "Segments":
        """Pass each (marked) character through a function."""
        at = np.arange(len(self)) if where is None else np.flatnonzero(where)
        codes = self.codes[at]
        chars = present(codes)
        place = np.zeros(codes.max(initial=0) + 1, np.int32)
        place[chars] = np.arange(len(chars))
        return self._changed(at, at + 1, text_of(chars), place[codes], change)

    def _changed(
        self,
        starts: Ints,
        ends: Ints,
        old: Sequence[str],
        choice: Ints,
        change: Callable[[str], str],
    ) -> "Segments":
        new = [change(text) for text in old]
        differs = np.array([a != b for a, b in zip(old, new, strict=True)], np.bool_)[choice]
        return self.splice(starts[differs], ends[differs], new, choice[differs])

    def run_starts(self, labels: Ints | Mask) -> Ints:
        """For each character, where its run of equal labels begins within the segment."""
        return np.maximum.accumulate(np.arange(len(self)) * (self.first | changes(labels)))

    def edge_runs(self, marked: Mask) -> tuple[Mask, Mask]:
        """The marked characters that open their segment, and those that close it."""
        run = np.cumsum(self.first | changes(marked))
        sizes = np.diff(self.bounds)
        at_start = run == np.repeat(run[self.bounds[:-1]], sizes)
        at_end = run == np.repeat(run[self.bounds[1:] - 1], sizes)
        return marked & at_start, marked & at_end
