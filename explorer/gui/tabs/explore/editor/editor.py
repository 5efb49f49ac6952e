"""The editor as Explore shows it: exact text over token bands."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QMimeData, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from explorer.display.tokens import Look
from explorer.engine.document import Edit
from explorer.gui.tabs.explore.editor import bands
from explorer.gui.tabs.explore.editor.bands import Span, Underlay
from explorer.gui.tabs.explore.editor.geometry import Geometry, Line
from explorer.gui.tabs.explore.marks import Mark, gaps
from explorer.gui.tabs.explore.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.han_font import han_font, han_forms
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.widgets.text_edit.history import Change
from explorer.gui.widgets.tiles import paint_outline
from explorer.translation import _

SIZES = (12, 14, 16, 19, 22, 26, 32, 40, 52, 68, 88)  # pixels


class Editor(ExactTextEdit):
    size_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setAccessibleName(_("Text to tokenize"))
        self.setPlaceholderText(_("Type, paste or drop a text here"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setCursorWidth(2)
        self.document().setDocumentMargin(6)
        self.viewport().setMouseTracking(True)
        self._session = session
        self._geometry = Geometry(self, self.map)
        self._pictures: dict[Underlay, QPixmap] = {}
        self._painted: list[tuple[Line, list[Mark]]] = []
        self._wheel, self._han = 0, ""
        self.reset_size()
        self._restyle()
        theme.changed.connect(self._restyle)
        theme.han_changed.connect(self._choose_han)
        session.focused.connect(self._choose_han)
        self.edited.connect(self._send_edit)
        self.moved.connect(self._send_cursor)
        session.picked.connect(self.place_cursor)
        for signal in (session.changed, session.selection_changed, session.hover_changed):
            signal.connect(self._redraw)

    def set_size(self, pixels: int) -> None:
        pixels = max(SIZES[0], min(pixels, SIZES[-1]))
        self.setFont(han_font(ui_font(pixels), self._han))
        self.setTabStopDistance(2.5 * pixels)
        self.size_changed.emit()

    def reset_size(self) -> None:
        self.set_size(26 if self.screen().availableSize().height() >= 860 else 22)

    def zoom(self, steps: int) -> None:
        step = bisect_left(SIZES, self.font().pixelSize()) + steps
        self.set_size(SIZES[max(0, min(step, len(SIZES) - 1))])

    def span_in_view(self) -> tuple[int, int]:
        """Not by `cursorForPosition`, which counts an input method's unfinished text as text."""
        lines = self._geometry.visible_lines()
        return (lines[0].start, lines[-1].end) if lines else (0, 0)

    def token_boxes(self, index: int | None) -> Iterator[QRectF]:
        """Where a token was last painted, in the viewport."""
        for line, marks in self._painted:
            if index is not None and marks and marks[0].number <= index <= marks[-1].number:
                yield from bands.boxes_on_screen(line, marks[index - marks[0].number])

    def token_at(self, point: QPointF) -> int | None:
        for line, marks in self._painted:
            if line.rect.top() <= point.y() < line.rect.bottom():
                for mark in sorted(marks, key=lambda mark: mark.look is not Look.INSERTED):
                    for box in bands.boxes_on_screen(line, mark):
                        if box.left() - 0.75 <= point.x() <= box.right() + 0.75:
                            return mark.number
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self._paint_bands(painter)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for box in self.token_boxes(self._session.hovered):
                paint_outline(painter, box.adjusted(-1, -1, 1, 1), theme.colors.text, 1.2)
            for box in self.token_boxes(self._session.selected):
                paint_outline(painter, box.adjusted(-1.5, -1, 1.5, 1))

    def _paint_bands(self, painter: QPainter) -> None:
        lines = self._geometry.visible_lines()
        self._painted, pictures = [], {}
        if not lines:
            return
        marks, dropped, cuts = self._visible_marks(lines[0].start, lines[-1].end)
        starts, ends = [mark.start for mark in marks], [mark.end for mark in marks]
        width, ratio = self.viewport().width(), painter.deviceTransform().m11()
        for line in lines:
            last = line.end == len(self.map.data) and not line.text.endswith("\n")
            after = (bisect_right if last else bisect_left)(
                starts, line.start + len(line.text.encode())
            )
            own, at = marks[bisect_left(ends, line.start) : after], line.start
            underlay = Underlay(
                (*line.shape, width, ratio),
                tuple((a - at, b - at, look, hue) for a, b, look, hue, _ in own),
                _on_line(dropped, line),
                _on_line(cuts, line),
            )
            picture = pictures[underlay] = self._pictures.get(underlay) or bands.render(
                line, underlay, width, ratio, self.font().pixelSize()
            )
            painter.drawPixmap(0, round(line.rect.top()), picture)
            self._painted.append((line, own))
        self._pictures = pictures

    def _visible_marks(self, start: int, end: int) -> tuple[list[Mark], list[Span], list[Span]]:
        tokens, edit = self._session.tokens, self._session.pending_edit()
        if tokens is None:
            return [], [], []
        if edit is None:
            marks = tokens.marks(start, end)
            return marks, gaps(marks, start, end), list(tokens.cuts(start, end))
        # The worker has not answered yet: the old bands stay on the text that they belong to.
        if len(edit.inserted) == len(self.map.data):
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

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._session.hover(None if event.buttons() else self.token_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # The cursor cannot stand inside a character, but a click can choose a part of one.
        index = self.token_at(event.position())
        if index is not None and not self.textCursor().hasSelection():
            self._session.select(index, move_cursor=False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel += event.angleDelta().y()
            steps = int(self._wheel / 120)
            self._wheel -= 120 * steps
            self.zoom(steps)
        else:
            self._session.hover(None)
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_in_view = 0 <= self.cursorRect().center().y() <= event.oldSize().height()
        super().resizeEvent(event)
        if was_in_view:
            self.ensureCursorVisible()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._session.hover(None)
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.describe(self._session.hovered), self)
            return True
        return super().viewportEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are left to the window."""
        is_file = any(url.isLocalFile() for url in source.urls())
        return not is_file and super().canInsertFromMimeData(source)

    def describe(self, index: int | None) -> str:
        if index is None or not self._session.tokens:
            return ""
        return tooltip(self._session.tokens.describe(index))

    def _send_edit(self, change: Change) -> None:
        self._session.edit(change, self.map.data, self.selection()[1])

    def _send_cursor(self) -> None:
        self._session.follow_cursor(*self.selection())

    def _choose_han(self) -> None:
        forms = han_forms(self.map.data)
        if forms and forms != self._han:
            self._han = forms
            self._pictures.clear()
            self.set_size(self.font().pixelSize())

    def _redraw(self) -> None:
        self.viewport().update()

    def _restyle(self) -> None:
        tint = QColor(theme.colors.accent)
        tint.setAlpha(80)
        self.setStyleSheet(
            f"#editor {{ selection-background-color: {tint.name(QColor.NameFormat.HexArgb)};"
            f" selection-color: {theme.colors.text.name()}; }}"
        )
        self._pictures.clear()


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
