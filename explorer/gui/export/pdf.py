"""Pictures as the pages of a PDF, in which text can be searched and copied."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter, QRawFont

from explorer.display.han import HAN_FORMS
from explorer.gui.export.picture import Picture
from explorer.gui.widgets.han_font import han_family

_DOTS_AN_INCH = 96
_SYMBOLS_AND_RADICALS, _KANA_AND_HAN = range(0x2000, 0x2FE0), range(0x3000, 0xA000)
_LIGATURES_AND_JOINED_FORMS = range(0xFB00, 0xFF00)
_GLYPH_TABLE = re.compile(rb"(?s)beginbfrange.*?endbfrange")


def pdf(pages: Iterable[Picture], size: QSizeF, title: str) -> bytes:
    """Each picture is painted before the next is asked for. `size` is theirs, in pixels."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Tokenizer Explorer")
    writer.setResolution(_DOTS_AN_INCH)
    writer.setPageSize(QPageSize(size / _DOTS_AN_INCH, QPageSize.Unit.Inch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages):
            if number:
                writer.newPage()
            painter.save()
            page.paint(painter)
            painter.restore()
    return _GLYPH_TABLE.sub(_as_typed, bytes(buffer.data().data()))


def _as_typed(table: re.Match[bytes]) -> bytes:
    """Mends a font's table of what its glyphs stand for.

    Qt names the lowest code point that has the glyph: the radical ⽇ for 日, and ﬁ for "fi".
    A search would find neither. The table keeps its length, since the file lists its offsets.
    """

    def typed(code: re.Match[bytes]) -> bytes:
        text = _typed_forms().get(int(code[1], 16))
        return b"<%s>" % text.encode("utf-16-be").hex().encode() if text else code[0]

    mended = re.sub(rb"<(\w{4})>", typed, table[0]).replace(b"> <", b"><")
    return mended.ljust(len(table[0])) if len(mended) <= len(table[0]) else table[0]


@cache
def _typed_forms() -> dict[int, str]:
    forms = {code: unicodedata.normalize("NFKC", chr(code)) for code in _LIGATURES_AND_JOINED_FORMS}
    for family in filter(None, map(han_family, HAN_FORMS)):
        font = QRawFont.fromFont(QFont(family))
        named, typed = _by_glyph(font, _SYMBOLS_AND_RADICALS), _by_glyph(font, _KANA_AND_HAN)
        forms |= {named[glyph]: chr(typed[glyph]) for glyph in named.keys() & typed.keys()}
    return forms


def _by_glyph(font: QRawFont, codes: range) -> dict[int, int]:
    """The lowest of these code points for each glyph that the font has."""
    glyphs = font.glyphIndexesForString("".join(map(chr, codes)))
    return {glyph: code for glyph, code in zip(glyphs[::-1], codes[::-1], strict=True) if glyph}
