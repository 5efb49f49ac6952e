"""Rows of tiles, in which the step's pair lights up, slides together and fuses."""

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.gui.tabs.train.session import View
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile, tile_width
from explorer.training.scene import ROWS, Row, Tile, Token

_EASING = QEasingCurve(QEasingCurve.Type.InOutCubic)
_LONGEST_SECONDS, _UNDO_SECONDS = 2.4, 0.4
_ROW_HEIGHT, _GAP, _FONT = 40.0, 4.0, 17  # at scale 1
_LARGEST_USUAL_SCALE, _LARGEST_SCALE = 1.3, 2.0


def fill_of(token: Token) -> QColor | None:
    return None if token.color is None else theme.colors.token(token.color)


def _phase(time: float, begin: float, end: float) -> float:
    return _EASING.valueForProgress(min(1.0, max(0.0, (time - begin) / (end - begin))))


class ExampleWords(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.setAccessibleName("The words at this step")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.view: View | None = None
        self.time = 1.0
        """From 0, before the step, to 1, after it."""
        self._next: View | None = None
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(self._advance)
        self._animation.finished.connect(self._settle)
        self._font = mono_font(_FONT)
        self._scale = 1.0
        self._widths: dict[Token, tuple[str, float]] = {}

    def minimumSizeHint(self) -> QSize:
        return QSize(280, int(2 * _ROW_HEIGHT))

    def show_view(self, view: View) -> None:
        """A step forward is played, and a step back undoes the one on show."""
        old = self._next or self.view
        moved = view.scene.step - old.scene.step if old and old.run is view.run else None
        if moved == 0 and self._next:
            self._next = view
            return
        if moved == 0:
            self._put(view)
            return
        self._animation.stop()
        self._settle()
        if moved is None or not view.seconds or theme.reduced_motion:
            self._put(view)
        elif moved < 0:
            self._next = view
            self._play(0.9, 0.2, min(view.seconds, _UNDO_SECONDS))
        else:
            self._put(view)
            self._play(0.0, 1.0, min(view.seconds, _LONGEST_SECONDS))

    def hold(self, view: View, time: float) -> None:
        """Stand still at a moment of the step."""
        self._animation.stop()
        self._next, self.time = None, time
        self._put(view)

    def _put(self, view: View) -> None:
        self.view = view
        self._widths = {}
        self.setAccessibleDescription(
            "; ".join(" ".join(view.show(t.token) for t in row.tiles) for row in view.scene.rows)
        )
        self.update()

    def _play(self, start: float, end: float, seconds: float) -> None:
        self._animation.setStartValue(start)
        self._animation.setEndValue(end)
        self._animation.setDuration(int(seconds * 1000))
        self._animation.start()
        self.time = start

    def _advance(self, time: float) -> None:
        self.time = time
        self.update()

    def _settle(self) -> None:
        self.time = 1.0
        if self._next:
            self._put(self._next)
            self._next = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.view or not (rows := self.view.scene.rows):
            return
        label_width = max(QFontMetricsF(ui_font()).horizontalAdvance(r.label) for r in rows) + 16
        columns, per_column = self._arrange(rows, label_width, self.view.scene.whole_corpus)
        rows, column_width = rows[: columns * per_column], self.width() / columns

        painter = QPainter(self)
        for number, row in enumerate(rows):
            column, line = divmod(number, per_column)
            left, height = column * column_width, _ROW_HEIGHT * self._scale
            strip = QRectF(left, (line + 0.125) * height, label_width - 14, 0.75 * height)
            painter.setFont(ui_font())
            paint_text(painter, strip, row.label, theme.colors.muted, Qt.AlignmentFlag.AlignRight)
            strip.setLeft(left + label_width)
            strip.setRight(left + column_width)
            painter.setFont(self._font)
            self._paint_row(painter, row, strip)

    def _arrange(self, rows: list[Row], label_width: float, fill: bool) -> tuple[int, int]:
        """Choose the scale, and return the number of columns and of rows in each.

        Only a whole corpus fills the stage: other rows change, and their size should hold still.
        """
        lines = self.height() / _ROW_HEIGHT
        self._set_scale(1.0 if fill else max(1.0, min(lines / (ROWS / 2), _LARGEST_USUAL_SCALE)))
        # Room is measured with every pair apart, so that nothing jumps while they move.
        widths = sorted(self._row_width(row) + _ROW_HEIGHT * self._scale for row in rows)
        widest = widths[-1 if fill else len(widths) * 2 // 3]  # a few long words may be cut short
        fitting = max(1, int(lines / self._scale + 0.01))
        columns = (
            2 if len(rows) > fitting and 2 * (label_width + widest * 0.9) < self.width() else 1
        )
        per_column = min(fitting, -(-len(rows) // columns))
        if fill:
            by_width = (self.width() / columns - label_width) / widest
            self._set_scale(max(1.0, min(lines / per_column, by_width, _LARGEST_SCALE)))
        return columns, per_column

    def _set_scale(self, scale: float) -> None:
        if round(_FONT * scale) != self._font.pixelSize():
            self._font = mono_font(round(_FONT * scale))
        self._scale = scale

    def _measure(self, token: Token) -> tuple[str, float]:
        if token not in self._widths and self.view:
            text = self.view.show(token)
            self._widths[token] = text, tile_width(text, mono_font(_FONT))
        text, width = self._widths[token]
        return text, width * self._scale

    def _apart_width(self, tile: Tile) -> float:
        return sum(self._measure(part)[1] + 3 * _GAP for part in tile.parts or (tile.token,))

    def _row_width(self, row: Row) -> float:
        return sum(self._apart_width(t) - 2 * _GAP * (not t.parts) for t in row.tiles) or 1.0

    def _paint_row(self, painter: QPainter, row: Row, strip: QRectF) -> None:
        dots = strip.height() * 0.7
        room = strip.width() - 2 * dots
        tiles, cut_before, cut_after = row.tiles, row.cut_before, row.cut_after
        first = next((i for i, tile in enumerate(tiles) if tile.parts), 0)
        while first and sum(map(self._apart_width, tiles[: first + 1])) > room:
            tiles, first, cut_before = tiles[1:], first - 1, True

        def ellipsis(x: float) -> None:
            place = QRectF(x, strip.top(), dots, strip.height())
            paint_text(painter, place, "…", theme.colors.muted)

        x = strip.left()
        if cut_before:
            ellipsis(x)
            x += dots
        for number, tile in enumerate(tiles):
            last = number == len(tiles) - 1 and not cut_after
            needed = self._apart_width(tile) - 2 * _GAP + dots * (not last)
            if number > first and x + needed > strip.right():
                cut_after = True
                break
            place = QRectF(x, strip.top(), self._measure(tile.token)[1], strip.height())
            if tile.parts:
                x += self._paint_change(painter, tile, place)
            else:
                paint_tile(painter, place, self._measure(tile.token)[0], fill_of(tile.token))
                x += place.width()
            x += _GAP
        if cut_after:
            ellipsis(x)

    def _paint_change(self, painter: QPainter, tile: Tile, place: QRectF) -> float:
        """Paint a tile on its way between parts and whole, and return the width that it takes."""
        breaking = bool(self.view and self.view.scene.breaking)
        lit = _phase(self.time, 0.0, 0.2)
        time = 1.2 - self.time if breaking else self.time
        slid, fused = _phase(time, 0.3, 0.6), _phase(time, 0.58, 0.9)
        margin = _GAP * lit
        gap = (_GAP + 2 * _GAP * lit * (not breaking)) * (1 - slid)

        text, whole = self._measure(tile.token)
        parts = [self._measure(part) for part in tile.parts]
        apart = sum(width for _, width in parts)
        squeeze = 1 + (whole / apart - 1) * fused
        outer = place.translated(margin, 0)
        outer.setWidth(apart * squeeze + gap * (len(parts) - 1))
        metrics = QFontMetricsF(self._font)
        x = outer.left()
        inked = outer.center().x() - sum(metrics.horizontalAdvance(t) for t, _ in parts) / 2
        labels = []  # each glides from the middle of its tile to its place in the joined text
        for part, (label, width) in zip(tile.parts, parts, strict=True):
            rect = QRectF(x, outer.top(), width * squeeze, outer.height())
            advance = metrics.horizontalAdvance(label)
            shift = (inked + advance / 2 - rect.center().x()) * fused
            labels.append((rect.adjusted(shift - width, 0, shift + width, 0), label))
            x, inked = x + rect.width() + gap, inked + advance
            painter.setOpacity(fused < 1)
            paint_tile(painter, rect, fill=fill_of(part))
            painter.setOpacity(lit * (fused < 1) * (not breaking))
            paint_tile(painter, rect, fill=fill_of(tile.token))
        painter.setOpacity(fused)
        paint_tile(painter, outer, fill=fill_of(tile.token))
        # Bytes that become a character change their look, so that is a cross-fade.
        alike = "".join(label for label, _ in parts) == text
        joined = float(fused == 1) if alike else fused
        painter.setOpacity(joined)
        paint_text(painter, outer, text, theme.colors.text)
        painter.setOpacity(1 - joined)
        for rect, label in labels:
            paint_text(painter, rect, label, theme.colors.text)
        painter.setOpacity(lit)
        ring = theme.colors.warning if breaking else theme.colors.accent
        paint_outline(painter, outer.adjusted(-3.5, -3.5, 3.5, 3.5), ring)
        painter.setOpacity(1)
        return outer.width() + 2 * margin
