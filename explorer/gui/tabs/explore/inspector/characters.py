"""The characters of one token, with their names, scripts and Unicode categories."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.display import characters
from explorer.display.text import glyph
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.translation import _

ROW = 38
LEFT = Qt.AlignmentFlag.AlignLeft


class CharacterList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Characters"))
        self._rows: list[tuple[str, str, str]] = []

    def show_characters(self, text: str) -> None:
        self._rows = [
            (glyph(each), characters.name(each), _facts(each)) for each in dict.fromkeys(text)
        ]
        words = "\n".join(f"{name}: {facts}" for _glyph, name, facts in self._rows)
        self.setAccessibleDescription(words)
        self.setToolTip(tooltip(words))
        self.setFixedHeight(ROW * len(self._rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, width = theme.colors, self.width() - 42
        with QPainter(self) as painter:
            for number, (shown, name, facts) in enumerate(self._rows):
                top = number * ROW
                painter.setFont(ui_font(18))
                paint_tile(painter, QRectF(0, top, 34, 34), shown, colors.tile)
                painter.setFont(ui_font(12))
                paint_text(painter, QRectF(42, top, width, 17), name, colors.text, LEFT)
                paint_text(painter, QRectF(42, top + 17, width, 17), facts, colors.muted, LEFT)


def _facts(character: str) -> str:
    category = characters.category(character)
    script = characters.script_name(characters.script(character))
    meaning = _(characters.CATEGORIES[category])
    return f"{characters.code_point(character)} · {script} · {meaning} ({category})"
