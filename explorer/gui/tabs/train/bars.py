"""The bar chart of the step's most frequent pairs, or likeliest pieces."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QResizeEvent

from explorer.gui.tabs.train.session import Session, View
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.tiles import paint_text
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.scene import formula

_NAME_SHARE, _LINE = 0.46, 26


class _Chart(pg.PlotWidget):  # type: ignore[misc]
    """The labels are painted as plain text: pyqtgraph's own would read <s> as HTML."""

    def __init__(self) -> None:
        super().__init__(background=None, enableMenu=False)
        self.setStyleSheet("background: transparent")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(TOP_PAIRS * 20)
        self.setMaximumHeight(TOP_PAIRS * _LINE * 2)
        plot = self.getPlotItem()
        plot.hideAxis("left")
        plot.hideAxis("bottom")
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.layout.setContentsMargins(0, 0, 0, 0)
        plot.invertY()
        plot.setRange(xRange=(0, 1), yRange=(0, TOP_PAIRS), padding=0)
        self.bars = pg.BarGraphItem(x0=[], y=[], width=[], height=0.66, pen=pg.mkPen(None))
        plot.addItem(self.bars)
        self.lines: list[tuple[str, float, str]] = []
        self.winner = False

    def redraw(self) -> None:
        metrics = QFontMetricsF(ui_font(12))
        figures = max((metrics.horizontalAdvance(label) for *_, label in self.lines), default=0)
        room = 1 - _NAME_SHARE - (figures + 8) / max(1, self.width())
        highest = max((value for _, value, _ in self.lines), default=1)
        self._widths = [room * value / highest for _, value, _ in self.lines]
        colors, rows = theme.colors, range(len(self.lines))
        self.bars.setVisible(bool(self.lines))
        if self.lines:
            self.bars.setOpts(
                x0=[_NAME_SHARE for _ in rows],
                y=[row + 0.5 for row in rows],
                width=self._widths,
                brushes=[
                    colors.accent if self.winner and not row else colors.accent_faded
                    for row in rows
                ],
            )
        self.viewport().update()

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        left, width, height = Qt.AlignmentFlag.AlignLeft, self.width(), self.height() / TOP_PAIRS
        for row, (name, _value, label) in enumerate(self.lines):
            painter.setFont(mono_font(13, bold=self.winner and not row))
            place = QRectF(0, row * height, width * _NAME_SHARE - 6, height)
            paint_text(painter, place, name, theme.colors.text, left)
            painter.setFont(ui_font(12))
            place.moveLeft(width * (_NAME_SHARE + self._widths[row]) + 6)
            paint_text(painter, place, label, theme.colors.muted, left)


class Bars(Card):
    def __init__(self, session: Session) -> None:
        super().__init__("Most frequent pairs")
        self.chart = _Chart()
        self.body.addWidget(self.chart, 1)
        session.viewed.connect(self._show)
        theme.changed.connect(self._redraw)

    def _show(self, view: View) -> None:
        scene = view.scene
        self.title.setText(scene.bars_title.upper())
        self.chart.lines = [(formula(e.tokens, view.show), e.value, e.label) for e in scene.bars]
        self.chart.winner = scene.step > 0 and not scene.breaking
        self.chart.setAccessibleName(scene.bars_title)
        self.chart.setAccessibleDescription("; ".join(f"{a}: {n}" for a, _, n in self.chart.lines))
        self._redraw()

    def _redraw(self) -> None:
        self.chart.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()
