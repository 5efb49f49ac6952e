"""Runs a long text through the stages a block at a time, with the result of one whole pass.

A pass needs about a hundred bytes of memory for each byte of text. So the stages see a window,
whose end has three margins of whole pre-tokens:

    ... block ... | restart ... | seam ... | end of the check ... | end of the window

The block ends at the seam. The next window begins at the restart, so that what the pipeline does
at the start of a text, such as adding a space, lies outside its block. That is checked: from the
seam on, a short pass from the restart must give what the window gave. The last margin absorbs what
the pipeline does at the end of a text. Where there is no such seam, the window grows.

This holds only for `local` stages.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, Mask, changes, code_points, lengths, offsets
from explorer.engine.stages.outcome import Stages
from explorer.engine.unicode import CODE_POINTS, char_set
from explorer.progress import report
from explorer.translation import _

BLOCK_BYTES = 1 << 20
MARGIN = 8  # pre-tokens; the known patterns look at most two ahead


class Block(NamedTuple):
    stages: Stages
    offset: int  # its spans count from this byte of the text
    opens_pre_token: bool = True  # if not, its first one goes on from the block before
    opens_stretch: bool = True


class Uncrossed:
    """Finds the places inside a pre-token that no token of a vocabulary can span."""

    def __init__(self, spellings: list[str], characters: str) -> None:
        """`characters` are never unknown, so they fuse with no unknown neighbour."""
        pairs = _pairs(code_points("".join(spellings)))
        self._held = np.unique(pairs[~np.isin(np.arange(len(pairs)), offsets(lengths(spellings)))])
        self._known = np.zeros(CODE_POINTS, np.bool_)
        self._known[code_points(characters)] = True

    def before(self, codes: Ints) -> Mask:
        places: Mask = self._known[codes] & ~np.isin(_pairs(codes), self._held)
        return places


@dataclass(frozen=True)
class Blocks:
    data: bytes
    stages_of: Callable[[str], Stages]
    margin: int
    uncrossed: Callable[[], Uncrossed | None]  # asked only where pre-tokens are too long

    def __iter__(self) -> Iterator[Block]:
        start, seam, size = 0, 0, BLOCK_BYTES  # the seam counts from the window's start
        while start + size < len(self.data):
            report(_("Encoding"), start, len(self.data))
            stages = self._window(start, size)
            if found := self._next_seam(stages, start, seam, size):
                yield _block(stages, start, seam, found[1])
                start, seam, size = start + found[0], found[1] - found[0], BLOCK_BYTES
            else:
                size *= 2
            del stages
        yield _block(self._window(start, size), start, seam, len(self.data) - start + 1)

    def _window(self, start: int, size: int) -> Stages:
        """The stages of so many bytes, less a character that is cut off at their end."""
        return self.stages_of(self.data[start : start + size].decode(errors="ignore"))

    def _next_seam(
        self, stages: Stages, start: int, seam: int, size: int
    ) -> tuple[int, int] | None:
        """The restart and the seam near the window's end, if they stand the check."""
        window, cuts = np.frombuffer(self.data, np.uint8, size, start), stages.pre_tokens.first
        anchors = _anchors(stages, window, cuts, seam)
        if len(anchors) < 6 * self.margin and (uncrossed := self.uncrossed()):
            cuts = cuts | uncrossed.before(stages.pre_tokens.codes)
            anchors = _anchors(stages, window, cuts, seam)
        if len(anchors) < 3 * self.margin:
            return None
        restart, seam, end = anchors[-3 * self.margin :: self.margin].tolist()
        again = self._window(start + restart, 2 * (size - restart))
        same = _outline(stages, seam, end) == _outline(again, seam - restart, end - restart)
        return (restart, seam) if same else None


def _anchors(stages: Stages, window: Ints, cuts: Mask, after: int) -> Ints:
    """The bytes at which a pre-token or an added token starts a new character.

    White space alone does not count, as an added token or a normalizer can strip any amount of it.
    """
    added = [found.starts for found in stages.added]
    places = np.sort(np.concatenate([stages.pre_tokens.starts[cuts], *added]), kind="stable")
    places = places[changes(places) & (after < places) & (places < len(window))]
    places = places[np.append(cuts, True)[stages.index(places)] & (window[places] & 0xC0 != 0x80)]
    for rest in stages.typed.rest, stages.normalized.rest:
        filled = np.zeros(len(window) + 1, np.bool_)
        filled[np.concatenate([rest.starts[~char_set("space")[rest.codes]], *added])] = True
        places = places[np.logical_or.reduceat(filled, places)]
    return np.asarray(places)


def _outline(stages: Stages, start: int, end: int) -> list[object]:
    """All that decides the tokens of these bytes, in a form that can be compared."""
    block = _block(stages, 0, start, end)
    text = block.stages.pre_tokens
    columns = [text.codes, text.starts - start, text.ends - start]
    columns += [text.bounds, np.flatnonzero(changes(text.stretch))]
    for found in block.stages.added:
        columns += [found.ids, found.starts - start, found.ends - start] if len(found.ids) else []
    return [block.opens_pre_token, block.opens_stretch, *(column.tolist() for column in columns)]


def _block(stages: Stages, offset: int, start: int, end: int) -> Block:
    text, part = stages.pre_tokens, stages.between(start, end)
    (at,) = stages.index(np.array([start]))
    if not 0 < at < len(text):
        return Block(part, offset)
    return Block(part, offset, bool(text.first[at]), bool(text.stretch[at - 1] != text.stretch[at]))


def _pairs(codes: Ints) -> Ints:
    """Each character with the one before it, as one number."""
    return np.roll(codes, 1).astype(np.int64) << 21 | codes
