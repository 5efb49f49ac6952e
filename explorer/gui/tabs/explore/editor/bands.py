"""Paints what lies under one line of the text: bands, and marks for what has no ink."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from explorer.display.text import INVISIBLE
from explorer.display.tokens import Look
from explorer.gui.tabs.explore.editor.geometry import Line
from explorer.gui.tabs.explore.marks import Mark
from explorer.gui.theme import theme
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch
from explorer.gui.widgets.text_edit.spacing import LEADING
from explorer.gui.widgets.text_edit.textmap import STAND_INS

Span = tuple[float, float]
NARROWEST = 3.0  # pixels of a token whose characters have no width
_SPACE = regex.compile(r"\p{Zs}")
_JOINS_EMOJI = regex.compile(r"[\u200d\ufe0f\U000e0020-\U000e007f]")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Component}]")


@dataclass(frozen=True)
class Underlay:
    """All that is painted under a line, in offsets from its start. Equal ones share a picture."""

    shape: tuple[object, ...]
    bands: tuple[tuple[float, float, Look, int], ...]
    dropped: tuple[Span, ...]
    cuts: tuple[Span, ...]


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
    _paint_cuts(painter, line, underlay.cuts, em)
    paint_blanks(painter, line, em)


def paint_pin(painter: QPainter, box: QRectF) -> None:
    x, accent = box.center().x(), theme.colors.accent
    painter.fillRect(QRectF(x - 1, box.top(), 2, box.height()), accent)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(accent)
    painter.drawPolygon([box.topLeft(), box.topRight(), QPointF(x, box.top() + 7)])


def _paint_cuts(painter: QPainter, line: Line, cuts: tuple[Span, ...], em: int) -> None:
    pen = QPen(theme.colors.warning, max(1.5, em / 14))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setDashPattern([2.2, 1.3])
    painter.setPen(pen)
    y = line.rect.height() + 0.4 * LEADING * em
    for span in cuts:
        for left, right in line.extents(*span):
            painter.drawLine(QPointF(left + 1, y), QPointF(max(right - 1, left + 2), y))


def paint_blanks(painter: QPainter, line: Line, em: int) -> None:
    colors, unit = theme.colors, em / 12
    usual, unusual = (
        QPen(colors.muted, max(1, unit * 0.7)),
        QPen(colors.warning, max(1, unit * 0.7)),
    )
    done = offset = 0
    for match in INVISIBLE.finditer(line.text):
        character, at = match[0], match.start()
        offset, done = offset + len(line.text[done:at].encode()), at
        if _JOINS_EMOJI.match(character) and at and _EMOJI.match(line.text[at - 1]):
            continue
        for box in boxes(line, offset, offset + len(character.encode())):
            middle = QPointF(box.center().x(), line.ascent - 0.32 * em)
            painter.setPen(usual if character in " \t\n" else unusual)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if character == " ":
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colors.muted)
                painter.drawEllipse(middle, unit * 0.7, unit * 0.7)
            elif character == "\n":
                _stroke(painter, middle, unit, (2.5, -3), (2.5, 1), (-2.5, 1))
                _stroke(painter, middle, unit, (-0.8, -0.7), (-2.5, 1), (-0.8, 2.7))
            elif character == "\t":
                reach = min(box.width() / unit / 2 - 1, 5)
                _stroke(painter, middle, unit, (-reach, 0), (reach, 0))
                _stroke(painter, middle, unit, (reach - 1.7, -1.7), (reach, 0), (reach - 1.7, 1.7))
            elif _SPACE.match(character):
                painter.drawEllipse(middle, unit * 1.1, unit * 1.1)
            else:  # A notch tells a stand-in from the real symbol, and shows what has no width.
                painter.setBrush(colors.warning)
                _stroke(painter, QPointF(middle.x(), box.top()), unit, (-1, 0.4), (0, 2), (1, 0.4))
                if character not in STAND_INS:
                    _stroke(painter, QPointF(middle.x(), box.top()), unit, (0, 2), (0, 5))


def _stroke(painter: QPainter, origin: QPointF, unit: float, *points: Span) -> None:
    painter.drawPolyline([origin + QPointF(x * unit, y * unit) for x, y in points])
