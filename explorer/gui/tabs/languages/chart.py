"""What the bars and the heat map share: a row for each language, under a heading that stays."""

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from explorer.analysis.languages.metrics import CEILING, FLOOR, PREMIUM
from explorer.analysis.languages.row import Row
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.tiles import paint_outline, paint_text

LEFT = Qt.AlignmentFlag.AlignLeft
_LOWEST, _HIGHEST = 18, 48  # of a row
_Key = Qt.Key


class Chart(QAbstractScrollArea):
    picked = Signal(object, int)  # the language's code, and the column or -1
    heading = 0
    footing = 0

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self.rows: list[Row] = []
        self.language: str | None = None
        self.empty = ""
        self._names_width = 0

    def paint_frame(self, painter: QPainter, plot: QRectF) -> None:
        """The heading above `plot` and the footing below it."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRectF, row: Row) -> None:
        raise NotImplementedError

    def help_at(self, point: QPoint, row: Row | None) -> str:
        raise NotImplementedError

    def column_at(self, point: QPoint) -> int:
        return -1

    def show_rows(self, rows: list[Row], language: str | None) -> None:
        moved = language != self.language
        self.rows, self.language = rows, language
        widest = max((self.fontMetrics().horizontalAdvance(row.name) for row in rows), default=0)
        self._names_width = min(widest + 30, 200)
        self._fit()
        if moved:
            self.reveal()
        self.viewport().update()

    def reveal(self) -> None:
        if (index := self._index()) is not None:
            bar, top = self.verticalScrollBar(), index * self.row_height
            lowest = top + self.row_height - int(self.plot().height())
            bar.setValue(min(max(bar.value(), lowest), top))

    def full_height(self, row_height: int = 28) -> int:
        return self.heading + self.footing + row_height * max(1, len(self.rows))

    @property
    def row_height(self) -> int:
        room = self.viewport().height() - self.heading - self.footing
        return min(max(room // max(1, len(self.rows)), _LOWEST), _HIGHEST)

    def plot(self) -> QRectF:
        """Where the rows are drawn, to the right of the names."""
        room = self.viewport().height() - self.heading - self.footing
        height = min(room, self.row_height * len(self.rows))
        width = self.viewport().width() - self._names_width - 8
        return QRectF(self._names_width, self.heading, width, height)

    def row_rect(self, index: int) -> QRectF:
        top = self.heading + index * self.row_height - self.verticalScrollBar().value()
        return QRectF(0, top, self.viewport().width(), self.row_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, plot = theme.colors, self.plot()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.rows:
                paint_text(painter, QRectF(self.viewport().rect()), self.empty, colors.muted)
                return
            self.paint_frame(painter, plot)
            painter.setClipRect(QRectF(0, plot.top(), self.viewport().width(), plot.height()))
            first = self.verticalScrollBar().value() // self.row_height
            last = first + int(plot.height()) // self.row_height + 2
            for index, row in enumerate(self.rows[first:last], first):
                rect = self.row_rect(index)
                if row.language == self.language:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colors.accent_soft)
                    painter.drawRoundedRect(rect, 5, 5)
                    if self.hasFocus():
                        paint_outline(painter, rect, width=1)
                painter.setFont(ui_font(13, bold=row.language == self.language))
                name = QRectF(8, rect.top(), plot.left() - 12, rect.height())
                paint_text(painter, name, row.name, colors.text, LEFT)
                rect.setLeft(plot.left())
                rect.setWidth(plot.width())
                self.paint_row(painter, rect, row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if row := self._row_at(point):
            self.picked.emit(row.language, self.column_at(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, count = max(1, int(self.plot().height()) // self.row_height), len(self.rows)
        steps = {_Key.Key_Down: 1, _Key.Key_PageDown: page, _Key.Key_End: count}
        steps |= {_Key.Key_Up: -1, _Key.Key_PageUp: -page, _Key.Key_Home: -count}
        step = next((step for key, step in steps.items() if key == event.key()), 0)
        if not (step and count):
            super().keyPressEvent(event)
            return
        index = self._index()
        index = 0 if index is None else min(max(index + step, 0), count - 1)
        self.picked.emit(self.rows[index].language, -1)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.rows:
            text = self.help_at(event.pos(), self._row_at(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def _fit(self) -> None:
        bar, shown = self.verticalScrollBar(), int(self.plot().height())
        bar.setRange(0, self.row_height * len(self.rows) - shown)
        bar.setPageStep(shown)
        bar.setSingleStep(self.row_height)

    def _index(self) -> int | None:
        return next((n for n, row in enumerate(self.rows) if row.language == self.language), None)

    def _row_at(self, point: QPoint) -> Row | None:
        if not self.plot().top() <= point.y() < self.plot().bottom():
            return None
        return self.rows[int(point.y() - self.row_rect(0).top()) // self.row_height]


def summary(row: Row) -> str:
    figures = (f"{m.title} {m.text(row)}" for m in (PREMIUM, FLOOR, CEILING) if m.of(row))
    lines = (f"{row.name} ({row.language}), {row.tokens:,} tokens", " · ".join(figures))
    return "\n".join(filter(None, (*lines, *row.flags.values())))
