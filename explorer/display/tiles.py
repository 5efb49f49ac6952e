"""A tokenized text as tiles: what each tile says, and which characters stand above which tiles."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import regex

from explorer.display.characters import char_end, code_point
from explorer.display.labels import tile_label
from explorer.display.text import glyph, shortened, visible
from explorer.display.tokens import Look, Token
from explorer.engine.bytemap import hex_form
from explorer.engine.document import Document, char_start

LONGEST_LABEL = 40
_GREEN = 3  # among the hues
_LARGEST_GROUP = 48  # tiles; the longest emoji has 35 bytes
_MOST_HEX = 64  # bytes written out in one tile
_CONTEXT = 256  # bytes on each side of a character in which its cluster is looked for
_JOINING = r"[\p{Joining_Type=D}\p{Joining_Type=R}]"
_CLUSTER = regex.compile(rf"(?:(?={_JOINING})\X){{1,16}}|\r|\X")
_JOINS = regex.compile(
    rf"\p{{Joining_Type=D}}\p{{Joining_Type=T}}*\0\p{{Joining_Type=T}}*{_JOINING}"
)
_JOINER = "\u200d"


class TileToken(NamedTuple):
    """A token to draw. Its span is in the bytes of the text."""

    start: int
    end: int
    bytes: bytes
    spelling: str = ""
    id: int | None = None
    look: Look = Look.PLAIN
    hue: int | None = None  # None is a neutral tile
    lit: bool = False  # the subject: in the accent colour, with a ring
    outlined: bool = False  # a frame with no fill, as for a template's own tokens
    underlined: bool = False  # as for tokens that a label mask takes in
    faded: bool = False  # in muted letters, as for tokens that a label mask leaves out
    untrained: bool = False  # its row in the embedding table looks so


def by_mask(token: TileToken, trained: bool) -> TileToken:
    """The token as a training mask shows it."""
    if trained:
        return token._replace(hue=_GREEN, underlined=True)
    return token._replace(hue=None, faded=True)


class DocumentTiles(Sequence[TileToken]):
    """A document's tokens, each made when it is asked for. Override `token` to mark some."""

    def __init__(self, document: Document, hues: Any = None) -> None:
        self._document, self._hues = document, hues
        self._numbers = range(len(document.encoding))

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._numbers[index]
        return self.token(chosen) if isinstance(chosen, int) else list(map(self.token, chosen))

    def token(self, index: int) -> TileToken:
        id, start, end, spelling, data, look = Token.at(self._document, index)
        hue = index if self._hues is None else self._hues.item(index)
        return TileToken(start, end, data, spelling, id, look, hue)


@dataclass(frozen=True, eq=False)
class TiledText:
    data: bytes = b""
    tokens: Sequence[TileToken] = ()
    label: str = ""  # stands before the first line: "× 9"

    @classmethod
    def of(cls, document: Document, hues: Any = None) -> "TiledText":
        """Costs nothing, however long the document is. `hues` has a number for each token."""
        return cls(document.data, DocumentTiles(document, hues))

    @classmethod
    def of_parts(cls, parts: Sequence[bytes], label: str = "") -> "TiledText":
        """Neutral tiles that together spell a text."""
        ends = accumulate(map(len, parts))
        tokens = [TileToken(end - len(p), end, p) for p, end in zip(parts, ends, strict=True)]
        return cls(b"".join(parts), tokens, label)

    def token_at(self, offset: int) -> int:
        """The first token that ends after this byte, or else the last."""
        found = bisect_right(self.tokens, offset, key=lambda token: token.end)
        return max(0, min(found, len(self.tokens) - 1))

    def typed(self, start: int, end: int) -> str:
        """The beginning of a stretch of the text, enough for a label."""
        return self.data[start : min(end, start + 8 * LONGEST_LABEL)].decode(errors="ignore")


class Cell(NamedTuple):
    """One tile: a token, or text that is in no token."""

    number: int | None  # None for dropped text
    token: TileToken
    text: str
    is_hex: bool

    @property
    def is_code(self) -> bool:
        """Whether the text is hex or an invisible character's code point, which are set small."""
        return self.is_hex or self.text.startswith("‹U+")


class Bracket(NamedTuple):
    """Characters, and where their bytes lie: 1.5 is the middle of the group's second tile."""

    offset: int
    text: str
    first: float
    last: float
    note: str = ""


class Grouper:
    """Gathers the tiles that share a cluster: a syllable, an emoji or a joined Arabic word.

    `by_byte` writes every tile as the typed bytes, under single characters and their code points.
    """

    def __init__(self, text: TiledText, by_byte: bool = False) -> None:
        self._text, self._by_byte = text, by_byte
        self._edges, self._trusted = [0], range(0)

    def groups(self, first: int, stop: int) -> Iterator[list[Cell]]:
        """Those of the tokens first:stop. Dropped text stays with the token before it."""
        group: list[Cell] = []
        reach = 0
        for cell in self._cells(first, stop):
            start = cell.token.start
            shares = start < reach or self._cluster(start)[0] < start
            if group and (not shares or len(group) >= _LARGEST_GROUP):
                yield group
                group = []
            group.append(cell)
            reach = cell.token.end
        if group:
            yield group

    def brackets(self, group: Sequence[Cell]) -> list[Bracket]:
        """What stands above a group. A tile that reads just as it was typed needs nothing."""
        start, end = group[0].token.start, group[-1].token.end
        if start == end:
            return []
        start, end = self._cluster(start)[0], self._cluster(end - 1)[1]
        if not any(cell.is_hex for cell in group):
            typed, only = self._text.typed(start, end), group[0]
            spelled = only.token.bytes[: 8 * LONGEST_LABEL].decode(errors="ignore")
            same = only.number is None or typed.strip() == spelled.strip()
            if len(group) == 1 and same and only.token.look is not Look.UNKNOWN:
                return []
            return [Bracket(start, shaped(typed), 0, len(group))]
        found: list[Bracket] = []
        while start < end and len(found) < 4 * _MOST_HEX:
            stop = self._cluster(start)[1]
            for cell in group:  # the whole clusters of a readable tile stay together
                if not cell.is_hex and cell.token.start <= start and stop < cell.token.end:
                    stop = max(stop, self._cluster(cell.token.end)[0])
            typed = self._text.typed(start, stop)
            single = self._by_byte and len(typed) == 1
            label, note = (glyph(typed), code_point(typed)) if single else (shaped(typed), "")
            found.append(Bracket(start, label, *_extent(group, start, stop), note))
            start = stop
        return found

    def _cells(self, first: int, stop: int) -> Iterator[Cell]:
        data, tokens = self._text.data, self._text.tokens
        following = tokens[first] if first < len(tokens) else None
        if first == 0:
            yield from self._dropped(0, following.start if following else len(data))
        for number in range(first, stop):
            token = following or tokens[number]
            following = tokens[number + 1] if number + 1 < len(tokens) else None
            yield self._cell(number, token)
            yield from self._dropped(token.end, following.start if following else len(data))

    def _dropped(self, start: int, end: int) -> Iterator[Cell]:
        if start < end:
            yield self._cell(None, TileToken(start, end, b""))

    def _cell(self, number: int | None, token: TileToken) -> Cell:
        start, end = token.start, token.end
        if self._by_byte and 0 < end - start <= _MOST_HEX:
            return Cell(number, token, hex_form(self._text.data[start:end]), True)
        if number is None:
            return Cell(None, token, shaped(self._text.typed(start, end)), False)
        text, is_hex = tile_text(token)
        if not is_hex and not token.bytes.isascii():
            text = _JOINER * self._joins(start) + text + _JOINER * self._joins(end)
        return Cell(number, token, text, is_hex)

    def _joins(self, at: int) -> bool:
        """Whether the letters on the two sides of an offset are written joined."""
        around = self._text.typed(max(0, at - 8), at) + "\0" + self._text.typed(at, at + 8)
        return _JOINS.search(around) is not None

    def _cluster(self, offset: int) -> tuple[int, int]:
        data = self._text.data
        if offset >= len(data):
            return offset, offset
        if self._by_byte:
            return char_start(data, offset), char_end(data, offset + 1)
        if data[max(0, offset - 1) : offset + 2].isascii():
            return offset, offset + 1
        if offset not in self._trusted:
            self._find_clusters(offset)
        at = bisect_right(self._edges, offset)
        return self._edges[at - 1], self._edges[at]

    def _find_clusters(self, offset: int) -> None:
        """Those between the spaces around a byte or, without spaces, those near it."""
        data, end = self._text.data, offset + 2 * _CONTEXT
        start = char_start(data, max(0, offset - _CONTEXT))
        start = max(start, data.rfind(b" ", start, offset))
        space = data.find(b" ", offset + 1, end)
        text = data[start : end if space < 0 else space].decode(errors="surrogateescape")
        sizes = (len(each.encode(errors="surrogateescape")) for each in _CLUSTER.findall(text))
        self._edges = list(accumulate(sizes, initial=start))
        self._trusted = range(offset, offset + _CONTEXT if space < 0 else space)


def tile_text(token: TileToken) -> tuple[str, bool]:
    """What a token's tile says, and whether that is hex."""
    if token.look in (Look.SPECIAL, Look.UNKNOWN) and token.spelling:
        return shaped(token.spelling), False
    return _bytes_text(token.bytes)


@lru_cache(maxsize=4096)
def _bytes_text(data: bytes) -> tuple[str, bool]:
    text, is_hex = tile_label(data, 3 * _MOST_HEX)
    if not is_hex:
        text = shaped(data[: 8 * LONGEST_LABEL].decode(errors="ignore"))
    return text, is_hex


@lru_cache(maxsize=4096)
def shaped(text: str) -> str:
    """The text made visible, but for the joiners and selectors that shape a cluster.

    >>> shaped(" ❤\\ufe0f") == "␣❤\\ufe0f", shaped("\\u200d")
    (True, '‹U+200D›')
    """
    if text.isascii():
        return shortened(visible(text), LONGEST_LABEL)
    clusters = regex.findall(r"\r|\X", text)
    shown = [c if visible(c[0]) == c[0] else visible(c) for c in clusters[:LONGEST_LABEL]]
    return "".join(shown) + "…" * (len(clusters) > LONGEST_LABEL)


def _extent(group: Sequence[Cell], start: int, end: int) -> tuple[float, float]:
    spans = [(n, cell.token.start, cell.token.end) for n, cell in enumerate(group)]
    shares = [
        (n + max(0, start - a) / (b - a), n + min(1, (end - a) / (b - a)))
        for n, a, b in spans
        if a < b and a < end and start < b
    ]
    return (shares[0][0], shares[-1][1]) if shares else (0, len(group))
