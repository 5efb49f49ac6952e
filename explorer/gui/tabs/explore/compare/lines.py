"""A text of any size as shaped lines. Only the lines that are asked for are laid out."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTextLayout, QTextOption

from explorer.engine.document import char_start
from explorer.gui.tabs.explore.editor.geometry import RIGHT_TO_LEFT, Line, measure_runs
from explorer.gui.theme import ui_font
from explorer.gui.widgets.text_edit.textmap import STAND_INS, utf16

EM, HEIGHT, BASELINE = 19, 26, 20
_GRID = 3000  # bytes; a longer paragraph is laid out in parts
_STAND_INS = str.maketrans(STAND_INS)
_LETTER, _CLUSTER = regex.compile(r"\p{L}"), regex.compile(r"\X")


@dataclass(frozen=True)
class ShapedLine:
    start: int
    end: int
    text: str
    layout: QTextLayout
    number: int
    first: int  # its first UTF-16 unit in the layout
    mixed: bool  # its paragraph has right-to-left text

    def measured(self) -> Line:
        line = self.layout.lineAt(self.number)
        backwards = self.layout.textOption().textDirection() == Qt.LayoutDirection.RightToLeft
        runs = measure_runs(line, self.text, self.first, (0, 0), self.mixed, backwards, EM)
        rect = QRectF(line.x(), 0, line.width(), HEIGHT)
        return Line(self.start, self.end, self.text, rect, BASELINE, runs)

    def draw(self, painter: QPainter) -> None:
        line = self.layout.lineAt(self.number)
        line.draw(painter, QPointF(0, BASELINE - line.ascent()))


class Lines:
    def __init__(self, data: bytes, width: float) -> None:
        self.data, self._width = data, width
        self._parts: dict[int, list[ShapedLine]] = {}

    def at(self, offset: int) -> ShapedLine:
        """The line that holds this byte, or the last. The text must not be empty."""
        offset = max(0, min(offset, len(self.data) - 1))
        start, end = self._part_at(offset)
        if start not in self._parts:
            if len(self._parts) > 100:
                self._parts.clear()
            self._parts[start] = self._shape(start, end)
        return next(line for line in self._parts[start] if offset < line.end)

    def onwards(self, offset: int) -> Iterator[ShapedLine]:
        while offset < len(self.data):
            yield (line := self.at(offset))
            offset = line.end

    def moved(self, offset: int, by: int) -> int:
        """The start of the line that many lines further."""
        line = self.at(offset)
        for _ in range(abs(by)):
            line = self.at(line.end if by > 0 else line.start - 1)
        return line.start

    def _part_at(self, offset: int) -> tuple[int, int]:
        data, cell = self.data, offset // _GRID
        cuts = [cut for n in range(cell - 1, cell + 4) if (cut := self._cut(n * _GRID))]
        start = max([data.rfind(b"\n", 0, offset) + 1, *(cut for cut in cuts if cut <= offset)])
        end = data.find(b"\n", offset) + 1 or len(data)
        return start, min([end, *(cut for cut in cuts if cut > offset)])

    def _cut(self, at: int) -> int | None:
        """Where to cut a long paragraph near a grid point: after a space, else between clusters."""
        data = self.data
        if not 0 < at < len(data) or b"\n" in data[at - _GRID : at]:
            return None
        if (space := data.rfind(b" ", at - 200, at)) >= 0:
            return space + 1
        at = char_start(data, at)
        before = data[char_start(data, at - 100) : at].decode()
        return at - len(_CLUSTER.findall(before)[-1].encode())

    def _shape(self, start: int, end: int) -> list[ShapedLine]:
        text = self.data[start:end].decode()
        mixed = RIGHT_TO_LEFT.search(text) is not None
        letter = _LETTER.search(text)
        backwards = mixed and bool(letter and RIGHT_TO_LEFT.match(letter[0]))
        layout = QTextLayout(text.removesuffix("\n").translate(_STAND_INS), ui_font(EM))
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
        option.setTabStopDistance(2 * EM)
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight
        )
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(4 * EM, self._width - 2 * EM))
            line.setPosition(QPointF(0.75 * EM if backwards else 0, 0))  # room for the ↵
        layout.endLayout()
        wide, lines = utf16(text), []
        firsts = [layout.lineAt(n).textStart() for n in range(layout.lineCount())]
        for number, (first, after) in enumerate(zip(firsts, [*firsts[1:], len(wide)], strict=True)):
            own = wide[2 * first : 2 * after].decode("utf-16-le")
            end = start + len(own.encode())
            lines.append(ShapedLine(start, end, own, layout, number, first, mixed))
            start = end
        return lines
