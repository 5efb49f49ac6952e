"""A rendered prompt as lines of tiles: the messages' tokens filled, the template's in outline."""

from bisect import bisect_left
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from explorer.analysis.chat.origins import Chat
from explorer.analysis.ids.decoding import token_text
from explorer.display.text import counted
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

ROW, GAP, PADDING = 27, 2, 4
ENDS = 1500  # of a longer prompt, this many tokens at each end are shown


class _Tile(NamedTuple):
    box: QRectF
    text: str
    number: int | None  # None for the words that stand for the tokens left out


class PromptView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The rendered prompt")
        self.setFrameShape(self.Shape.NoFrame)
        self.setFont(ui_font(14))
        self.verticalScrollBar().setSingleStep(ROW)
        self.chat: Chat | None = None
        self._tiles: list[_Tile] = []
        self._measured: dict[int, tuple[str, int]] = {}

    def show_chat(self, chat: Chat | None) -> None:
        if not (chat and self.chat and chat.document.tokenizer is self.chat.document.tokenizer):
            self._measured.clear()
        self.chat = chat
        start = chat.document.data[:2000].decode(errors="ignore") if chat else ""
        self.setAccessibleDescription(start)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, top = theme.colors, self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.setFont(self.font())
            painter.translate(0, -top)
            for box, text, number in self._between(top, top + self.viewport().height()):
                if number is None:
                    paint_text(painter, box, text, colors.warning)
                elif self.chat and self.chat.from_template[number]:
                    paint_outline(painter, box, colors.accent_faded, 1)
                    paint_text(painter, box, text, colors.muted)
                else:
                    paint_tile(painter, box, text, colors.token(number))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            x, y = event.x(), event.y() + self.verticalScrollBar().value()
            under = (tile.number for tile in self._between(y, y) if tile.box.contains(x, y))
            QToolTip.showText(event.globalPos(), tooltip(self.describe(next(under, None))), self)
            return True
        return super().viewportEvent(event)

    def describe(self, number: int | None) -> str:
        if number is None or self.chat is None:
            return ""
        origin = "the template" if self.chat.from_template[number] else "a message"
        return f"#{number}: id {self.chat.document.encoding.id_array[number]}, from {origin}"

    def _between(self, top: int, bottom: int) -> list[_Tile]:
        first, last = (
            bisect_left(self._tiles, float(y), key=lambda tile: tile.box.top())
            for y in (top - ROW, bottom + 1)
        )
        return self._tiles[first:last]

    def _arrange(self) -> None:
        self._tiles, width, x, y = [], self.viewport().width() - GAP, 0, 0
        count = len(self.chat.from_template) if self.chat else 0
        left_out = count - 2 * ENDS
        ends = chain(range(ENDS), [None], range(count - ENDS, count))
        for number in ends if left_out > 0 else range(count):
            if number is None:
                text, size = f"{counted(left_out, 'token')} more: open in the editor", width
            else:
                text, size = self._measure(number)
            if x and x + size > width:
                x, y = 0, y + ROW
            self._tiles.append(_Tile(QRectF(x, y, min(size, width), ROW - 3), text, number))
            x = width if text.endswith(("↵", "<0x0A>")) else x + size + GAP
        self.verticalScrollBar().setRange(0, max(0, y + ROW - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()

    def _measure(self, number: int) -> tuple[str, int]:
        assert self.chat
        id = self.chat.document.encoding.id_array.item(number)
        if id not in self._measured:
            text = token_text(id, self.chat.document.tokenizer)
            self._measured[id] = text, self.fontMetrics().horizontalAdvance(text) + 2 * PADDING
        return self._measured[id]
