"""Tokens on held-out text against tokens added, with a line at the size that is chosen."""

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from explorer.adaptation.curve import SizeCurve
from explorer.gui.theme import theme, ui_font
from explorer.translation import _, number


class SizeChart(pg.PlotWidget):  # type: ignore[misc]
    dragged = Signal(int)  # to so many added tokens

    def __init__(self) -> None:
        super().__init__(background=None, enableMenu=False)
        self.setAccessibleName(_("Tokens on held-out text"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setMinimumHeight(130)
        colors, plot = theme.colors, self.getPlotItem()
        self._curve = pg.PlotCurveItem(pen=pg.mkPen(colors.accent, width=2.5), antialias=True)
        self._before = pg.InfiniteLine(
            angle=0,
            pen=pg.mkPen(colors.muted, style=Qt.PenStyle.DashLine),
            label=_("Before adapting"),
            labelOpts={"color": colors.muted, "position": 0.5, "anchors": [(0.5, 0)] * 2},
        )
        self._chosen = pg.InfiniteLine(pen=pg.mkPen(colors.warning, width=2))
        for item in (self._before, self._curve, self._chosen):
            plot.addItem(item)
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.layout.setContentsMargins(0, 8, 24, 0)
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.setStyle(tickLength=0, tickFont=ui_font(11), hideOverlappingLabels=False)
            axis.setPen(colors.border)
            axis.setTextPen(colors.muted)
        plot.setLabel("bottom", _("Tokens added"), color=colors.muted.name())
        plot.getAxis("bottom").enableAutoSIPrefix(False)

    def show_curve(self, curve: SizeCurve, before: int, most_added: int) -> None:
        """`before` is the tokens with the old vocabulary, or 0 if there is none.

        The curve is a trial's, which may run out of pairs short of `most_added`.
        """
        last, top = max(1, most_added), max(1, before, int(curve.tokens[0]))
        self._curve.setData(curve.added, curve.tokens)
        self._before.setValue(before)
        self._before.setVisible(before > 0)
        plot = self.getPlotItem()
        for side, most in (("left", top), ("bottom", last)):
            power = 10 ** (len(str(most)) - 1)
            ticks = range(0, most + 1, power if most >= 3 * power else max(1, power // 2))
            plot.getAxis(side).setTicks([[(tick, number(tick)) for tick in ticks]])
        plot.setRange(xRange=(0, last * 1.004), yRange=(0, top * 1.04), padding=0)

    def mark(self, added: int) -> None:
        self._chosen.setValue(added)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            point = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self.dragged.emit(round(point.x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()
