"""A stretch of tokenized text as the editor and the ribbon draw it, but whole."""

from dataclasses import replace
from itertools import islice, pairwise

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from explorer.display.text import counted
from explorer.engine.document import char_start
from explorer.gui.export.picture import Picture
from explorer.gui.tabs.explore import ribbon
from explorer.gui.tabs.explore.compare.lines import EM, HEIGHT, Lines
from explorer.gui.tabs.explore.editor.bands import Underlay, paint_underlay
from explorer.gui.tabs.explore.marks import Mark, Tokens, gaps
from explorer.gui.theme import theme

MOST_LINES = 100
MOST_BYTES = 400  # in a ribbon
_WIDTH, _LINE = 900, HEIGHT + 9
_ROW_BYTES, _ROW = 22, ribbon.HEIGHT + 18


def coloured_text(tokens: Tokens, start: int, end: int) -> Picture:
    lines = list(islice(Lines(tokens.document.data[start:end], _WIDTH).onwards(0), MOST_LINES))
    shown = start + lines[-1].end

    def paint(painter: QPainter) -> None:
        for shaped in lines:
            at, stop = start + shaped.start, start + shaped.end
            marks = [m for m in tokens.marks(at, stop) if _belongs(m, at, stop, tokens)]
            underlay = Underlay(
                (),
                tuple((a - at, b - at, look, hue) for a, b, look, hue, _ in marks),
                tuple((a - at, b - at) for a, b in gaps(marks, at, stop)),
                tuple((a - at, b - at) for a, b in tokens.cuts(at, stop)),
            )
            paint_underlay(painter, shaped.measured(), underlay, EM)
            painter.setPen(theme.colors.text)
            shaped.draw(painter)
            painter.translate(0, _LINE)

    note = f"A picture holds {MOST_LINES} lines. Select a part of the text to export that part."
    picture = Picture(QSizeF(_WIDTH, _LINE * len(lines)), paint)
    return picture.captioned(_caption(tokens, start, shown), note * (shown < end))


def byte_ribbon(tokens: Tokens, start: int, end: int, in_view: int) -> Picture:
    """In rows. If the stretch is too long, it begins at `in_view`."""
    data, note = tokens.document.data, ""
    if end - start > MOST_BYTES:
        start = char_start(data, max(start, min(in_view, end - MOST_BYTES)))
        end = end if end <= start + MOST_BYTES + 3 else char_start(data, start + MOST_BYTES)
        note = f"A ribbon holds {MOST_BYTES} bytes. Select a part of the text to export that part."
    breaks = [start]
    while breaks[-1] < end:
        breaks.append(_row_end(tokens, breaks[-1], end))
    strips = []
    for first, last in pairwise(breaks):
        strip = ribbon.Strip.of(tokens, first, last)
        own = [tile for tile in strip.tiles if _belongs(tile[0], first, last, tokens)]
        strips.append(replace(strip, tiles=own))
    width = max(
        max([*strip.rights.values(), *(box.right() for _, box in strip.tiles)]) for strip in strips
    )

    def paint(painter: QPainter) -> None:
        for strip in strips:
            strip.paint(painter, tokens, width)
            painter.translate(0, _ROW)

    picture = Picture(QSizeF(width, _ROW * len(strips)), paint)
    return picture.captioned(_caption(tokens, start, end), note)


def _row_end(tokens: Tokens, first: int, end: int) -> int:
    """Between characters, and if possible between tokens too."""
    data, last = tokens.document.data, first + _ROW_BYTES
    if end <= last:
        return end
    starts = (int(mark.start) for mark in tokens.marks(first, last))
    clean = [at for at in starts if first < at <= last and char_start(data, at) == at]
    return max(clean, default=char_start(data, last))


def _belongs(mark: Mark, start: int, end: int, tokens: Tokens) -> bool:
    if mark.start == mark.end:
        return start <= mark.start < end or mark.start == end == len(tokens.document.data)
    return start < mark.end and mark.start < end


def _caption(tokens: Tokens, start: int, end: int) -> str:
    total = counted(len(tokens), "token")
    if end - start < len(tokens.document.data):
        total = f"{len(tokens.touching(start, end)):,} of {total}"
    return f"{tokens.document.tokenizer.name} · {total}"
