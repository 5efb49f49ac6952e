"""A stretch of tokenized text as bands or as tiles, but whole."""

from dataclasses import replace
from itertools import islice

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from explorer.display.tiles import TiledText
from explorer.gui.export.picture import Picture, in_turn
from explorer.gui.tabs.explore.compare.lines import EM, HEIGHT, Lines
from explorer.gui.tabs.explore.editor.bands import Underlay, paint_underlay
from explorer.gui.tabs.explore.sequence import Mark, Tokens, gaps
from explorer.gui.theme import theme
from explorer.gui.widgets.han_font import han_forms
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.painting import paint_lines
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.translation import _, ngettext

MOST_LINES = 100
MOST_TILE_LINES = 24
_WIDTH, _LINE = 900, HEIGHT + 9


def coloured_text(tokens: Tokens, start: int, end: int) -> Picture:
    lines = list(islice(Lines(tokens.document.data[start:end], _WIDTH).onwards(0), MOST_LINES))
    shown = start + lines[-1].end

    def paint(painter: QPainter) -> None:
        for shaped in in_turn(lines):
            at, stop = start + shaped.start, start + shaped.end
            marks = [m for m in tokens.marks(at, stop) if _belongs(m, at, stop, tokens)]
            underlay = Underlay(
                tuple((a - at, b - at, look, hue) for a, b, look, hue, _number in marks),
                tuple((a - at, b - at) for a, b in gaps(marks, at, stop)),
                tuple((a - at, b - at) for a, b in tokens.cuts(at, stop)),
            )
            paint_underlay(painter, shaped.measured(), underlay, EM)
            painter.setPen(theme.colors.text)
            shaped.draw(painter)
            painter.translate(0, _LINE)

    note = _(
        "A picture holds {most_lines} lines. Select a part of the text to export that part."
    ).format(most_lines=MOST_LINES)
    picture = Picture(QSizeF(_WIDTH, _LINE * len(lines)), paint)
    return picture.captioned(caption_of(tokens, start, shown), note * (shown < end))


def tile_picture(text: TiledText, style: TileStyle, numbers: range, caption: str) -> Picture:
    style = replace(style, han=han_forms(text.data))
    every = TileLayout(text, style, _WIDTH).lines(numbers.start, numbers.stop)
    lines = list(islice(every, MOST_TILE_LINES))
    note = _(
        "A picture holds {count} lines of tiles. Select a part of the text to export that part."
    )
    size = QSizeF(_WIDTH, lines[-1].bottom)
    picture = Picture(size, lambda painter: paint_lines(painter, in_turn(lines), style))
    cut_short = lines[-1].tokens.stop < numbers.stop
    return picture.captioned(caption, note.format(count=MOST_TILE_LINES) * cut_short)


def _belongs(mark: Mark, start: int, end: int, tokens: Tokens) -> bool:
    if mark.start == mark.end:
        return start <= mark.start < end or mark.start == end == len(tokens.document.data)
    return start < mark.end and mark.start < end


def caption_of(tokens: Tokens, start: int, end: int) -> str:
    count = len(tokens)
    total = ngettext("{count:,} token", "{count:,} tokens", count)
    if end - start < len(tokens.document.data):
        total = ngettext("{part:,} of {count:,} token", "{part:,} of {count:,} tokens", count)
    total = total.format(part=len(tokens.touching(start, end)), count=count)
    return f"{tokens.document.tokenizer.name} · {total}"
