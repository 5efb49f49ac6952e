"""The plot of the corpus's length, which is the track that playing moves along."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.gui.tabs.train.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.plot import Plot, Ticks
from explorer.gui.widgets.tiles import paint_text
from explorer.training.arrays import Floats
from explorer.training.run import Run
from explorer.translation import _

_POINTS = 250
_MOST_EARLIER = 4
_MARGIN, _LEGEND = 14, 185  # pixels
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
    kept: bool  # whether it stays when the corpus changes

    @classmethod
    def of(cls, run: Run, kept: bool = False) -> "Trace":
        last = run.steps
        spread = np.append(np.linspace(0, last, _POINTS), np.geomspace(1, last + 1, _POINTS) - 1)
        steps = np.unique(spread.round())
        lengths = np.array([run.lengths[int(step)] for step in steps], float)
        size = max(1, run.corpus_size)
        return cls(run.name_at(last), run.unit, size, steps, lengths / size, kept)


def _is_variant(old: Run, new: Run) -> bool:
    """Another size alone gives the same curve."""
    resized = replace(old.settings, vocab_size=new.settings.vocab_size)
    return old.corpus == new.corpus and resized != new.settings


class Curve(Plot):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Corpus length at each step. The arrow keys move along it."))
        self.setObjectName("timeline")
        self.setFixedHeight(72)
        self._session = session
        self._trace: Trace | None = None
        self._run: Run | None = None
        self._kept = False
        self._last = 1  # the step at the right edge
        self.earlier: list[Trace] = []
        self.dragged.connect(self._seek)
        session.started.connect(self._begin)
        session.grew.connect(self.redraw)
        session.playback.moved.connect(self.viewport().update)

    def forget_earlier(self) -> None:
        self.earlier = []
        self.redraw()

    def _begin(self) -> None:
        """The last run stays if it was kept, or if only the settings have changed."""
        old, new = self._run, self._session.run
        if old and new and old.corpus != new.corpus:
            self.earlier = [trace for trace in self.earlier if trace.kept]
        if old and new and (self._kept or _is_variant(old, new)):
            self.earlier = [*self.earlier, Trace.of(old, self._kept)][-_MOST_EARLIER:]
        self._run, self._kept = new, self._session.kept
        self.redraw()

    def draw(self, scale: float) -> None:
        """A picture has axes, and so has a comparison of runs. The plain track needs none."""
        if not (run := self._run):
            return
        trace = self._trace = Trace.of(run)
        growing = run.unit == "merge" and not run.outcome
        planned = run.settings.vocab_size - run.size_at(0) if growing else 0
        last = self._last = max(1, run.steps, planned)
        top = max(self._points(each)[1].max() for each in (trace, *self.earlier)) or 1.0
        highest = f"{round(top * trace.corpus_size):,}"
        if any(each.corpus_size != trace.corpus_size for each in self.earlier):
            highest = _("{tokens:.2f} per byte").format(tokens=top)
        steps: Ticks = {step: f"{step:,}" for step in (0, last // 2, last)} if self.still else {}
        heights: Ticks = {0: "0", top: highest} if self.still or self.earlier else {}
        self.margins = QMarginsF(5, 7, _MARGIN + (_LEGEND if self.earlier else 0), 6)
        self.set_axes((0, last * 1.002), top * 1.04, steps, heights)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if not (self._run and self._trace):
            return
        colors, step = theme.colors, self._session.step
        painter.setFont(ui_font(12))
        for number, trace in enumerate(self.earlier):
            self._paint_earlier(painter, trace, number)
        steps, heights = self._points(self._trace)
        self.paint_line(painter, steps, heights, QPen(colors.accent_faded, 2))
        past = steps <= step
        self.paint_line(painter, steps[past], heights[past], QPen(colors.accent, 2.5))

        area, x = self.area, self.point(step).x()
        if self._run.steps:
            painter.setPen(QPen(colors.warning, 3 if self.hasFocus() else 2))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        text = self._run.compression(step)
        width = painter.fontMetrics().horizontalAdvance(text) + 2
        place = QRectF(x + 8, area.bottom() - 18, width, 16)
        if self.point(0, heights[-1]).y() > place.top():  # the line runs there
            place.moveTop(area.top())
        if place.right() > area.right():
            place.moveLeft(max(area.left(), x - 8 - width))
        paint_text(painter, place, text, colors.muted)

    def _paint_earlier(self, painter: QPainter, trace: Trace, number: int) -> None:
        pen = QPen(theme.colors.muted, 1.3, _DASHES[number])
        self.paint_line(painter, *self._points(trace), pen)
        left, middle = self.area.right() + _MARGIN, 16 * number + 12
        painter.setPen(pen)
        painter.drawLine(QPointF(left, middle), QPointF(left + 22, middle))
        place = QRectF(left + 27, middle - 8, _LEGEND - 27, 16)
        name = painter.fontMetrics().elidedText(
            trace.name, Qt.TextElideMode.ElideLeft, _LEGEND - 28
        )
        paint_text(painter, place, name, theme.colors.muted, Qt.AlignmentFlag.AlignLeft)

    def _points(self, trace: Trace) -> tuple[Floats, Floats]:
        """A run with no steps, or steps of another kind, is drawn as the level that it reached."""
        if self._run and trace.unit == self._run.unit and len(trace.steps) > 1:
            within = trace.steps <= self._last
            return trace.steps[within], trace.heights[within]
        return np.array([0.0, self._last]), trace.heights[[-1, -1]]

    def _seek(self, step: float) -> None:
        self._session.playback.seek(round(step))
