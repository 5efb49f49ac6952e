"""The bands under the editor's lines. Each line's picture is kept until the line changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from explorer.engine.document import Edit
from explorer.gui.tabs.explore.editor import bands
from explorer.gui.tabs.explore.editor.bands import Span, Underlay
from explorer.gui.tabs.explore.editor.encoder import Encoder
from explorer.gui.tabs.explore.editor.geometry import Geometry, Line
from explorer.gui.tabs.explore.sequence import Mark, gaps
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.text_edit.exact import ExactTextEdit


class MarkedLine(NamedTuple):
    line: Line
    marks: list[Mark]
    underlay: Underlay


def boxes_of(index: int | None, lines: Iterable[MarkedLine]) -> Iterator[QRectF]:
    """Where a token is on these lines, in the viewport."""
    for line, marks, _underlay in lines:
        if index is not None and marks and marks[0].number <= index <= marks[-1].number:
            yield from bands.boxes_on_screen(line, marks[index - marks[0].number])


class BandLayer:
    def __init__(self, editor: ExactTextEdit, encoder: Encoder, session: Session) -> None:
        self._editor, self._encoder, self._session = editor, encoder, session
        self.geometry = Geometry(editor, editor.map)
        self._pictures: dict[int, tuple[object, QPixmap]] = {}  # by y, each with what it shows

    def forget(self) -> None:
        """For another font or other colours."""
        self.geometry.forget()
        self._pictures.clear()

    def lines(self, top: float, bottom: float) -> list[MarkedLine]:
        """Those that reach between two heights of the viewport."""
        lines, marked = self.geometry.lines(top, bottom), list[MarkedLine]()
        if not lines:
            return marked
        marks, dropped, cuts = self._marks(lines[0].start, lines[-1].end)
        starts, ends = [mark.start for mark in marks], [mark.end for mark in marks]
        untrained = self._untrained(marks)
        for line in lines:
            last = line.end == len(self._editor.map.data) and not line.text.endswith("\n")
            after = (bisect_right if last else bisect_left)(
                starts, line.start + len(line.text.encode())
            )
            own, at = marks[bisect_left(ends, line.start) : after], line.start
            spans = tuple((a - at, b - at, look, hue) for a, b, look, hue, _ in own)
            odd = tuple((m.start - at, m.end - at) for m in own if m.number in untrained)
            underlay = Underlay(spans, _on_line(dropped, line), _on_line(cuts, line), odd)
            marked.append(MarkedLine(line, own, underlay))
        return marked

    def paint(self, painter: QPainter, top: float, bottom: float) -> list[MarkedLine]:
        """Returns the lines that it painted."""
        em, lines = self._editor.font().pixelSize(), self.lines(top, bottom)
        page = self._editor.viewport().width(), painter.deviceTransform().m11(), em
        known = list(self._pictures.values())
        self._pictures = {y: kept for y, kept in self._pictures.items() if not top <= y <= bottom}
        for line, _marks, underlay in lines:
            shows = line.text, line.runs, line.rect.height(), underlay, page
            picture = next((picture for shown, picture in known if shown == shows), None)
            picture, y = picture or bands.render(line, underlay, *page), round(line.rect.top())
            self._pictures[y] = shows, picture
            painter.drawPixmap(0, y, picture)
        return lines

    def _untrained(self, marks: list[Mark]) -> set[int]:
        """The numbers of those that are untrained."""
        tokens, table = self._encoder.tokens, self._session.table
        if not (marks and tokens and table and table.tokenizer is tokens.document.tokenizer):
            return set()
        first, ids = marks[0].number, tokens.document.encoding.id_array
        found = table.is_untrained(ids[first : marks[-1].number + 1]).nonzero()[0]
        return set((found + first).tolist())

    def _marks(self, start: int, end: int) -> tuple[list[Mark], list[Span], list[Span]]:
        tokens, edit = self._encoder.tokens, self._encoder.pending_edit()
        if tokens is None:
            return [], [], []
        if edit is None:
            marks = tokens.marks(start, end)
            return marks, gaps(marks, start, end), list(tokens.cuts(start, end))
        # The worker has not answered yet: the old bands stay on the text that they belong to.
        if len(edit.inserted) == len(self._editor.map.data):
            return [], [], []
        growth = len(edit.inserted) - edit.removed
        start = start if start <= edit.at else max(edit.at, start - growth)
        end = min(end if end <= edit.at else max(edit.at, end - growth), start + 50_000)
        marks = tokens.marks(start, end)
        return (
            [
                Mark(*_moved((mark.start, mark.end), edit), mark.look, mark.hue, mark.number)
                for mark in marks
            ],
            [_moved(span, edit) for span in gaps(marks, start, end)],
            [_moved(span, edit) for span in tokens.cuts(start, end)],
        )


def _on_line(spans: list[Span], line: Line) -> tuple[Span, ...]:
    own = spans[bisect_left(spans, (line.start,)) : bisect_left(spans, (line.end,))]
    before = bisect_left(spans, (line.start,)) - 1
    if before >= 0 and spans[before][1] > line.start:
        own.insert(0, spans[before])
    return tuple((a - line.start, b - line.start) for a, b in own if a < b)


def _moved(span: Span, edit: Edit) -> Span:
    start, end = span
    resumes, growth = edit.at + edit.removed, len(edit.inserted) - edit.removed
    start = start + growth if start >= resumes else min(start, edit.at)
    return start, max(start, end + growth if end > resumes else min(end, edit.at))
