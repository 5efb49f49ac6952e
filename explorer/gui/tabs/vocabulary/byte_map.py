"""The 256 bytes and the character that stands for each in the Ġ form."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.vocabulary.summary import byte_sentence, token_of_byte
from explorer.display.characters import code_point
from explorer.engine.bytemap import BYTE_CHARS
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile
from explorer.translation import _

Key = Qt.Key
_STEPS: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -16, Key.Key_Down: 16}
_MARGIN = 22  # for the hex digits along two edges


class Grid(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Byte map"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(340, 280)
        self.byte = 0x20

    def cell(self, byte: int) -> QRectF:
        width, height = (self.width() - _MARGIN) / 16, (self.height() - _MARGIN) / 16
        return QRectF(_MARGIN + byte % 16 * width, _MARGIN + byte // 16 * height, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors
        with QPainter(self) as painter:
            painter.setFont(mono_font(11))
            for digit in range(16):
                cell = self.cell(digit * 17)
                top = QRectF(cell.left(), 0, cell.width(), _MARGIN)
                side = QRectF(0, cell.top(), _MARGIN, cell.height())
                paint_text(painter, top, f"_{digit:X}", colors.muted)
                paint_text(painter, side, f"{digit:X}_", colors.muted)
            pixels = max(11, int(min(cell.width() * 0.52, cell.height() * 0.72)))
            fonts = mono_font(pixels), mono_font(pixels, bold=True)
            for byte, character in enumerate(BYTE_CHARS):
                moved = ord(character) != byte
                painter.setFont(fonts[moved])
                place = self.cell(byte).adjusted(1, 1, -1, -1)
                fill = colors.token(1) if moved else colors.tile
                paint_tile(
                    painter, place, character, colors.token(0) if byte == self.byte else fill
                )
            paint_outline(painter, self.cell(self.byte), width=3 if self.hasFocus() else 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = [byte for byte in range(256) if self.cell(byte).contains(event.position())]
        if under:
            self.chosen.emit(under[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.chosen.emit((self.byte + _STEPS[event.key()]) % 256)
        else:
            super().keyPressEvent(event)


class Loupe(QWidget):
    """The grid's chosen byte and its character, large enough for the back row."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid = grid
        self.setFixedWidth(170)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        byte, colors, width = self._grid.byte, theme.colors, self.width()
        with QPainter(self) as painter:
            painter.translate(0, (self.height() - 270) / 2)
            painter.setFont(mono_font(44, bold=True))
            paint_text(painter, QRectF(0, 0, width, 56), f"{byte:02X}", colors.text)
            painter.setFont(ui_font(26))
            paint_text(painter, QRectF(0, 56, width, 34), "↓", colors.muted)
            painter.setFont(ui_font(92))
            paint_tile(painter, QRectF(15, 94, width - 30, 140), BYTE_CHARS[byte], colors.token(0))
            painter.setFont(mono_font(20))
            paint_text(
                painter, QRectF(0, 240, width, 30), code_point(BYTE_CHARS[byte]), colors.muted
            )


class ByteMap(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.sentence = Label(role="strong", wrap=True)
        self.sentence.setMinimumHeight(40)  # two lines, so that the grid keeps still
        self.grid = Grid()
        self.loupe = Loupe(self.grid)
        legend = _(
            "Byte-level vocabularies write each byte as one visible character. 188 bytes keep "
            "their Latin-1 character. The 68 in bold would not show, so they count up from U+0100."
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.addWidget(self.sentence)
        column.addLayout(row_in(None, self.grid, self.loupe, grows=self.grid), 1)
        self.legend = Label(legend, "caption", wrap=True)
        column.addWidget(self.legend)
        self.setFocusProxy(self.grid)
        self.grid.chosen.connect(self.select)
        session.indexed.connect(self._refresh)

    def select(self, byte: int) -> None:
        self.grid.byte = byte
        self.update()
        tokenizer = self._session.state.tokenizer
        self.sentence.setText(byte_sentence(tokenizer.vocabulary if tokenizer else None, byte))
        self.grid.setAccessibleDescription(self.sentence.text())
        self._session.select(token_of_byte(tokenizer.vocabulary, byte) if tokenizer else None)

    def _refresh(self) -> None:
        if not self.isHidden():
            self.select(self.grid.byte)
