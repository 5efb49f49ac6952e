"""Paints what lies under one line of the text: bands, and marks for what has no ink."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import regex
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from explorer.display.text import INVISIBLE
from explorer.display.tokens import Look
from explorer.gui.tabs.explore.editor.geometry import Line
from explorer.gui.tabs.explore.sequence import Mark
from explorer.gui.theme import theme
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch, paint_untrained
from explorer.gui.widgets.text_edit.spacing import LEADING
from explorer.gui.widgets.text_marks import paint_blank, paint_cut, paint_pin

Span = tuple[float, float]
NARROWEST = 3.0  # pixels of a token whose characters have no width
_JOINS_EMOJI = regex.compile(r"[\u200d\ufe0f\U000e0020-\U000e007f]")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Component}]")


@dataclass(frozen=True)
class Underlay:
    """All that is painted under a line, in offsets from its start."""

    bands: tuple[tuple[float, float, Look, int], ...]
    dropped: tuple[Span, ...]
    cuts: tuple[Span, ...]
    untrained: tuple[Span, ...] = ()


def boxes(line: Line, start: float, end: float) -> Iterator[QRectF]:
    """The band of some of the line's bytes, with y counted from the line's top."""
    height = line.rect.height()
    if start == end:
        yield QRectF(line.x(start) - 4, 0, 8, height)
    for left, right in line.extents(start, end):
        if right - left < 0.5:
            left, right = left - NARROWEST / 2, right + NARROWEST / 2
        gap = min(0.75, (right - left) / 6)
        yield QRectF(left + gap, 0, right - left - 2 * gap, height)


def boxes_on_screen(line: Line, mark: Mark) -> Iterator[QRectF]:
    for box in boxes(line, mark.start - line.start, mark.end - line.start):
        yield box.translated(0, line.rect.top())


def render(line: Line, underlay: Underlay, width: int, ratio: float, em: int) -> QPixmap:
    height = line.rect.height() + int(LEADING * em)
    picture = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(theme.colors.card)
    with QPainter(picture) as painter:
        paint_underlay(painter, line, underlay, em)
    return picture


def paint_underlay(painter: QPainter, line: Line, underlay: Underlay, em: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for start, end in underlay.dropped:
        # Many models drop every space. Having no band says that well enough.
        if line.text.encode()[max(0, int(start)) : int(end)].strip(b" "):
            for box in boxes(line, start, end):
                paint_dropped(painter, box)
    for start, end, look, hue in sorted(underlay.bands, key=lambda band: band[0] == band[1]):
        for box in boxes(line, start, end):
            if look is Look.INSERTED:
                paint_pin(painter, box)
            elif look is Look.PLAIN and box.width() < 6:  # too thin for corners, which are slow
                painter.fillRect(box, theme.colors.token(hue))
            else:
                paint_swatch(painter, box, look, hue, min(em / 6, box.width() / 3))
    for span in underlay.untrained:
        for box in boxes(line, *span):
            paint_untrained(painter, box)
    for span in underlay.cuts:
        for left, right in line.extents(*span):
            paint_cut(painter, left, right, line.rect.height() + 0.4 * LEADING * em, em)
    paint_blanks(painter, line, em)


def paint_blanks(painter: QPainter, line: Line, em: int) -> None:
    done = offset = 0
    for match in INVISIBLE.finditer(line.text):
        character, at = match[0], match.start()
        offset, done = offset + len(line.text[done:at].encode()), at
        if _JOINS_EMOJI.match(character) and at and _EMOJI.match(line.text[at - 1]):
            continue
        for box in boxes(line, offset, offset + len(character.encode())):
            paint_blank(painter, character, box, line.ascent, em)
