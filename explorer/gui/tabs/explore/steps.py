"""How the selected token came about, as a row of tiles for each step."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.explain.layout import Steps, Tile, TileRow
from explorer.gui.tabs.explore.explain.tile import TilePainter
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiles import paint_text

CAPTION, TILE, GAP, TEXT_SIZE = 17, 26, 2, 12
NARROWEST, WIDEST = 22, 48  # the room of one starting symbol, where the rows line up


class StepsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.title, self.ending = Label(role="title"), Label(wrap=True)
        self.rows = _Rows(session)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.title, self.rows, self.ending):
            column.addWidget(part)

    def show_steps(self, steps: Steps, tokens: Tokens, selected: int) -> None:
        self.title.setText(steps.title.upper())
        self.rows.show_steps(steps.rows, tokens, selected)
        self.ending.setText(steps.ending)


class _Rows(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.steps: tuple[TileRow, ...] = ()
        self._painter: TilePainter | None = None
        self._selected = 0
        self._captions: list[tuple[QRectF, str]] = []
        self._tiles: list[tuple[QRectF, Tile]] = []

    def show_steps(self, steps: tuple[TileRow, ...], tokens: Tokens, selected: int) -> None:
        self.steps, self._painter, self._selected = steps, TilePainter(tokens, TEXT_SIZE), selected
        self.setAccessibleName(
            "; ".join(f"{step.caption}: {', '.join(p.text for p in step.tiles)}" for step in steps)
        )
        self._arrange()

    def _arrange(self) -> None:
        self._captions, self._tiles, y = [], [], 0
        for step in self.steps:
            self._captions.append((QRectF(0, y, self.width(), CAPTION), step.caption))
            x, y = 0.0, y + CAPTION
            for tile, width in zip(step.tiles, self._widths(step), strict=True):
                if x and x + width > self.width() + 0.5:
                    x, y = 0.0, y + TILE + GAP
                self._tiles.append((QRectF(x, y, width - GAP, TILE), tile))
                x += width
            y += TILE + 2 * GAP
        self.setFixedHeight(y)
        self.update()

    def _widths(self, step: TileRow) -> Iterator[float]:
        assert self._painter  # set together with the steps
        needed = [self._painter.text_widths(tile)[0] + 4 for tile in step.tiles]
        columns = [max(1, tile.end - tile.start) for tile in step.tiles]
        unit = min(WIDEST, self.width() / max(1, sum(columns)))
        sizes = list(zip(needed, columns, strict=True))
        lines_up = unit >= NARROWEST and all(need <= unit * count for need, count in sizes)
        for need, count in sizes:
            yield unit * count if lines_up else min(max(need + 5, NARROWEST), self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(ui_font(11))
            for box, caption in self._captions:
                paint_text(painter, box, caption, colors.muted, Qt.AlignmentFlag.AlignLeft)
            for box, tile in self._tiles:
                if self._painter and box.intersects(QRectF(event.rect())):
                    self._painter.paint(painter, box, tile, self._selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, tile in self._tiles:
            if tile.index is not None and box.contains(event.position()):
                self._session.select(tile.index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()
