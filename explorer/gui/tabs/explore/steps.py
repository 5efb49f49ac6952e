"""How the selected token came about, as a row of tiles for each step."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.explain.steps import Piece, Step, Working
from explorer.display.tokens import Token
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.swatch import paint_swatch
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile

CAPTION, TILE, GAP = 17, 26, 2
NARROWEST, WIDEST = 22, 48  # the room of one starting symbol, where the rows line up


class Steps(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.title, self.ending = Label(role="title"), Label(wrap=True)
        self.rows = _Rows(session)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.title, self.rows, self.ending):
            column.addWidget(part)

    def show_working(self, working: Working, tokens: Tokens, selected: int) -> None:
        self.title.setText(working.title.upper())
        self.rows.show_steps(working.steps, tokens, selected)
        self.ending.setText(working.ending)


class _Rows(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.steps: tuple[Step, ...] = ()
        self._tokens: Tokens | None = None
        self._selected = 0
        self._captions: list[tuple[QRectF, str]] = []
        self._tiles: list[tuple[QRectF, Piece]] = []

    def show_steps(self, steps: tuple[Step, ...], tokens: Tokens, selected: int) -> None:
        self.steps, self._tokens, self._selected = steps, tokens, selected
        self.setAccessibleName(
            "; ".join(f"{step.caption}: {', '.join(p.text for p in step.pieces)}" for step in steps)
        )
        self._arrange()

    def _arrange(self) -> None:
        self._captions, self._tiles, y = [], [], 0
        for step in self.steps:
            self._captions.append((QRectF(0, y, self.width(), CAPTION), step.caption))
            x, y = 0.0, y + CAPTION
            for piece, width in zip(step.pieces, self._widths(step), strict=True):
                if x and x + width > self.width() + 0.5:
                    x, y = 0.0, y + TILE + GAP
                self._tiles.append((QRectF(x, y, width - GAP, TILE), piece))
                x += width
            y += TILE + 2 * GAP
        self.setFixedHeight(y)
        self.update()

    def _widths(self, step: Step) -> Iterator[float]:
        metrics = QFontMetricsF(mono_font(12))
        needed = [metrics.horizontalAdvance(piece.text) + 5 for piece in step.pieces]
        unit = min(WIDEST, self.width() / max(1, sum(piece.length for piece in step.pieces)))
        lines_up = unit >= NARROWEST and all(
            need <= unit * piece.length for need, piece in zip(needed, step.pieces, strict=True)
        )
        for need, piece in zip(needed, step.pieces, strict=True):
            yield unit * piece.length if lines_up else min(max(need + 5, NARROWEST), self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(ui_font(11))
            for box, caption in self._captions:
                paint_text(painter, box, caption, colors.muted, Qt.AlignmentFlag.AlignLeft)
            painter.setFont(mono_font(12))
            for box, piece in self._tiles:
                if not box.intersects(QRectF(event.rect())):
                    continue
                if piece.token is not None and self._tokens and piece.token < len(self._tokens):
                    look = Token.at(self._tokens.document, piece.token).look
                    paint_swatch(painter, box, look, int(self._tokens.hues[piece.token]), 5)
                    paint_text(painter, box, piece.text, colors.text)
                else:
                    paint_tile(painter, box, piece.text, colors.accent_soft if piece.new else None)
                if piece.token == self._selected:
                    paint_outline(painter, box)
                elif piece.new:
                    paint_outline(painter, box, colors.muted, 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, piece in self._tiles:
            if piece.token is not None and box.contains(event.position()):
                self._session.select(piece.token)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()
