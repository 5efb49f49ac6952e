"""Paints lines of tiles on any painter, at rest or while some of them fuse."""

from collections.abc import Iterable, Sequence

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.gui.theme import theme
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch, paint_untrained
from explorer.gui.widgets.tiled_text.line import Line, PlacedBracket, PlacedTile
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

_NEW_CHARACTER = regex.compile(" (?![89AB])")  # in hex: a space before any but a continuation byte
_MOVES_AT, _JOINS_AT = 0.35, 0.75  # of a fusion's time
_SMOOTH = QPainter.RenderHint.Antialiasing


def paint_lines(painter: QPainter, lines: Iterable[Line], style: TileStyle) -> None:
    for line in lines:
        _paint_label(painter, line, style)
        for bracket in line.brackets:
            paint_bracket(painter, bracket, style)
        for tile in line.tiles:
            paint_placed_tile(painter, tile, style)


def paint_fusion(
    painter: QPainter, before: Sequence[Line], after: Sequence[Line], style: TileStyle, time: float
) -> None:
    """Two cuts of one text. From time 0 to 1, the tiles that join light up, meet and become one."""
    old, new = ([tile for line in lines for tile in line.tiles] for lines in (before, after))
    moved = movement(time)
    for line in before if moved < 1 else after:
        _paint_label(painter, line, style)
    _paint_moving_brackets(painter, before, after, style, moved)
    at = 0
    for goal in new:
        parts = _parts(old, at, goal)
        at += len(parts)
        if moved == 1 or not parts:
            painter.setOpacity(moved)
            paint_placed_tile(painter, goal, style, lit=len(parts) > 1)
            painter.setOpacity(1)
            continue
        if len(parts) == 1:
            cell, box, backwards = parts[0]
            moving = PlacedTile(cell, _between(box, goal.box, moved), backwards)
            paint_placed_tile(painter, moving, style)
            continue
        total, done = sum(part.box.width() for part in parts), 0.0
        for part in parts[:: -1 if goal.right_to_left else 1]:
            share = goal.box.width() * part.box.width() / total
            box = QRectF(goal.box.left() + done, goal.box.top(), share, goal.box.height())
            moving = part._replace(box=_between(part.box, box, moved))
            paint_placed_tile(painter, moving, style, lit=True, notes=not moved)
            done += share


def movement(time: float) -> float:
    """How far the tiles of a fusion have moved, from 0 to 1. Nothing else depends on its time."""
    moved = min(1, max(0, (time - _MOVES_AT) / (_JOINS_AT - _MOVES_AT)))
    return moved * moved * (3 - 2 * moved)


def _parts(old: list[PlacedTile], at: int, goal: PlacedTile) -> list[PlacedTile]:
    """The old tiles from `at` on that make up a new one. Bytes part tokens that share a span."""
    token, stop, size = goal.cell.token, at, 0
    while stop < len(old) and old[stop].cell.token.end <= token.end:
        size += len(old[stop].cell.token.bytes)
        stop += 1
        if size >= len(token.bytes) and old[stop - 1].cell.token.end == token.end:
            break
    return old[at:stop]


def _paint_moving_brackets(
    painter: QPainter, before: Sequence[Line], after: Sequence[Line], style: TileStyle, moved: float
) -> None:
    old, new = (
        {(each.offset, each.text): each for line in lines for each in line.brackets}
        for lines in (before, after)
    )
    for key, bracket in (old | new).items():
        painter.setOpacity((key in old) * (1 - moved) + (key in new) * moved)
        box = _between(old.get(key, bracket).box, bracket.box, moved)
        if painter.opacity():  # or a PDF would hold text that nobody sees
            paint_bracket(painter, bracket._replace(box=box), style)
    painter.setOpacity(1)


def _between(a: QRectF, b: QRectF, share: float) -> QRectF:
    by = (b.topLeft() - a.topLeft()) * share
    far = (b.bottomRight() - a.bottomRight()) * share
    return a.adjusted(by.x(), by.y(), far.x(), far.y())


def _paint_label(painter: QPainter, line: Line, style: TileStyle) -> None:
    if line.label:
        text, box = line.label
        painter.setFont(style.font("label"))
        paint_text(painter, box, text, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)


def paint_bracket(painter: QPainter, bracket: PlacedBracket, style: TileStyle) -> None:
    box, tick = bracket.box, 0.18 * style.size
    left, right, foot = box.left() + 1, box.right() - 1, box.bottom() - 0.12 * style.size
    y = round(foot - tick) + 0.5
    painter.setRenderHint(_SMOOTH)
    painter.setPen(QPen(theme.colors.muted, max(1, style.size / 20)))
    corners = (left, foot), (left, y), (right, y), (right, foot)
    painter.drawPolyline([QPointF(*corner) for corner in corners])
    box = box.adjusted(-2, 0, 2, -2.2 * tick)
    if bracket.note:
        box.setBottom(box.bottom() - style.under_height)
        painter.setFont(style.font("under"))
        row = QRectF(box.left(), box.bottom() + 1, box.width(), style.under_height)
        paint_text(painter, row, bracket.note, theme.colors.muted)
    painter.setFont(style.font("above"))
    text = _backwards(bracket.text) if bracket.right_to_left else bracket.text
    paint_text(painter, box, text, theme.colors.text)


def _backwards(text: str) -> str:
    """Between right-to-left marks, so that a leading ␣ stands at the right."""
    return f"\u200f{text}\u200f"


def paint_placed_tile(
    painter: QPainter, tile: PlacedTile, style: TileStyle, lit: bool = False, notes: bool = True
) -> None:
    cell, token, box, colors = tile.cell, tile.cell.token, tile.box, theme.colors
    painter.setRenderHint(_SMOOTH)
    if cell.number is None:
        paint_dropped(painter, box)
    elif lit or token.lit:
        paint_tile(painter, box, fill=colors.token(0))
        paint_outline(painter, box, width=max(2, style.size / 12))
    elif token.outlined:
        paint_outline(painter, box, colors.muted, 1.2)
    else:
        paint_swatch(painter, box, token.look, token.hue, max(5, style.size / 4))
    if token.untrained:
        paint_untrained(painter, box)
    if token.underlined:
        bar = QRectF(box.left() + 2, box.bottom() - 3, box.width() - 4, 3)
        painter.fillRect(bar, colors.trained)
    _paint_tile_text(painter, tile, style)
    if notes and cell.number is not None:
        painter.setFont(style.font("under"))
        row = QRectF(box.left() - 1, box.bottom() + 3, box.width() + 2, style.under_height)
        for note in style.notes(token):
            paint_text(painter, row, note, colors.muted)
            row.translate(0, style.under_height)


def _paint_tile_text(painter: QPainter, tile: PlacedTile, style: TileStyle) -> None:
    cell, box = tile.cell, tile.box
    texts = [cell.text]
    if cell.is_hex:  # characters follow the text's direction, and the bytes of each run rightwards
        characters = _NEW_CHARACTER.split(cell.text)[:: -1 if tile.right_to_left else 1]
        texts = " ".join(characters).split()
        if not style.by_byte or box.width() < style.width(cell.text, "hex"):
            texts = [" ".join(texts)]
    elif tile.right_to_left:
        texts = [_backwards(cell.text)]
    painter.setFont(style.font("hex" if cell.is_code else "text"))
    color = theme.colors.muted if cell.number is None or cell.token.faded else theme.colors.text
    if len(texts) == 1:
        paint_text(painter, box, texts[0], color)
        return
    column = QRectF(box.left(), box.top(), box.width() / len(texts), box.height())
    for text in texts:
        paint_text(painter, column, text, color)
        column.translate(column.width(), 0)
