"""The sizes and fonts of tiles."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Literal

from PySide6.QtGui import QFont, QFontMetricsF

from explorer.display.labels import Form, tile_label, token_label
from explorer.display.tiles import TileToken
from explorer.gui.theme import mono_font, ui_font
from explorer.gui.widgets.han_font import han_font

Role = Literal["text", "hex", "above", "under", "label"]
ID = "id"
_LONGEST = {Form.G_FORM: 24, Form.HEX: 48}  # characters under a tile


@dataclass(frozen=True)
class TileStyle:
    size: int = 20  # of a tile's text, in pixels; all else is in proportion
    under: tuple[str, ...] = ()  # ID, and the values of Form
    centred: bool = False
    steady: bool = False  # every line keeps room for characters above, so that none jumps
    label_width: float = 0  # the least room for the text's label, to line several rows up
    by_byte: bool = False  # every tile in hex, under single characters and their code points
    han: str = ""  # see han_forms; a TileView fills it in

    @property
    def tile_height(self) -> int:
        return round(1.85 * self.size)

    @property
    def least_width(self) -> float:
        return 1.45 * self.size

    @property
    def above_height(self) -> int:
        return round(2.05 * self.size) + self.by_byte * self.under_height

    @property
    def line_height(self) -> int:
        """Of a line that has characters above."""
        under = len(self.under) * self.under_height
        return self.above_height + self.tile_height + under + round(0.45 * self.size)

    @cached_property
    def under_height(self) -> int:
        return round(1.3 * self.font("under").pixelSize())

    def font(self, role: Role) -> QFont:
        return _font(role, self.size, self.han)

    def width(self, text: str, role: Role) -> float:
        return _width(text, role, self.size, self.han)

    def notes(self, token: TileToken) -> tuple[str, ...]:
        """The lines under a token's tile."""
        return _notes(self.under, token.bytes, token.spelling, token.id)


@lru_cache(maxsize=4096)
def _notes(under: tuple[str, ...], data: bytes, spelling: str, id: int | None) -> tuple[str, ...]:
    def note(key: str) -> str:
        if key == ID:
            return "" if id is None else str(id)
        if key == Form.HEX and len(under) > 1 and tile_label(data)[1]:
            return ""  # the tile itself says so, and there is enough to read
        return token_label(data, spelling, Form(key), _LONGEST[Form(key)])

    return tuple(map(note, under))


@cache
def _font(role: Role, size: int, han: str) -> QFont:
    fonts = {
        "text": ui_font(size),
        "hex": mono_font(max(10, round(0.72 * size))),
        "above": ui_font(round(1.2 * size)),
        "under": mono_font(max(10, round(0.55 * size))),
        "label": ui_font(max(11, round(0.68 * size))),
    }
    return han_font(fonts[role], han)


@lru_cache(maxsize=8192)
def _width(text: str, role: Role, size: int, han: str) -> float:
    return QFontMetricsF(_font(role, size, han)).horizontalAdvance(text)
