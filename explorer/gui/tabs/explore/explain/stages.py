"""The stages of the pipeline from top to bottom, each with what it made of the text."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.stages import Part, Row
from explorer.gui.tabs.explore.explain.picture import paint_token
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.text_edit.textmap import units
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

INDENT, TITLE, TILE, ID, GAP = 18, 18, 25, 12, 3
SHORT_TEXT = 36  # characters; a longer one is set smaller


class StagesView(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.tiles: list[tuple[QRectF, Part]] = []
        self._tokens: Tokens | None = None
        self._selected = 0
        self._titles: list[tuple[float, Row]] = []
        self._texts: list[tuple[QTextLayout, bool]] = []  # and whether it is a side remark
        theme.changed.connect(self._arrange)

    def show_rows(self, rows: Sequence[Row], tokens: Tokens | None, selected: int) -> None:
        self.rows, self._tokens, self._selected = rows, tokens, selected
        self.setAccessibleName(
            "; ".join(
                " ".join([row.title, row.summary, *(part.text for part in row.text + row.tiles)])
                for row in rows
            )
        )
        self._arrange()

    def _arrange(self) -> None:
        self._titles, self._texts, self.tiles, y = [], [], [], 0.0
        for row in self.rows:
            self._titles.append((y, row))
            x = INDENT + QFontMetricsF(ui_font(12, bold=True)).horizontalAdvance(row.title) + 8
            y = max(y + TITLE, self._write([Part("\u200e" + row.summary)], ui_font(12), x, y, True))
            if row.text:
                short = sum(len(part.text) for part in row.text) <= SHORT_TEXT
                y = self._write(row.text, ui_font(16 if short else 12), INDENT, y)
            if row.tiles:
                y = self._lay_tiles(row.tiles, y + 1)
            if row.rule:
                y = self._write([Part(row.rule)], ui_font(11), INDENT, y, True)
            y += 5
        self.setFixedHeight(int(y))
        self.update()

    def _write(
        self, parts: Sequence[Part], font: QFont, x: float, y: float, remark: bool = False
    ) -> float:
        """Lay text out from a point, and say where it ends."""
        texts = [part.text.replace("␣", "␣\u200b") for part in parts]  # lines may break there
        layout, formats, at = QTextLayout("".join(texts), font), [], 0
        for part, text in zip(parts, texts, strict=True):
            if part.changed:
                formats.append(_marked(at, units(text)))
            at += units(text)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(formats)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(20, self.width() - x - 4))
            line.setPosition(QPointF(x, y + 0.5 + QFontMetricsF(font).ascent() - line.ascent()))
            y += font.pixelSize() * (1.36 if remark else 1.55)
        layout.endLayout()
        self._texts.append((layout, remark))
        return y

    def _lay_tiles(self, parts: Sequence[Part], y: float) -> float:
        metrics, x = QFontMetricsF(mono_font(13)), float(INDENT)
        height = TILE + (0 if parts[0].id is None else ID)
        for part in parts:
            width = max(metrics.horizontalAdvance(part.text), 6.2 * len(str(part.id or ""))) + 12
            width = min(width, self.width() - INDENT - 4)
            if x > INDENT and x + width > self.width() - 4:
                x, y = INDENT, y + height + GAP
            self.tiles.append((QRectF(x, y, width, height), part))
            x += width + GAP
        return y + height + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_titles(painter)
            for layout, remark in self._texts:
                painter.setPen(colors.muted if remark else colors.text)
                layout.draw(painter, QPointF())
            for box, part in self.tiles:
                if box.intersects(QRectF(event.rect())):
                    self._paint_tile(painter, box, part)

    def _paint_titles(self, painter: QPainter) -> None:
        """Paint the titles along a line, with a filled dot for each stage that did something."""
        colors = theme.colors
        beads = [QPointF(6, y + TITLE / 2) for y, _ in self._titles]
        painter.setPen(QPen(colors.border, 2))
        painter.drawPolyline(beads)
        painter.setFont(ui_font(12, bold=True))
        for bead, (y, row) in zip(beads, self._titles, strict=True):
            active = bool(row.text or row.tiles)
            painter.setPen(QPen(colors.accent if active else colors.muted, 1.2))
            painter.setBrush(colors.accent if active else colors.card)
            painter.drawEllipse(bead, 3.5, 3.5)
            box = QRectF(INDENT, y, self.width(), TITLE)
            paint_text(painter, box, row.title, colors.text, Qt.AlignmentFlag.AlignLeft)

    def _paint_tile(self, painter: QPainter, box: QRectF, part: Part) -> None:
        color = theme.colors.text
        if part.id is None or self._tokens is None:
            paint_tile(painter, box)
        else:
            paint_token(painter, box, self._tokens, part.tokens.start)
            painter.setFont(mono_font(10))
            paint_text(painter, box.adjusted(0, TILE - 4, 0, -1), str(part.id), color)
        painter.setFont(mono_font(13))
        paint_text(painter, QRectF(box.left(), box.top(), box.width(), TILE), part.text, color)
        if self._selected in part.tokens:
            paint_outline(painter, box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, part in self.tiles:
            if box.contains(event.position()):
                self.picked.emit(part.tokens.start)
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()


def _marked(start: int, length: int) -> QTextLayout.FormatRange:
    marked = QTextLayout.FormatRange()
    marked.start, marked.length = start, length
    marked.format.setBackground(QColor(theme.colors.warning_soft))
    marked.format.setForeground(QColor(theme.colors.warning))
    marked.format.setFontUnderline(True)
    return marked
