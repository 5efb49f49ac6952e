"""The legend under the lanes. It lists only the marks that the comparison has."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.display.tokens import Look
from explorer.gui.tabs.explore.compare.comparison import Comparison
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.comparison_marks import paint_agreed, paint_renumbered, paint_wedge
from explorer.gui.widgets.legend import LegendEntry
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch
from explorer.translation import _


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._agreed = LegendEntry(paint_agreed, _("same cuts"))
        self._coloured = LegendEntry(_paint_coloured, _("other cuts"))
        self._wedge = LegendEntry(_paint_wedge, _("a cut that not all make"))
        self._renumbered = LegendEntry(_paint_renumbered, _("same token, other id"))
        self._unknown = LegendEntry(_paint_unknown, _("unknown"))
        self._dropped = LegendEntry(paint_dropped, _("dropped"))
        cuts = self._agreed, self._coloured, self._wedge
        row_in(self, *cuts, self._renumbered, self._unknown, self._dropped, None).setSpacing(0)
        self.setMinimumWidth(1)

    def show_comparison(self, comparison: Comparison | None) -> None:
        self.setVisible(comparison is not None and len(comparison.lanes) > 1)
        if comparison:
            found = comparison.differences
            self._coloured.setVisible(bool(found))
            self._wedge.setVisible(bool(found))
            self._renumbered.setVisible(any(each.any() for each in found.renumbered))
            self._unknown.setVisible(any(each.unknown for each in comparison.counts))
            self._dropped.setVisible(any(each.dropped for each in comparison.counts))


def _paint_coloured(painter: QPainter, box: QRectF) -> None:
    paint_swatch(painter, box, Look.PLAIN, 1, 3)


def _paint_unknown(painter: QPainter, box: QRectF) -> None:
    paint_swatch(painter, box, Look.UNKNOWN, 0, 3)


def _paint_wedge(painter: QPainter, box: QRectF) -> None:
    paint_wedge(painter, box.center() + QPointF(4, -3))


def _paint_renumbered(painter: QPainter, box: QRectF) -> None:
    paint_agreed(painter, box)
    paint_renumbered(painter, box)
