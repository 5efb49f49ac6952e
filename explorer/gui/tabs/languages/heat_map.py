"""Languages by vocabularies: the deeper the colour, the higher the premium."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from explorer.analysis.languages.diagnosis import bytes_a_token
from explorer.analysis.languages.metrics import ABOUT_GINI, PREMIUM, Fairness
from explorer.analysis.languages.row import Row
from explorer.gui.tabs.languages.bars import summary
from explorer.gui.theme import DARK, LIGHT, theme, ui_font
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile
from explorer.translation import _

_LIGHT_ENDS, _DARK_ENDS = ((237, 242, 253), (23, 58, 140)), ((38, 44, 61), (44, 98, 232))
_WIDEST = 220
_DEEPEST = 16  # the premium with the full colour; fixed, so that pictures can be compared


@dataclass(frozen=True)
class MapColumn:
    name: str
    rows: dict[str, Row]
    fairness: Fairness | None


class HeatMap(BarChart):
    """The chart's rows, with a cell for each vocabulary in place of a bar."""

    picked = Signal(object, int)  # the language's code, and the column
    heading, row_heights = 42, (18, 48)

    def __init__(self) -> None:
        super().__init__(_("Languages by vocabularies"))
        self.columns: Sequence[MapColumn] = ()
        self.column = 0

    def show_rows(self, rows: list[Row], language: str | None) -> None:
        self.show_bars([Bar(row.language, row.label) for row in rows], language)

    def paint_frame(self, painter: QPainter, rows: QRectF) -> None:
        colors = theme.colors
        for number, column in enumerate(self.columns):
            rect = self._cell(number, 2, 18)
            painter.setFont(ui_font(13, bold=True))
            color = colors.accent if number == self.column else colors.text
            paint_text(painter, rect, column.name, color)
            painter.setFont(ui_font(12))
            if fair := column.fairness:
                rank = f"#{fair.rank} · " if fair.rank and len(self.columns) > 1 else ""
                color = colors.muted if fair.rank else colors.warning
                paint_text(painter, rect.translated(0, 18), f"{rank}{fair}", color)

    def paint_labels(self, painter: QPainter, slot: QRectF, bar: Bar) -> None:
        super().paint_labels(painter, slot, bar)
        painter.setFont(ui_font(12, bold=True))
        for number, column in enumerate(self.columns):
            if not (own := column.rows.get(str(bar.key))):
                continue
            cell = self._cell(number, slot.top() + 0.5, slot.height() - 1)
            if own.premium is None:
                paint_tile(painter, cell, bytes_a_token(own))
            else:
                fill = _heat(own.premium)
                paint_tile(painter, cell, fill=fill)
                ink = LIGHT.text if fill.lightnessF() > 0.6 else LIGHT.card
                text = PREMIUM.text(own)
                paint_text(painter, cell, f"{text} ⚠" if own.flags else text, ink)
            if bar.key == self.chosen and number == self.column:
                paint_outline(painter, cell, theme.colors.text)

    def tooltip_at(self, point: QPointF, bar: Bar | None) -> str:
        if (number := self.column_at(point)) < 0:
            return ""
        column = self.columns[number]
        if bar is None:
            return f"{column.name}\n{_(ABOUT_GINI)}" if point.y() < self.heading else ""
        own = column.rows.get(str(bar.key))
        return f"{column.name}\n{summary(own)}" if own else ""

    def column_at(self, point: QPointF) -> int:
        places = range(len(self.columns))
        return next((n for n in places if self._cell(n, point.y() - 1, 2).contains(point)), -1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if bar := self.bar_at(event.position()):
            self.picked.emit(bar.key, self.column_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = (event.key() == Qt.Key.Key_Right) - (event.key() == Qt.Key.Key_Left)
        if step and self.chosen and self.columns:
            self.picked.emit(self.chosen, (self.column + step) % len(self.columns))
        else:
            super().keyPressEvent(event)

    def _cell(self, column: int, top: float, height: float) -> QRectF:
        slot = self.slot(0)
        left = self.extent(slot, 0).left()
        width = min((slot.width() - left - 8) / len(self.columns), _WIDEST)
        return QRectF(left + column * width, top, width - 2, height)


def _heat(premium: float) -> QColor:
    depth = min(math.log(max(premium, 1), _DEEPEST), 1)
    ends = _DARK_ENDS if theme.colors is DARK else _LIGHT_ENDS
    red, green, blue = (round(a + (b - a) * depth) for a, b in zip(*ends, strict=True))
    return QColor(red, green, blue)
