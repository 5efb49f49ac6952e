"""One token, large."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.display.tokens import Look
from explorer.gui.theme import mono_font, theme
from explorer.gui.widgets.swatch import paint_swatch
from explorer.gui.widgets.tiles import paint_text


class LargeToken(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(60)
        self.text, self._look, self._hue = "", Look.PLAIN, 0

    def show_token(self, text: str, look: Look, hue: int = 0) -> None:
        self.text, self._look, self._hue = text, look, hue
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(8, 0, -8, 0)
        fonts = [mono_font(pixels) for pixels in (26, 20, 15)]
        fitting = (f for f in fonts if QFontMetrics(f).horizontalAdvance(self.text) < room.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_swatch(painter, QRectF(self.rect()), self._look, self._hue, 7)
            painter.setFont(next(fitting, fonts[-1]))
            paint_text(painter, room, self.text, theme.colors.text)
