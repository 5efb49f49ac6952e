"""The editor as Explore shows it: exact text over token bands."""

from bisect import bisect_left
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QMimeData, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from explorer.display.tokens import Look
from explorer.gui.tabs.explore.editor import bands
from explorer.gui.tabs.explore.editor.encoder import Encoder
from explorer.gui.tabs.explore.editor.layer import BandLayer, boxes_of
from explorer.gui.tabs.explore.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.han_font import han_font, han_forms
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.widgets.text_edit.history import Change
from explorer.gui.widgets.text_edit.spacing import LEADING
from explorer.gui.widgets.tiles import paint_outline
from explorer.translation import _

SIZES = (12, 14, 16, 19, 22, 26, 32, 40, 52, 68, 88)  # pixels
_RING = 2  # pixels by which the ring of a token reaches above its line


class Editor(ExactTextEdit):
    size_changed = Signal()

    def __init__(self, session: Session, encoder: Encoder) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setAccessibleName(_("Text to tokenize"))
        self.setPlaceholderText(_("Type, paste or drop a text here"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setCursorWidth(2)
        self.document().setDocumentMargin(3)
        self.viewport().setMouseTracking(True)
        self._session, self._encoder = session, encoder
        self._bands = BandLayer(self, encoder, session)
        self._wheel, self._han, self._editing = 0, "", False
        self.reset_size()
        self._restyle()
        theme.changed.connect(self._restyle)
        theme.han_changed.connect(self._choose_han)
        session.focused.connect(self._choose_han)
        self.edited.connect(self._send_edit)
        self.moved.connect(self._send_cursor)
        session.picked.connect(self._follow)
        for signal in (session.changed, session.focused, session.hover_changed):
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
        lines = self._bands.geometry.lines(0, self.viewport().height())
        return (lines[0].start, lines[-1].end) if lines else (0, 0)

    def token_boxes(self, index: int | None) -> Iterator[QRectF]:
        """Where a token is in the viewport."""
        return boxes_of(index, self._bands.lines(0, self.viewport().height()))

    def token_at(self, point: QPointF) -> int | None:
        for line, marks, _underlay in self._bands.lines(point.y(), point.y()):
            if line.rect.top() <= point.y() < line.rect.bottom():
                for mark in sorted(marks, key=lambda mark: mark.look is not Look.INSERTED):
                    for box in bands.boxes_on_screen(line, mark):
                        if box.left() - 0.75 <= point.x() <= box.right() + 0.75:
                            return mark.number
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        area, below = event.rect(), LEADING * self.font().pixelSize()
        with QPainter(self.viewport()) as painter:
            lines = self._bands.paint(painter, area.top() - below, area.bottom() + _RING)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for box in boxes_of(self._session.hovered, lines):
                paint_outline(painter, box.adjusted(-1, -1, 1, 1), theme.colors.text, 1.2)
            for box in boxes_of(self._session.selected, lines):
                paint_outline(painter, box.adjusted(-1.5, -1, 1.5, 1))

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
        """Qt repaints the edited paragraph. The others follow when the typing pauses."""
        self._editing = True
        self._session.follow_typing(self.selection()[1])
        self._encoder.edit(change, self.map.data)
        self._editing = False

    def _send_cursor(self) -> None:
        self._session.follow_cursor(*self.selection())

    def _follow(self, start: int, end: int) -> None:
        if start == end:
            self.place_cursor(start)
        else:
            self.select(end, start)

    def _choose_han(self) -> None:
        forms = han_forms(self.map.data)
        if forms and forms != self._han:
            self._han = forms
            self._bands.forget()
            self.set_size(self.font().pixelSize())

    def _redraw(self) -> None:
        if not self._editing:
            self.viewport().update()

    def _restyle(self) -> None:
        tint = QColor(theme.colors.accent)
        tint.setAlpha(80)
        self.setStyleSheet(
            f"#editor {{ selection-background-color: {tint.name(QColor.NameFormat.HexArgb)};"
            f" selection-color: {theme.colors.text.name()}; }}"
        )
        self._bands.forget()
