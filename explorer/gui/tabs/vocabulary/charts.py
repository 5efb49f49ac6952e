"""Bar charts whose bars are also filters: click one, or use the arrows and Space."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.display.text import counted
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

Key, Align = Qt.Key, Qt.AlignmentFlag
_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Left: -1, Key.Key_Down: 1, Key.Key_Right: 1}
ROW = 24


class Bar(NamedTuple):
    key: str | int
    label: str
    tokens: int


class Chart(QWidget):
    toggled = Signal(object)  # the bar's key, or None when it was the chosen one
    moved = Signal(int)  # the keyboard's bar

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bars: Sequence[Bar] = ()
        self._chosen: str | int = ""
        self._cursor = 0

    def show_bars(self, bars: Sequence[Bar], chosen: str | int) -> None:
        self.bars, self._chosen = bars, chosen
        self._cursor = max(0, min(self._cursor, len(bars) - 1))
        self.setAccessibleDescription("; ".join(f"{bar.label}: {bar.tokens}" for bar in bars))
        self.update()

    def slot(self, number: int) -> QRectF:
        """The room of one bar with its labels."""
        raise NotImplementedError

    def _labelled(self, painter: QPainter, slot: QRectF, bar: Bar, share: float) -> QRectF:
        """Paint the bar's labels, and return the place of the bar itself."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, most = theme.colors, max([1, *(bar.tokens for bar in self.bars)])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, bar in enumerate(self.bars):
                slot, chosen = self.slot(number), bar.key == self._chosen
                if chosen:
                    paint_tile(painter, slot, fill=colors.accent_soft)
                place = self._labelled(painter, slot, bar, bar.tokens / most)
                if bar.tokens:
                    painter.setPen(Qt.PenStyle.NoPen)
                    faded = self._chosen and not chosen
                    painter.setBrush(colors.accent_faded if faded else colors.accent)
                    painter.drawRoundedRect(place, 2, 2)
                if self.hasFocus() and number == self._cursor:
                    paint_outline(painter, slot, width=1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, bar in enumerate(self.bars):
            if self.slot(number).contains(event.position()):
                self._toggle(bar)
                break

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.bars and event.key() in _STEPS:
            self._cursor = (self._cursor + _STEPS[event.key()]) % len(self.bars)
            self.moved.emit(self._cursor)
            self.update()
        elif self.bars and event.key() in (Key.Key_Space, Key.Key_Return, Key.Key_Enter):
            self._toggle(self.bars[self._cursor])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            under = (b for n, b in enumerate(self.bars) if self.slot(n).contains(event.pos()))
            text = "".join(f"{bar.label}: {counted(bar.tokens, 'token')}" for bar in under)
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def _toggle(self, bar: Bar) -> None:
        self.toggled.emit(None if bar.key == self._chosen else bar.key)


class Rows(Chart):
    def show_bars(self, bars: Sequence[Bar], chosen: str | int) -> None:
        super().show_bars(bars, chosen)
        self.setMinimumHeight(ROW * len(bars))

    def slot(self, number: int) -> QRectF:
        return QRectF(0, number * ROW, self.width(), ROW)

    def _labelled(self, painter: QPainter, slot: QRectF, bar: Bar, share: float) -> QRectF:
        colors, names, figures = theme.colors, 104, 58
        painter.setFont(ui_font(13, bold=bar.key == self._chosen))
        name = QRectF(4, slot.top(), names - 6, ROW)
        paint_text(painter, name, bar.label, colors.text, Align.AlignLeft)
        width = max(2, share * (slot.width() - names - figures))
        painter.setFont(ui_font(12))
        figure = QRectF(names + width + 6, slot.top(), figures, ROW)
        paint_text(painter, figure, f"{bar.tokens:,}", colors.muted, Align.AlignLeft)
        return QRectF(names, slot.top() + 5, width, ROW - 10)


class Columns(Chart):
    """For numbered bars. The last one takes in all that are higher."""

    def slot(self, number: int) -> QRectF:
        width = (self.width() - 12) / len(self.bars)
        return QRectF(6 + number * width, 0, width, self.height())

    def _labelled(self, painter: QPainter, slot: QRectF, bar: Bar, share: float) -> QRectF:
        line, last = 18, bar is self.bars[-1]
        floor = slot.bottom() - line
        height = max(2, share * (floor - line))
        painter.setFont(ui_font(11))
        label = QRectF(slot.center().x() - 30, floor, 60, line)
        if last or bar is not self.bars[-2]:
            paint_text(painter, label, f"{bar.key}{'+' * last}", theme.colors.muted)
        highest = max(self.bars, key=lambda each: each.tokens)
        if bar.tokens and bar.key == (self._chosen or highest.key):
            half = painter.fontMetrics().horizontalAdvance(f"{bar.tokens:,}") / 2
            label.moveTo(min(max(slot.center().x(), half), self.width() - half) - 30, 0)
            paint_text(painter, label, f"{bar.tokens:,}", theme.colors.text)
        return QRectF(slot.left() + 2, floor - height, slot.width() - 4, height)
