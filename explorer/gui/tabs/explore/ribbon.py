"""The bytes around the selected token: characters above, tokens below, a column per byte."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from explorer.display.characters import characters_in, code_point
from explorer.display.text import glyph, visible
from explorer.display.tokens import Token
from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.document import char_start
from explorer.gui.tabs.explore.marks import Mark, Tokens
from explorer.gui.tabs.explore.session import Focus, Session
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

LEFT, COLUMN, FADE = 84, 48, 24
# The top and the height of each row.
CHARACTER, CODE_POINT, BYTE, SPELLING, ID = (1, 31), (31, 17), (55, 22), (76, 23), (99, 22)
HEIGHT = 124


@dataclass(frozen=True)
class Strip:
    """The columns on show. Inserted tokens, and tokens that share a byte, add columns."""

    lefts: dict[int, float]  # of each byte
    rights: dict[int, float]
    tiles: list[tuple[Mark, QRectF]]

    @classmethod
    def of(cls, tokens: Tokens, first: int, last: int) -> "Strip":
        marks = tokens.marks(first, last)[:400]
        strip, edges = cls({}, {}, []), dict[int, list[float]]()
        x = float(LEFT)
        for offset in range(first, last + 1):
            for mark in marks:
                if mark.start == mark.end == offset:
                    edges[mark.number] = [x, x + 1.5 * COLUMN]
                    x += 1.5 * COLUMN
            if offset == last:
                break
            strip.lefts[offset] = x
            owners = [
                m for m in marks if m.start < m.end and offset < m.end and m.start < offset + 1
            ]
            for mark in owners:
                edges.setdefault(mark.number, [x, x])[1] = x + COLUMN
                x += COLUMN
            x += 0 if owners else COLUMN
            strip.rights[offset] = x
        for mark in marks:
            if mark.number in edges:
                left, right = edges[mark.number]
                strip.tiles.append((mark, _box(left, right, BYTE[0] - 2, HEIGHT - BYTE[0] + 2)))
        return strip

    def paint(self, painter: QPainter, tokens: Tokens | None, width: float) -> None:
        byte_level = tokens is None or tokens.document.tokenizer.vocabulary.byte_level
        spelling = "Ġ form" if byte_level else "Spelling"
        titles = "Character", "Code point", "UTF-8", spelling, "Token id"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(ui_font(12))
        for title, row in zip(titles, (CHARACTER, CODE_POINT, BYTE, SPELLING, ID), strict=True):
            box = QRectF(0, row[0], LEFT, row[1])
            paint_text(painter, box, title, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)
        if tokens is not None:
            self._paint_characters(painter, tokens.document.data)
            self._paint_tokens(painter, tokens, byte_level, width)
            self._paint_bytes(painter, tokens.document.data, byte_level)

    def _paint_characters(self, painter: QPainter, data: bytes) -> None:
        lefts, rights, colors = self.lefts, self.rights, theme.colors
        large, small, first = ui_font(20), mono_font(10), min(lefts, default=0)
        for start, end, character in characters_in(data, first, first + len(lefts)):
            left = lefts[start]
            right = rights.get(end - 1, left + COLUMN * (end - start))
            paint_tile(painter, _box(left, right, 0, sum(CODE_POINT) + 2), fill=colors.tile)
            painter.setFont(large)
            paint_text(painter, _box(left, right, *CHARACTER), glyph(character), colors.text)
            painter.setFont(small)
            paint_text(painter, _box(left, right, *CODE_POINT), code_point(character), colors.muted)

    def _paint_tokens(
        self, painter: QPainter, tokens: Tokens, byte_level: bool, width: float
    ) -> None:
        colors, plain, bold = theme.colors, mono_font(13), mono_font(12, bold=True)
        for mark, box in self.tiles:
            token = Token.at(tokens.document, mark.number)
            paint_swatch(painter, box, mark.look, mark.hue, 5)
            left, right = (
                box.left() - 1,
                min(box.right() + 1, max(width, box.left() + COLUMN)),
            )
            if not byte_level or mark.start == mark.end:
                painter.setFont(plain)
                paint_text(
                    painter, _box(left, right, *SPELLING), visible(token.spelling), colors.text
                )
            painter.setFont(bold)
            paint_text(painter, _box(left, right, *ID), str(token.id), colors.text)

    def _paint_bytes(self, painter: QPainter, data: bytes, byte_level: bool) -> None:
        colors, small, large = theme.colors, mono_font(13), mono_font(16)
        for offset, left in self.lefts.items():
            right = self.rights[offset]
            kept = any(box.left() < right and left < box.right() for _, box in self.tiles)
            painter.setFont(small)
            paint_text(painter, _box(left, right, *BYTE), f"{data[offset]:02X}", colors.text)
            if not kept:
                paint_dropped(painter, _box(left, right, SPELLING[0], HEIGHT - SPELLING[0]))
            elif byte_level:
                painter.setFont(large)
                paint_text(
                    painter, _box(left, right, *SPELLING), BYTE_CHARS[data[offset]], colors.text
                )


def _box(left: float, right: float, top: float, height: float) -> QRectF:
    return QRectF(left + 1, top, right - left - 2, height)


class Ribbon(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Bytes around the cursor")
        self.setFixedHeight(HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._session, self._focus = session, Focus()
        self._first, self._wheel = 0, 0
        self.strip = Strip({}, {}, [])
        session.focused.connect(self._show)
        session.hover_changed.connect(self._redraw)

    def _show(self, focus: Focus) -> None:
        self._focus = focus
        if focus.tokens and focus.selected is not None:
            token = Token.at(focus.tokens.document, focus.selected)
            room = (self.width() - LEFT) // COLUMN
            centred = token.start - max(0, room - (token.end - token.start)) // 2
            fullest = len(focus.tokens.document.data) - room + 1
            # Stay still while the token is in view, else give it less and less before it.
            for first in (min(self._first, fullest), min(centred, fullest), centred, token.start):
                self._scroll_to(first)
                if self._first <= token.start and self._shows(focus.selected):
                    return
        else:
            self._scroll_to(0)

    def _shows(self, index: int) -> bool:
        return any(
            m.number == index and box.right() <= self.width() - FADE for m, box in self.strip.tiles
        )

    def _scroll_to(self, first: int) -> None:
        tokens = self._focus.tokens
        if tokens is None:
            self._first, self.strip = 0, Strip({}, {}, [])
        else:
            data = tokens.document.data
            self._first = char_start(data, max(0, min(first, len(data) - 1)))
            last = min(len(data), self._first + (self.width() - LEFT) // COLUMN + 1)
            self.strip = Strip.of(tokens, self._first, last)
        self.update()

    def _redraw(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.strip.paint(painter, self._focus.tokens, self.width())
            for mark, box in self.strip.tiles:
                if mark.number == self._focus.selected:
                    paint_outline(painter, box, width=3 if self.hasFocus() else 2)
                elif mark.number == self._session.hovered:
                    paint_outline(painter, box, theme.colors.text, 1.2)
            self._fade_out(painter)

    def _fade_out(self, painter: QPainter) -> None:
        clear = QColor(theme.colors.card)
        clear.setAlpha(0)
        fade = QLinearGradient(self.width() - FADE, 0, self.width(), 0)
        fade.setStops([(0, clear), (1, theme.colors.card)])
        painter.fillRect(self.width() - FADE, 0, FADE, HEIGHT, fade)

    def _token_at(self, event: QMouseEvent) -> int | None:
        x = event.position().x()
        return next(
            (m.number for m, box in self.strip.tiles if box.left() <= x <= box.right()), None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._session.hover(self._token_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._session.hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._token_at(event)) is not None:
            self._session.select(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._session.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().x() or event.angleDelta().y()
        if steps := int(self._wheel / 120):
            self._wheel -= 120 * steps
            self._scroll_to(self._first + 4 * steps)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show(self._focus)
