"""The stages of the pipeline from top to bottom, each with what it made of the text."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.analysis.explain.stages import Part, Row
from explorer.display.glossary import meaning
from explorer.display.tiles import Cell, TileToken
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.han_font import han_font, han_forms
from explorer.gui.widgets.labels import tooltip
from explorer.gui.widgets.text_edit.textmap import units
from explorer.gui.widgets.tiled_text.layout import MARGIN, TileLayout
from explorer.gui.widgets.tiled_text.line import Line, PlacedTile
from explorer.gui.widgets.tiled_text.painting import paint_lines, paint_placed_tile
from explorer.gui.widgets.tiled_text.style import ID, TileStyle
from explorer.gui.widgets.tiles import paint_outline, paint_text

INDENT, TITLE, GAP = 18, 18, 3
STYLE = TileStyle(14, (ID,))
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
        self._style = STYLE
        self._loose: list[PlacedTile] = []  # the tiles of the other rows
        self._lines: tuple[QPointF, list[Line]] = QPointF(), []  # of the tokens, and their corner
        theme.changed.connect(self._arrange)
        theme.han_changed.connect(self._arrange)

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
        han = han_forms(self._tokens.document.data) if self._tokens else ""
        self._style, self._lines, self._loose = replace(STYLE, han=han), (QPointF(), []), []
        for row in self.rows:
            self._titles.append((y, row))
            x = INDENT + QFontMetricsF(ui_font(12, bold=True)).horizontalAdvance(row.title) + 8
            y = max(y + TITLE, self._write([Part("\u200e" + row.summary)], ui_font(12), x, y, True))
            if row.text:
                short = sum(len(part.text) for part in row.text) <= SHORT_TEXT
                y = self._write(row.text, han_font(ui_font(16 if short else 12), han), INDENT, y)
            if row.in_text and row.tiles and self._tokens:
                y = self._lay_tokens(row.tiles, self._tokens, y)
            elif row.tiles:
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

    def _lay_tokens(self, parts: Sequence[Part], tokens: Tokens, y: float) -> float:
        by_number, corner = {part.tokens.start: part for part in parts}, QPointF(INDENT - MARGIN, y)
        layout = TileLayout(tokens.tiles, self._style, self.width() - INDENT)
        lines = list(layout.lines(min(by_number), max(by_number) + 1))
        self._lines = corner, lines
        self.tiles += [
            (tile.box.translated(corner), by_number[tile.cell.number])
            for line in lines
            for tile in line.tiles
            if tile.cell.number in by_number
        ]
        return y + lines[-1].bottom - 4

    def _lay_tiles(self, parts: Sequence[Part], y: float) -> float:
        style, x = self._style, float(INDENT)
        height = style.tile_height + (0 if parts[0].id is None else style.under_height + 3)
        for part in parts:
            token = TileToken(0, 0, b"")
            if part.id is not None and self._tokens:
                token = self._tokens.tiles.tokens[part.tokens.start]
            width = max(style.width(part.text, "text"), style.width(str(part.id or ""), "under"))
            width = min(width + 12, self.width() - INDENT - 4)
            if x > INDENT and x + width > self.width() - 4:
                x, y = INDENT, y + height + GAP
            box = QRectF(x, y, width, style.tile_height)
            self.tiles.append((box, part))
            self._loose.append(PlacedTile(Cell(0, token, part.text, False), box, False))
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
            for tile in self._loose:
                paint_placed_tile(painter, tile, self._style)
            corner, lines = self._lines
            painter.translate(corner)
            paint_lines(painter, lines, self._style)
            painter.translate(-corner)
            for box, part in self.tiles:
                if self._selected in part.tokens:
                    paint_outline(painter, box)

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

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            terms = [row.term for y, row in self._titles if y <= event.y()]
            about = meaning(terms[-1]) if terms and terms[-1] else ""
            QToolTip.showText(event.globalPos(), tooltip(about), self)
            return True
        return super().event(event)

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
