"""Where the bytes of the text lie on screen, read from Qt's finished layout.

Nothing here formats the text: a format per token would tear joined scripts and emoji apart.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

import regex
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QTextBlock, QTextLine
from PySide6.QtWidgets import QPlainTextEdit

from explorer.gui.widgets.text_edit.textmap import TextMap, units, utf16

_CLUSTER = regex.compile(r"\X")
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\u202b\u202e\u2067]")
_MOST_KEPT = 500  # lines


@dataclass(frozen=True)
class Run:
    """Clusters that follow each other in one direction, and the offsets and x of their edges."""

    offsets: list[int]
    xs: list[float]

    def x(self, offset: float) -> float:
        """A cluster's width is shared out among its bytes."""
        offsets, xs = self.offsets, self.xs
        i = bisect_right(offsets, offset) - 1
        if i + 1 == len(xs):
            return xs[i]
        return xs[i] + (xs[i + 1] - xs[i]) * (offset - offsets[i]) / (offsets[i + 1] - offsets[i])


@dataclass(frozen=True)
class Line:
    """One line on screen. Its runs count bytes from `start`, and pixels from the left edge."""

    start: int
    end: int
    text: str
    rect: QRectF
    ascent: float
    runs: list[Run]

    def extents(self, start: float, end: float) -> Iterator[tuple[float, float]]:
        """Left and right of a stretch of the line's bytes: several where the direction changes."""
        for run in self.runs:
            first, last = run.offsets[0], run.offsets[-1]
            if start < last and first < end and start < end:
                a, b = run.x(max(start, first)), run.x(min(end, last))
                yield (a, b) if a < b else (b, a)

    def x(self, offset: float) -> float:
        runs = [run for run in self.runs if run.offsets[0] <= offset]
        return runs[-1].x(offset) if runs else self.rect.left()


class Geometry:
    def __init__(self, editor: QPlainTextEdit, text_map: TextMap) -> None:
        self._editor, self._map = editor, text_map
        self._runs: dict[tuple[object, ...], list[Run]] = {}  # by all that decides them

    def forget(self) -> None:
        self._runs.clear()

    def lines(self, top: float, bottom: float) -> list[Line]:
        """Those that reach between two heights of the viewport."""
        if len(self._runs) > _MOST_KEPT:
            self._runs.clear()
        editor, lines = self._editor, list[Line]()
        block = editor.firstVisibleBlock()
        y = editor.blockBoundingGeometry(block).top() + editor.contentOffset().y()
        while block.isValid() and y <= bottom:
            height = editor.blockBoundingRect(block).height()  # also lays the block out
            if y + height >= top:
                lines += self._lines_of(block, y, top, bottom)
            block, y = block.next(), y + height
        return lines

    def _lines_of(self, block: QTextBlock, y: float, top: float, bottom: float) -> Iterator[Line]:
        offset, row = self._map.row(block.blockNumber())
        layout, wide = block.layout(), utf16(row)
        mixed = not row.isascii() and RIGHT_TO_LEFT.search(row) is not None
        # An input method's unfinished text takes room in the layout but is not in the text yet.
        preedit = (layout.preeditAreaPosition(), units(layout.preeditAreaText()))
        count, em = layout.lineCount(), self._editor.font().pixelSize()
        for number in range(count):
            line = layout.lineAt(number)
            rect = line.rect().translated(0, y)
            if rect.top() > bottom:
                return
            first = _in_text(line.textStart(), preedit)
            after = _in_text(line.textStart() + line.textLength(), preedit)
            text = wide[2 * first : None if number == count - 1 else 2 * after].decode("utf-16-le")
            start, offset = offset, offset + len(text.encode())
            if rect.bottom() < top:
                continue
            # Qt never wraps spaces, so a run of them can reach far beyond the edge.
            text = text[: len(text.rstrip(" \n")) + int(5 * rect.width() / em)]
            shape: tuple[object, ...] = (text, em, rect.left(), rect.width(), rect.height())
            if mixed or preedit[1]:
                shape += (row, first, preedit, layout.preeditAreaText())
            runs = self._runs.get(shape)
            if runs is None:
                backwards = block.textDirection() == Qt.LayoutDirection.RightToLeft
                runs = measure_runs(line, text, first, preedit, mixed, backwards, em)
                self._runs[shape] = runs
            yield Line(start, offset, text, rect, line.ascent(), runs)


def _in_text(position: int, preedit: tuple[int, int]) -> int:
    at, length = preedit
    return position if position <= at else max(at, position - length)


def measure_runs(
    line: QTextLine,
    text: str,
    first: int,
    preedit: tuple[int, int],
    mixed: bool,
    backwards: bool,
    em: int,
) -> list[Run]:
    body = text.removesuffix("\n")
    clusters = list(body) if body.isascii() else _CLUSTER.findall(body)
    lengths = list(map(len if units(body) == len(body) else units, clusters))
    positions = list(accumulate(lengths, initial=first))
    offsets = list(accumulate(map(len, map(str.encode, clusters)), initial=0))
    xs = [] if mixed or preedit[1] else [_cursor_x(line, each) for each in positions]
    if len(xs) > 1 and xs == sorted(xs):
        runs = [Run(offsets, xs)]
    else:
        places = (each + preedit[1] * (each >= preedit[0]) for each in positions)
        runs = _runs(offsets, map(partial(_edges, line, mixed), places, lengths))
    if body != text:
        ink = line.naturalTextRect()
        x, width = (ink.left(), -0.75 * em) if backwards else (ink.right(), 0.75 * em)
        xs = [x, *(edge for run in runs for edge in run.xs)]
        x = min(xs) if backwards else max(xs)
        runs.append(Run([offsets[-1], offsets[-1] + 1], [x, x + width]))
    return runs


def _runs(offsets: list[int], all_edges: Iterable[tuple[float, float]]) -> list[Run]:
    runs: list[Run] = []
    previous = None
    for (start, end), edges in zip(pairwise(offsets), all_edges, strict=True):
        if edges == previous:  # one ligature
            runs[-1].offsets[-1] = end
        elif runs and _continues(runs[-1], edges):
            runs[-1].offsets.append(end)
            runs[-1].xs.append(edges[1])
        else:
            runs.append(Run([start, end], list(edges)))
        previous = edges
    return runs


def _continues(run: Run, edges: tuple[float, float]) -> bool:
    same_way = (run.xs[-1] - run.xs[0]) * (edges[1] - edges[0]) >= 0
    return same_way and abs(run.xs[-1] - edges[0]) < 1


def _edges(line: QTextLine, mixed: bool, position: int, length: int) -> tuple[float, float]:
    """The x at which a cluster begins and ends, in reading order."""
    # Where the direction changes a cursor position has two places, so ask for the glyphs instead.
    if mixed and (glyphs := line.glyphRuns(position, length)):
        boxes = [each.boundingRect() for each in glyphs]
        left, right = min(box.left() for box in boxes), max(box.right() for box in boxes)
        return (right, left) if glyphs[0].isRightToLeft() else (left, right)
    return _cursor_x(line, position), _cursor_x(line, position + length)


def _cursor_x(line: QTextLine, position: int) -> float:
    x: float = line.cursorToX(position)[0]  # type: ignore[index]
    return x
