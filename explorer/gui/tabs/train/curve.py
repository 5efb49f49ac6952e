"""The plot of the corpus's length, which is also the timeline to scrub."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from explorer.gui.tabs.train.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.plot import Plot, Ticks
from explorer.gui.widgets.tiles import paint_text
from explorer.training.arrays import Floats
from explorer.training.run import Run
from explorer.translation import _

_POINTS = 250
_MOST_EARLIER = 4
_MARGIN, _LEGEND, _THIN = 14, 165, 1.3  # pixels
_DASHES = (
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
    Qt.PenStyle.DashDotDotLine,
)


@dataclass(frozen=True)
class Trace:
    """What is kept of a run for comparison. Heights are tokens per byte, so corpora compare."""

    name: str
    unit: str
    corpus_size: int
    steps: Floats
    heights: Floats

    @classmethod
    def of(cls, run: Run) -> "Trace":
        last = run.steps
        spread = np.append(np.linspace(0, last, _POINTS), np.geomspace(1, last + 1, _POINTS) - 1)
        steps = np.unique(spread.round())
        lengths = np.array([run.lengths[int(step)] for step in steps], float)
        size = max(1, run.corpus_size)
        return cls(run.name_at(last), run.unit, size, steps, lengths / size)


class Curve(Plot):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Corpus length at each step. The arrow keys move along it."))
        self.setObjectName("timeline")
        self.setMinimumHeight(64)
        self._session = session
        self._trace: Trace | None = None
        self._run: Run | None = None
        self._kept = False
        self.earlier: list[Trace] = []
        self._earlier_lines = [pg.PlotCurveItem(antialias=True) for _n in range(_MOST_EARLIER)]
        self._future, self._past = (
            pg.PlotCurveItem(antialias=True),
            pg.PlotCurveItem(antialias=True),
        )
        for line in (*self._earlier_lines, self._future, self._past):
            self.box.addItem(line)
        self.box.hide()
        self.dragged.connect(self._seek)
        session.started.connect(self._begin)
        for signal in (session.grew, theme.changed):
            signal.connect(self.redraw)
        session.moved.connect(self._move)

    def forget_earlier(self) -> None:
        self.earlier = []
        self.redraw()

    def _begin(self) -> None:
        """A sample's or a tour's run stays only beside the user's own run on the same corpus."""
        old, new, kept = self._run, self._session.run, self._session.kept
        if old and new and (self._kept or (kept and old.corpus == new.corpus)):
            self.earlier = [*self.earlier, Trace.of(old)][-_MOST_EARLIER:]
        self._run, self._kept = new, kept
        self.redraw()

    def draw(self, scale: float) -> None:
        if not (run := self._run):
            return
        trace = self._trace = Trace.of(run)
        planned = run.settings.vocab_size - run.size_at(0) if self._session.training else 0
        last = max(1, run.steps, planned if run.unit == "merge" else 0)
        others = [self._comparable(each, last) for each in self.earlier]
        top = max([trace.heights.max(), *(heights.max() for _steps, heights in others)]) or 1.0
        for number, line in enumerate(self._earlier_lines):
            line.setVisible(number < len(self.earlier))
            if number < len(self.earlier):
                line.setData(*others[number])
                line.setPen(theme.colors.muted, width=_THIN * scale, style=_DASHES[number])
        if run.steps:
            self._future.setData(trace.steps, trace.heights)
        else:
            self._future.setData([0, last], [trace.heights[0]] * 2)
        self._future.setPen(theme.colors.accent_faded, width=2 * scale)
        self._past.setPen(theme.colors.accent, width=2.5 * scale)

        self.margins = QMarginsF(0, 7, _MARGIN + _LEGEND * bool(self.earlier) + 6, 0)
        alike = all(each.corpus_size == trace.corpus_size for each in self.earlier)
        highest = (
            f"{round(top * trace.corpus_size):,}"
            if alike
            else _("{tokens:.2f} per byte").format(tokens=top)
        )
        marks: Ticks = {step: f"{step:,}" for step in (0, last // 2, last) if run.steps}
        self.set_axes((0, last * 1.002), top * 1.04, marks, {0: "0", top: highest})
        self.box.show()
        self._move()

    def _comparable(self, other: Trace, last: int) -> tuple[Floats, Floats]:
        """A run whose steps are of another kind is drawn as the level that it reached."""
        if self._run and other.unit == self._run.unit and len(other.steps) > 1:
            return other.steps, other.heights
        return np.array([0.0, last]), other.heights[[-1, -1]]

    def _seek(self, step: float) -> None:
        self._session.seek(round(step))

    def _move(self) -> None:
        if self._trace and self._run:
            trace, step = self._trace, self._session.step
            past = trace.steps < step
            height = self._run.lengths[step] / trace.corpus_size
            self._past.setData(
                np.append(trace.steps[past], step), np.append(trace.heights[past], height)
            )
            self.viewport().update()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if not (self._run and self._trace):
            return
        area, colors, step = self.area, theme.colors, self._session.step
        painter.setFont(ui_font(11))
        metrics = QFontMetricsF(painter.font())
        left = Qt.AlignmentFlag.AlignLeft
        for number, trace in enumerate(self.earlier):
            place = QRectF(area.right() + _MARGIN, area.top() + 16 * number, _LEGEND, 16)
            painter.setPen(QPen(colors.muted, _THIN, _DASHES[number]))
            middle = place.center().y()
            painter.drawLine(QPointF(place.left(), middle), QPointF(place.left() + 22, middle))
            name = metrics.elidedText(trace.name, Qt.TextElideMode.ElideLeft, _LEGEND - 28)
            paint_text(painter, place.adjusted(27, 0, 0, 0), name, colors.muted, left)
        if not self._run.steps:
            return
        length = self._run.lengths[step]
        point = self.point(step, length / self._trace.corpus_size)
        painter.setPen(QPen(colors.warning, 3 if self.hasFocus() else 2))
        painter.drawLine(QPointF(point.x(), area.top()), QPointF(point.x(), area.bottom()))
        painter.setBrush(colors.warning)
        painter.drawEllipse(point, 3, 3)
        text = ("{length:,}" if self.still else _("{length:,} · drag to scrub")).format(
            length=length
        )
        place = QRectF(point.x() + 8, area.bottom() - 16, metrics.horizontalAdvance(text) + 2, 14)
        if point.y() > place.top() - 8:  # the line runs there
            place.moveTop(area.top())
        if place.right() > area.right():
            place.moveRight(point.x() - 8)
        paint_text(painter, place, text, colors.warning, left)
