"""What to paint over a stretch of the text: a mark per token, dropped text, cut characters."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.analysis.totals.counts import cut_characters
from explorer.display.characters import char_end
from explorer.display.tiles import TiledText
from explorer.display.tokens import Look, Token, look_of, remark
from explorer.engine.arrays import Ints
from explorer.engine.document import Document
from explorer.engine.vocabulary import Kind
from explorer.gui.theme import LIGHT
from explorer.translation import _

HUES = len(LIGHT.tokens)


class Mark(NamedTuple):
    """Offsets may be fractions, where several tokens come from one character."""

    start: float
    end: float
    look: Look
    hue: int
    number: int


@dataclass(frozen=True)
class Tokens:
    """A document, with a hue for each token."""

    document: Document
    hues: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.hues)

    @classmethod
    def of(cls, document: Document, before: "Tokens | None" = None) -> "Tokens":
        """Tokens that an edit left alone keep their hues, so that typing recolours nothing else."""
        ids = document.encoding.id_array
        if before is None:
            return cls(document, _hues(len(ids), None, None))
        old, hues = before.document.encoding.id_array, before.hues
        head = _common_length(old, ids)
        tail = _common_length(old[head:][::-1], ids[head:][::-1])
        if head and tail and head + tail == len(ids) and hues[head - 1] == hues[-tail]:
            tail -= 1
        left = int(hues[head - 1]) if head else None
        right = int(hues[-tail]) if tail else None
        new = _hues(len(ids) - head - tail, left, right)
        return cls(document, np.concatenate([hues[:head], new, hues[len(hues) - tail :]]))

    @cached_property
    def tiles(self) -> TiledText:
        return TiledText.of(self.document, self.hues)

    def agrees_until(self, other: "Tokens", part: slice) -> int:
        """The offset up to which some tokens, and their text, are those of `other`."""
        ours, theirs = (each.document.encoding[part] for each in (self, other))
        pairs = zip(
            (*ours.arrays, self.hues[part]), (*theirs.arrays, other.hues[part]), strict=True
        )
        count = min(_common_length(a, b) for a, b in pairs)
        if not count or self.document.tokenizer is not other.document.tokenizer:
            return 0
        start, end = int(ours.starts[0]), int(ours.ends[count - 1])
        a, b = (np.frombuffer(each.document.data, np.uint8)[start:end] for each in (self, other))
        return start + _common_length(a, b)

    def touching(self, start: int, end: int) -> range:
        """The tokens that have a byte in start:end, and those inserted between them."""
        encoding = self.document.encoding
        return range(_search(encoding.ends, start + 1), _search(encoding.starts, end))

    def at(self, offset: int) -> int | None:
        """The token that holds this byte, or else the nearest."""
        return min(self.touching(offset, offset).start, len(self) - 1) if len(self) else None

    def describe(self, index: int) -> str:
        token = Token.at(self.document, index)
        title = _("Token {id}: {text}").format(id=token.id, text=token.text)
        return f"{title}\n{remark(token, self.document.data)}".strip()

    def marks(self, start: int, end: int) -> list[Mark]:
        """Those of start:end, and the neighbours that border on it."""
        encoding, vocabulary = self.document.encoding, self.document.tokenizer.vocabulary
        near = self.touching(start - 1, end + 1)
        part = slice(near.start, near.stop)
        starts, ends = encoding.starts[part].tolist(), encoding.ends[part].tolist()
        kinds = vocabulary.kinds[encoding.id_array[part]].tolist()
        looks = {each: look_of(Kind(each), empty=False) for each in set(kinds)}
        shown = [
            looks[each] if a < b else Look.INSERTED
            for each, a, b in zip(kinds, starts, ends, strict=True)
        ]
        _share_overlaps(starts, ends)
        return list(map(Mark, starts, ends, shown, self.hues[part].tolist(), near))

    def cuts(self, start: int, end: int) -> list[tuple[int, int]]:
        encoding, data, near = self.document.encoding, self.document.data, self.touching(start, end)
        starts, ends = (
            encoding.starts[near.start : near.stop],
            encoding.ends[near.start : near.stop],
        )
        cuts = cut_characters(data, starts[starts < ends], ends[starts < ends])
        return [(cut, char_end(data, cut + 1)) for cut in cuts.tolist()]


def gaps(marks: list[Mark], start: float, end: float) -> list[tuple[float, float]]:
    """The parts of start:end that are in no token."""
    firsts, lasts = [start, *(mark.end for mark in marks)], [*(mark.start for mark in marks), end]
    return [(first, last) for first, last in zip(firsts, lasts, strict=True) if first < last]


def _search(offsets: Ints, offset: int) -> int:
    # Given a Python int, numpy would first convert a narrower array as a whole.
    return int(offsets.searchsorted(offsets.dtype.type(offset)))


def _share_overlaps(starts: list[float], ends: list[float]) -> None:
    filled = [i for i in range(len(starts)) if starts[i] < ends[i]]
    overlaps = [(starts[b], ends[a], a, b) for a, b in pairwise(filled) if starts[b] < ends[a]]
    for (first, last), group in groupby(overlaps, lambda overlap: overlap[:2]):
        pairs = list(group)
        for share, (_first, _last, a, b) in enumerate(pairs, 1):
            ends[a] = starts[b] = first + (last - first) * share / (len(pairs) + 1)


def _common_length(a: NDArray[Any], b: NDArray[Any]) -> int:
    length = min(len(a), len(b))
    differs = a[:length] != b[:length]
    return int(differs.argmax()) if differs.any() else length


def _hues(count: int, left: int | None, right: int | None) -> NDArray[np.uint8]:
    first = 0 if left is None else left + 1
    hues = np.tile((first + np.arange(HUES, dtype=np.uint8)) % HUES, count // HUES + 1)[:count]
    if count and hues[-1] == right:
        hues[-1] = (hues[-1] + 2) % HUES
    return hues
