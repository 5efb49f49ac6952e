"""Scrolls the lanes, and selects in all of them at once."""

from itertools import islice

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QToolTip

from explorer.display.tokens import Token, remark
from explorer.gui.tabs.explore.compare.comparison import Comparison
from explorer.gui.tabs.explore.compare.lanes import BETWEEN, LanePainter
from explorer.gui.widgets.labels import tooltip
from explorer.translation import _

_Action = QAbstractSlider.SliderAction
_USUAL_SIZE = 22  # of the editor's text, at which the lanes are not scaled
_BAR = 12  # pixels kept free, so that lines do not wrap anew when the scroll bar comes


class LanesView(QAbstractScrollArea):
    """The scroll bar counts bytes, so that no line out of sight is ever laid out."""

    selected = Signal(int, int)  # by the user, in bytes
    difference_asked = Signal(bool)  # forwards?

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(self.Shape.NoFrame)
        self.setAccessibleName(_("Lanes"))
        self.viewport().setAutoFillBackground(False)
        self.lane_painter: LanePainter | None = None
        self.selection = (0, 0)
        self._anchor: tuple[int, int] | None = None
        self._wheel, self._scale = 0, 1.0
        self.verticalScrollBar().actionTriggered.connect(self._scroll_by_lines)

    @property
    def top(self) -> int:
        return self.verticalScrollBar().value()

    def show_comparison(self, comparison: Comparison | None) -> None:
        has_text = comparison is not None and comparison.data
        self.lane_painter = (
            LanePainter(comparison, self._room()) if comparison and has_text else None
        )
        self._set_range()

    def match_size(self, pixels: int) -> None:
        """Grow and shrink with the editor's text."""
        self._scale = pixels / _USUAL_SIZE
        self._rewrap()

    def select(self, start: int, end: int) -> None:
        """Outline these bytes' tokens in every lane, and bring their start into view."""
        self.selection = (start, end)
        if (lane_painter := self.lane_painter) and not self._anchor:
            lines = lane_painter.lines
            lowest = lines.moved(start, 1 - self._fitting())
            self.verticalScrollBar().setValue(max(lowest, min(self.top, lines.at(start).start)))
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lane_painter:
            with QPainter(self.viewport()) as painter:
                painter.scale(self._scale, self._scale)
                lines = islice(self.lane_painter.lines.onwards(self.top), self._fitting() + 1)
                self.lane_painter.paint(painter, lines, self.selection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rewrap()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        steps = int(self._wheel / 120)
        self._wheel -= 120 * steps
        if self.lane_painter:
            self.verticalScrollBar().setValue(self.lane_painter.lines.moved(self.top, steps))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.difference_asked.emit(event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        token = self._token_at(event.position()) if left else None
        self._anchor = (token.start, token.end) if token else None
        if self._anchor:
            self.selected.emit(*self._anchor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._anchor and (token := self._token_at(event.position(), near=True)):
            span = min(token.start, self._anchor[0]), max(token.end, self._anchor[1])
            if span != self.selection:
                self.selected.emit(*span)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._anchor = None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.describe(QPointF(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def describe(self, point: QPointF) -> str:
        if not self.lane_painter or not (token := self._token_at(point)):
            return ""
        about = remark(token, self.lane_painter.comparison.data)
        return tooltip(
            _("Token {id}: {text}\n{about}")
            .format(id=token.id, text=token.text, about=about)
            .strip()
        )

    def _token_at(self, point: QPointF, near: bool = False) -> Token | None:
        if not self.lane_painter or not (
            found := self.lane_painter.token_at(self.top, point / self._scale, near)
        ):
            return None
        return Token.at(self.lane_painter.comparison.lanes[found[0]].document, found[1])

    def _fitting(self) -> int:
        height = self.viewport().height() / self._scale + BETWEEN
        return max(1, int(height // self.lane_painter.line_height)) if self.lane_painter else 1

    def _room(self) -> float:
        return (self.width() - _BAR) / self._scale

    def _rewrap(self) -> None:
        if self.lane_painter and self.lane_painter.width != self._room():
            self.lane_painter = LanePainter(self.lane_painter.comparison, self._room())
        self._set_range()

    def _set_range(self) -> None:
        bar, last = self.verticalScrollBar(), 0
        if self.lane_painter:
            size = len(self.lane_painter.lines.data)
            last = self.lane_painter.lines.moved(size, 1 - self._fitting())
            bar.setPageStep(size - last)
        bar.setMaximum(last)
        self.viewport().update()

    def _scroll_by_lines(self, action: int) -> None:
        by = {
            _Action.SliderSingleStepAdd: 1,
            _Action.SliderSingleStepSub: -1,
            _Action.SliderPageStepAdd: self._fitting(),
            _Action.SliderPageStepSub: -self._fitting(),
        }.get(_Action(action))
        if by and self.lane_painter:
            self.verticalScrollBar().setSliderPosition(self.lane_painter.lines.moved(self.top, by))
