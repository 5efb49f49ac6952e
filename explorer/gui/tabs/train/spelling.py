"""Turns the tokens of a training run into labels and into tiles."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.display.labels import Form, token_label
from explorer.display.text import shortened, visible
from explorer.display.tiles import TiledText, TileToken
from explorer.display.tokens import Look
from explorer.engine.bytemap import hex_form
from explorer.engine.tokenizer import well_formed
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.line import Line
from explorer.gui.widgets.tiled_text.painting import paint_lines
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.training.scene import Token
from explorer.training.settings import UNKNOWN

_LONGEST = 48  # characters
_STRAY_BYTES = re.compile("([\udc80-\udcff]+)")
_UNLIMITED = 1e5  # pixels


def label(token: Token, form: Form = Form.TEXT) -> str:
    """As text, whole characters are written out and the bytes of partial ones are plain hex."""
    if form is Form.TEXT:
        parts = _STRAY_BYTES.split(token.data[: 8 * _LONGEST].decode(errors="surrogateescape"))
        parts[::2] = map(visible, parts[::2])
        parts[1::2] = (hex_form(part.encode(errors="surrogateescape")) for part in parts[1::2])
    else:
        parts = [token_label(token.data, token.spelling, form, _LONGEST)]
    return shortened(" ".join(map(_isolated, filter(None, parts))), _LONGEST)


def _isolated(text: str) -> str:
    """Or "a + b → ab" would be drawn in another order."""
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u200e\u2068{shortened(text, _LONGEST - 3)}\u2069"
    return text


def tiled(tokens: Iterable[Token], lit: Token | None = None, typed: str = "") -> TiledText:
    """For tokens cut from `typed`, it also shows what they drop and what an <unk> stands for."""
    source = well_formed(typed).encode()
    data, tiles, reach = bytearray(), [], 0
    for token in tokens:
        start, end = token.span
        data += source[reach:start]
        reach = max(reach, end)
        unknown = token.spelling == UNKNOWN and token.color is None
        own = (unknown and source[start:end]) or token.data
        look = Look.UNKNOWN if unknown else Look.PLAIN
        tile = TileToken(len(data), len(data) + len(own), own, token.spelling, look=look)
        tiles.append(tile._replace(hue=token.color, lit=token == lit))
        data += own
    return TiledText(bytes(data), tiles)


def unwrapped(text: TiledText, style: TileStyle) -> TileLayout:
    return TileLayout(text, style, _UNLIMITED)


def extent(line: Line) -> QRectF:
    """What a line's tiles cover."""
    boxes = [tile.box for tile in line.tiles]
    return min(boxes, key=QRectF.left).united(max(boxes, key=QRectF.right))


class LoneTile:
    """One token with nothing above or under it, to stand among other things."""

    def __init__(self, token: Token, style: TileStyle, lit: bool = False) -> None:
        line = unwrapped(tiled([token], token if lit else None), style).one_line()
        self._line, self._style, self._box = replace(line, brackets=[]), style, extent(line)
        self.width = self._box.width()

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        painter.save()
        painter.translate(left - self._box.left(), middle - self._box.center().y())
        paint_lines(painter, [self._line], self._style)
        painter.restore()


lone_tile = lru_cache(maxsize=256)(LoneTile)
