"""A bar for each language: its floor, its premium and its ceiling."""

from collections.abc import Iterator
from itertools import count

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from explorer.analysis.languages.metrics import BYTES_PER_TOKEN, CEILING, FLOOR, PREMIUM, Metric
from explorer.analysis.languages.row import Row
from explorer.gui.tabs.languages.chart import LEFT, Chart, summary
from explorer.gui.theme import DARK, theme, ui_font
from explorer.gui.widgets.tiles import paint_text

_LABEL_ROOM = 56


def _color(metric: Metric) -> QColor:
    dark = theme.colors is DARK
    if metric is CEILING:
        return QColor("#333949" if dark else "#dfe3ec")
    if metric is FLOOR:
        return QColor("#bcd1ff" if dark else "#21407f")
    return QColor("#4f7bdc" if dark else "#6f97ea")


class Bars(Chart):
    """Where no text is parallel, the bars show bytes per token."""

    heading, footing = 28, 20

    def __init__(self) -> None:
        super().__init__("Tokens by language")
        self.parallel = True
        self._longest = 1.0

    def show_rows(self, rows: list[Row], language: str | None) -> None:
        self.parallel = any(row.premium is not None for row in rows)
        values = (metric.of(row) or 0 for metric in self._parts() for row in rows)
        self._longest = max(values, default=0) or 1.0
        super().show_rows(rows, language)

    def paint_frame(self, painter: QPainter, plot: QRectF) -> None:
        painter.setFont(ui_font(12))
        for metric, text, rect in self._legend():
            _fill(painter, QRectF(rect.left(), rect.center().y() - 6, 12, 12), _color(metric))
            paint_text(painter, rect.adjusted(17, 0, 0, 0), text, theme.colors.muted, LEFT)
        steps = (size * 10**power for power in count() for size in (0.5, 1, 2))
        step = next(step for step in steps if self._longest / step <= 7)
        for tick in range(int(self._longest / step) + 1):
            place = QRectF(plot.left() + self._width(tick * step) - 30, plot.bottom() + 2, 60, 18)
            paint_text(painter, place, f"{tick * step:g}{'×' * self.parallel}", theme.colors.muted)

    def paint_row(self, painter: QPainter, rect: QRectF, row: Row) -> None:
        margin = max(2.5, rect.height() * 0.18)
        bar = rect.adjusted(0, margin, 0, -margin)
        for metric in self._parts():
            if value := metric.of(row):
                bar.setWidth(self._width(value))
                _fill(painter, bar, _color(metric))
        main = PREMIUM if self.parallel else BYTES_PER_TOKEN
        label = rect.adjusted(self._width(main.of(row) or 0) + 6, 0, 0, 0)
        painter.setFont(ui_font(12, bold=True))
        paint_text(painter, label, main.text(row), theme.colors.text, LEFT)
        if flags := [flag for flag in row.flags if self.parallel or flag != "not parallel"]:
            label.adjust(painter.fontMetrics().horizontalAdvance(main.text(row)) + 6, 0, 0, 0)
            painter.setFont(ui_font(12))
            paint_text(painter, label, "⚠ " + ", ".join(flags), theme.colors.warning, LEFT)

    def help_at(self, point: QPoint, row: Row | None) -> str:
        for metric, _, rect in self._legend():
            if rect.contains(point):
                return f"{metric.title}\n{metric.definition}"
        return summary(row) if row else ""

    def _parts(self) -> tuple[Metric, ...]:
        return (CEILING, PREMIUM, FLOOR) if self.parallel else (BYTES_PER_TOKEN,)

    def _width(self, value: float) -> float:
        return value / self._longest * (self.plot().width() - _LABEL_ROOM)

    def _legend(self) -> Iterator[tuple[Metric, str, QRectF]]:
        entries = [(PREMIUM, "tokens"), (CEILING, "up to one token a byte")]
        if not self.parallel:
            entries = [(BYTES_PER_TOKEN, "bytes a token: longer is cheaper")]
        elif any(row.floor for row in self.rows):
            entries[:1] = [
                (FLOOR, "floor: the split pattern allows no fewer"),
                (PREMIUM, "what more merges could save"),
            ]
        widths = [QFontMetrics(ui_font(12)).horizontalAdvance(text) + 36 for _, text in entries]
        left = max(8, min(self.plot().left(), self.viewport().width() - sum(widths)))
        for (metric, text), width in zip(entries, widths, strict=True):
            yield metric, text, QRectF(left, 2, width, 20)
            left += width


def _fill(painter: QPainter, rect: QRectF, color: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(rect, 3, 3)
