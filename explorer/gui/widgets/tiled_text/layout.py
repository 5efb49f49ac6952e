"""Places tiles in lines. It can begin at any token, so only what is shown is ever laid out."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, inf
from typing import NamedTuple

from PySide6.QtCore import QRectF

from explorer.display.tiles import Bracket, Cell, Grouper, TiledText
from explorer.gui.widgets.tiled_text.direction import runs_right_to_left, visual_order
from explorer.gui.widgets.tiled_text.line import Line, PlacedBracket, PlacedTile
from explorer.gui.widgets.tiled_text.style import Role, TileStyle

MARGIN = 3  # around all lines, for the ring of a selected tile
_LOOK_AHEAD = 8  # bytes beside a group that can still join it
_LOOK_BACK = 300  # tokens; a longer paragraph is wrapped from there, not from its beginning


class _Group(NamedTuple):
    cells: Sequence[Cell]
    widths: list[float]  # each with the gap to its neighbour
    brackets: list[Bracket]


class TileLayout:
    def __init__(self, text: TiledText, style: TileStyle, width: float) -> None:
        self.text, self.style = text, style
        self._grouper = Grouper(text, style.by_byte)
        label = style.width(text.label, "label") + 0.6 * style.size if text.label else 0
        self._indent = max(style.label_width, label)
        self._room = max(width - self._indent - 2 * MARGIN, 2 * style.size)
        self._gap, self._seam = 0.25 * style.size, max(1.5, 0.08 * style.size)

    def lines(self, first: int = 0, stop: int | None = None, top: float = MARGIN) -> Iterator[Line]:
        """The lines of the tokens first:stop, made as they are asked for."""
        groups: list[_Group] = []
        used, ended = 0.0, False
        for unit in self._units(first, len(self.text.tokens) if stop is None else stop):
            width = sum(sum(group.widths) + self._gap for group in unit)
            if groups and (ended or used + width - self._gap > self._room):
                line = self._line(groups, first, top, unit[-1].cells[-1].token.end + _LOOK_AHEAD)
                yield line
                groups, used, top, first = [], 0, line.bottom, line.tokens.stop
            groups += unit
            used += width
            start, end = unit[0].cells[0].token.start, unit[-1].cells[-1].token.end
            ended = self.text.data.find(b"\n", start, end) >= 0
        if groups:
            yield self._line(groups, first, top)

    def in_view(self, first: int, height: float, kept: Iterable[Line] = ()) -> list[Line]:
        """The lines from a token on that reach into a height. `kept` ones are not made again."""
        ready = {line.tokens.start: line for line in kept}
        lines: list[Line] = []
        top: float = MARGIN
        fresh = self.lines(first)
        while top < height - MARGIN or not lines:
            line = ready[first].at(top) if first in ready else next(fresh, None)
            if line is None:
                break
            if first in ready:
                fresh = self.lines(line.tokens.stop, top=line.bottom)
            lines.append(line)
            first, top = line.tokens.stop, line.bottom
        return lines

    def kept(self, lines: list[Line], old: TiledText, unchanged: tuple[int, int]) -> Iterator[Line]:
        """Those lines of an older text that an edit left alone, given the bytes at each end."""
        (head, tail), data = unchanged, self.text.data
        for line in lines:
            if line.reach < head:
                moved = line
            elif line.start - _LOOK_AHEAD >= len(old.data) - tail:
                added = len(self.text.tokens) - len(old.tokens)
                moved = line.renumbered(added, len(data) - len(old.data))
            else:
                continue
            if moved.tokens and moved.right_to_left == runs_right_to_left(data, moved.start):
                yield moved

    def one_line(self, first: int = 0, stop: int | None = None) -> Line:
        """The tokens first:stop side by side, even across a line end."""
        groups = self._groups(first, len(self.text.tokens) if stop is None else stop)
        return self._line(list(groups), first, MARGIN)

    def lines_before(self, token: int) -> list[Line]:
        """Some lines that end just before a token."""
        if token <= 0:
            return []
        text = self.text
        newline = text.data.rfind(b"\n", 0, text.tokens[token - 1].start)
        first = text.token_at(newline) if newline >= 0 else 0
        first += newline >= text.tokens[first].start  # that token ends the line before
        return list(self.lines(min(max(first, token - _LOOK_BACK), token - 1), token))

    def _units(self, first: int, stop: int) -> Iterator[list[_Group]]:
        """Groups that stay on one line: dropped text keeps to a token, so each line has one."""
        unit: list[_Group] = []
        has_token = False
        for group in self._groups(first, stop):
            if has_token and group.cells[0].number is not None:
                yield self._squeezed(unit)
                unit = []
            unit.append(group)
            has_token = has_token or any(cell.number is not None for cell in group.cells)
        if unit:
            yield self._squeezed(unit)

    def _squeezed(self, unit: list[_Group]) -> list[_Group]:
        room = self._room - self._gap * (len(unit) - 1)
        scale = min(1, room / sum(sum(group.widths) for group in unit))
        if scale == 1:
            return unit
        return [group._replace(widths=[scale * w for w in group.widths]) for group in unit]

    def _groups(self, first: int, stop: int) -> Iterator[_Group]:
        """A group that is wider than a line comes in parts."""
        for cells in self._grouper.groups(first, stop):
            widths = [min(self._width(cell), self._room) for cell in cells]
            while (count := bisect_right(list(accumulate(widths)), self._room)) < len(cells):
                yield self._group(cells[:count], widths[:count])
                cells, widths = cells[count:], widths[count:]
            yield self._group(cells, widths)

    def _width(self, cell: Cell) -> float:
        style = self.style
        role: Role = "hex" if cell.is_code else "text"
        if cell.number is None:
            return style.width(cell.text, role) + 0.3 * style.size
        return _tile_width(style, cell.text, role, style.notes(cell.token)) + self._seam

    def _group(self, cells: Sequence[Cell], widths: list[float]) -> _Group:
        """Widened until the characters above have room."""
        brackets = [  # a space in a readable tile shows there, and its share is too narrow for it
            each
            for each in self._grouper.brackets(cells)
            if each.text != "␣" or each.last % 1 == 0 or cells[int(each.first)].is_hex
        ]
        for each in brackets:
            room = _reach(widths, each.last) - _reach(widths, each.first)
            need = max(self.style.width(each.text, "above"), self.style.width(each.note, "under"))
            scale = max(1, (need + (12 if each.note else 6)) / max(room, 1))
            for number in range(int(each.first), ceil(each.last)):
                widths[number] *= scale
        return _Group(cells, widths, brackets)

    def _line(self, groups: list[_Group], first: int, top: float, reach: float = inf) -> Line:
        style, text = self.style, self.text
        spans = [(group.cells[0].token.start, group.cells[-1].token.end) for group in groups]
        right_to_left = runs_right_to_left(text.data, spans[0][0])
        above = style.above_height * (style.steady or any(group.brackets for group in groups))
        slack = self._room + self._gap - sum(sum(group.widths) + self._gap for group in groups)
        x = MARGIN + self._indent + (slack / 2 if style.centred else slack * right_to_left)
        y, height, label = top + above, style.tile_height, None
        if text.label and first == 0:
            label = text.label, QRectF(x - self._indent, y, self._indent, height)
        tiles: dict[int, list[PlacedTile]] = {}
        brackets = []
        for index, backwards in visual_order([text.typed(*span) for span in spans], right_to_left):
            group = groups[index]
            edges = [0, *accumulate(group.widths)]
            side, way = (x + edges[-1], -1) if backwards else (x, 1)
            xs = [side + way * each for each in edges]
            tiles[index] = [
                PlacedTile(cell, self._box(xs[n], xs[n + 1], y, height), backwards)
                for n, cell in enumerate(group.cells)
            ]
            for offset, typed, a, b, note in group.brackets:
                start, end = (side + way * _reach(group.widths, each) for each in (a, b))
                box = self._box(start, end, top, above)
                brackets.append(PlacedBracket(offset, typed, box, note, backwards))
            x += edges[-1] + self._gap
        placed = [tile for index in sorted(tiles) for tile in tiles[index]]
        stop = first + sum(tile.cell.number is not None for tile in placed)
        bottom = y + style.line_height - style.above_height
        return Line(range(first, stop), placed, brackets, top, bottom, label, reach, right_to_left)

    def _box(self, start: float, end: float, top: float, height: float) -> QRectF:
        """Rounded, since the last bit of a sum could move the text of an equal box by a pixel."""
        left, width = min(start, end) + self._seam / 2, abs(end - start) - self._seam
        return QRectF(round(left, 8), top, round(width, 8), height)


@lru_cache(maxsize=4096)
def _tile_width(style: TileStyle, text: str, role: Role, notes: tuple[str, ...]) -> float:
    under = (style.width(note, "under") + 0.45 * style.size for note in notes)
    return max(style.width(text, role) + 0.7 * style.size, style.least_width, *under)


def _reach(widths: list[float], place: float) -> float:
    whole = min(int(place), len(widths) - 1)
    return sum(widths[:whole]) + (place - whole) * widths[whole]
