"""A line of tiles that has been laid out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.display.tiles import Cell, TileToken


class PlacedTile(NamedTuple):
    cell: Cell
    box: QRectF
    right_to_left: bool


class PlacedBracket(NamedTuple):
    offset: int
    text: str
    box: QRectF  # holds the characters, with the bracket along its foot
    note: str
    right_to_left: bool = False


@dataclass(frozen=True)
class Line:
    tokens: range
    tiles: list[PlacedTile]  # in the order of the text
    brackets: list[PlacedBracket]
    top: float
    bottom: float
    label: tuple[str, QRectF] | None = None
    reach: float = inf  # the offset up to which the text decided how it was laid out
    right_to_left: bool = False

    @property
    def start(self) -> int:
        return self.tiles[0].cell.token.start

    def renumbered(self, tokens: int, growth: int) -> "Line":
        """The same line after an edit before it, which added that many tokens and bytes."""
        tiles = []
        for (number, (start, end, *rest), text, is_hex), box, backwards in self.tiles:
            token = TileToken._make((start + growth, end + growth, *rest))
            cell = Cell(None if number is None else number + tokens, token, text, is_hex)
            tiles.append(PlacedTile(cell, box, backwards))
        return replace(
            self,
            tokens=range(self.tokens.start + tokens, self.tokens.stop + tokens),
            tiles=tiles,
            brackets=[each._replace(offset=each.offset + growth) for each in self.brackets],
            reach=self.reach + growth,
        )

    def at(self, top: float) -> "Line":
        """Moved up or down. The first line, which alone has a label, never is."""
        if not (by := top - self.top):
            return self
        return replace(
            self,
            tiles=[each._replace(box=each.box.translated(0, by)) for each in self.tiles],
            brackets=[each._replace(box=each.box.translated(0, by)) for each in self.brackets],
            top=top,
            bottom=self.bottom + by,
        )

    def unlike(self, other: "Line") -> Iterator[QRectF]:
        """The boxes, of both lines, that are painted differently. Numbers and offsets are not."""
        for ours, theirs in zip(self._painted, other._painted, strict=True):
            for a, b in zip_longest(ours, theirs):
                if a != b:
                    yield from (each[0] for each in (a, b) if each)

    @cached_property
    def _painted(self) -> tuple[list[tuple[QRectF, object]], ...]:
        return (
            [(box, (cell.text, cell.token[2:], backwards)) for cell, box, backwards in self.tiles],
            [(each.box, each[1:]) for each in self.brackets],
            [(self.label[1], self.label[0])] if self.label else [],
        )

    def between(self, left: float, right: float) -> "Line":
        """With only the tiles and brackets that reach in between."""
        tiles = [t for t in self.tiles if t.box.left() < right and left < t.box.right()]
        brackets = [b for b in self.brackets if b.box.left() < right and left < b.box.right()]
        return replace(self, tiles=tiles, brackets=brackets)
