"""The sequence on show: tokens with their hues, and with labels and origins where there are any."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from explorer.analysis.totals.counts import cut_characters
from explorer.display.characters import char_end
from explorer.display.tiles import DocumentTiles, TiledText, TileToken, by_mask
from explorer.display.tokens import Look, Token, look_of, remark
from explorer.engine.arrays import Ints, Mask
from explorer.engine.document import Document, Edit
from explorer.gui.theme import LIGHT
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.embeddings.table import EmbeddingTable

PLAIN, ORIGIN, MASK = "tokens", "origin", "mask"  # what the tiles are coloured by
HUES = len(LIGHT.tokens)
Hues = NDArray[np.uint8]


class Mark(NamedTuple):
    """Offsets may be fractions, where several tokens come from one character."""

    start: float
    end: float
    look: Look
    hue: int
    number: int


@dataclass(frozen=True, eq=False)
class Tokens:
    """A document, with a hue for each token, and what else its input knows about each."""

    document: Document
    hues: Hues
    source: "ref[Tokens] | None" = None  # what these were edited from
    unchanged: tuple[int, int] = (0, 0)
    from_template: Mask | None = None
    trained: Mask | None = None
    estimated: bool = False  # whether `trained` is only our estimate
    labels: Sequence[int] | None = None
    foreign: bool = False  # pasted ids that the tokenizer would not make of their text

    def __len__(self) -> int:
        return len(self.hues)

    @classmethod
    def of(cls, document: Document, before: "Tokens | None" = None) -> "Tokens":
        """Tokens that an edit left alone keep their hues, so that typing recolours nothing else."""
        if before is None:
            return cls(document, _hues(len(document.encoding), None, None))
        return cls(document, before._recoloured(document, 0, 0)[0])

    def edited(self, edit: Edit, data: bytes) -> "Tokens":
        document = self.document.edited(edit, data)
        hues, head, tail = self._recoloured(document, *document.kept)
        encoding, resumes = document.encoding, edit.at + len(edit.inserted)
        first = min(edit.at, int(encoding.ends[head - 1])) if head else 0
        last = len(document.data) - max(resumes, int(encoding.starts[-tail])) if tail else 0
        return Tokens(document, hues, ref(self), (first, last))

    def _recoloured(self, document: Document, head: int, tail: int) -> tuple[Hues, int, int]:
        """Its hues, and how many tokens at each end keep theirs.

        `head` and `tail` tokens at the ends are known to be the same, and are not compared.
        """
        old, ids, hues = self.document.encoding.id_array, document.encoding.id_array, self.hues
        ours, theirs = old[head : len(old) - tail], ids[head : len(ids) - tail]
        same = _common_length(ours, theirs)
        head, tail = head + same, tail + _common_length(ours[same:][::-1], theirs[same:][::-1])
        if head and tail and head + tail == len(ids) and hues[head - 1] == hues[-tail]:
            tail -= 1
        left = int(hues[head - 1]) if head else None
        right = int(hues[-tail]) if tail else None
        new = _hues(len(ids) - head - tail, left, right)
        return np.concatenate([hues[:head], new, hues[len(hues) - tail :]]), head, tail

    @cached_property
    def tiles(self) -> TiledText:
        return TiledText.of(self.document, self.hues)

    @property
    def colourings(self) -> list[str]:
        """The ways in which the tiles can be coloured."""
        known = {ORIGIN: self.from_template, MASK: self.trained}
        return [PLAIN, *(key for key, marks in known.items() if marks is not None)]

    def coloured(self, colouring: str, table: "EmbeddingTable | None" = None) -> TiledText:
        """With a table, its untrained tokens are marked."""
        if colouring == PLAIN and table is None:
            return self.tiles
        return TiledText(self.document.data, _MarkedTiles(self, colouring, table))

    def origin(self, index: int) -> str:
        if self.from_template is None:
            return ""
        return _("the template") if self.from_template[index] else _("a message")

    def training(self, index: int) -> str:
        if self.trained is None:
            return ""
        return _("trained on") if self.trained[index] else _("masked")

    def unchanged_since(self, earlier: "Tokens | None") -> tuple[int, int]:
        """How many bytes at each end are known to have the text, tokens and hues that they had."""
        return self.unchanged if earlier and self.source and self.source() is earlier else (0, 0)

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
        kinds = vocabulary.kinds_of(encoding.id_array[part]).tolist()
        looks = {each: look_of(each, empty=False) for each in set(kinds)}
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


class _MarkedTiles(DocumentTiles):
    """In a colouring, a special token is drawn like any other: its own look is a masked one's."""

    def __init__(self, tokens: Tokens, colouring: str, table: "EmbeddingTable | None") -> None:
        super().__init__(tokens.document, tokens.hues)
        self._tokens, self._colouring, self._table = tokens, colouring, table

    def token(self, index: int) -> TileToken:
        token, tokens = super().token(index), self._tokens
        if self._table and token.id in self._table.untrained_set:
            token = token._replace(untrained=True)
        if self._colouring == PLAIN:
            return token
        if token.look is Look.SPECIAL:
            token = token._replace(look=Look.PLAIN)
        if self._colouring == ORIGIN and tokens.from_template is not None:
            return token._replace(outlined=bool(tokens.from_template[index]))
        return by_mask(token, tokens.trained is not None and bool(tokens.trained[index]))


def gaps(marks: list[Mark], start: float, end: float) -> list[tuple[float, float]]:
    """The parts of start:end that are in no token."""
    firsts, lasts = [start, *(mark.end for mark in marks)], [*(mark.start for mark in marks), end]
    return [(first, last) for first, last in zip(firsts, lasts, strict=True) if first < last]


def _search(offsets: Ints, offset: int) -> int:
    # Given a Python int, numpy would first convert a narrower array as a whole.
    return int(offsets.searchsorted(offsets.dtype.type(offset)))


def _share_overlaps(starts: list[float], ends: list[float]) -> None:
    if starts[1:] == ends[:-1]:
        return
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


def _hues(count: int, left: int | None, right: int | None) -> Hues:
    first = 0 if left is None else left + 1
    cycle = bytearray((first + each) % HUES for each in range(HUES))
    hues = np.frombuffer(cycle * (count // HUES + 1), np.uint8)[:count]
    if count and hues[-1] == right:
        hues[-1] = (hues[-1] + 2) % HUES
    return hues
