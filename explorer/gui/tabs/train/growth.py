"""The vocabulary as it grows: its alphabet, and then the newest tokens."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.spelling import LoneTile, lone_tile
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_outline, paint_text, paint_tile
from explorer.translation import _

_SIZE, _GAP, _DOTS = 14, 3, 18


class _Tokens(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(TileStyle(_SIZE).tile_height + 2)
        self.moment: Moment | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (moment := self.moment) or not (growth := moment.view.scene.growth):
            return
        style = TileStyle(_SIZE, han=moment.view.han)
        letters = [lone_tile(token, style) for token in growth.letters]
        if sum(tile.width + _GAP for tile in letters) > 0.6 * self.width():
            letters = []
        middle, x = self.height() / 2, 0.0
        with QPainter(self) as painter:
            painter.setFont(ui_font(12))
            if not letters:
                x = painter.fontMetrics().horizontalAdvance(growth.alphabet) + 20
                paint_tile(painter, QRectF(0, 1, x - _GAP, style.tile_height), growth.alphabet)
            for tile in letters:
                tile.paint(painter, x, middle)
                x += tile.width + _GAP
            newest, room = list[LoneTile](), self.width() - x - _DOTS
            for token in reversed(growth.newest):
                tile = lone_tile(token, style, lit=not newest)
                if (room := room - tile.width - _GAP) < 0:
                    break
                newest.insert(0, tile)
            if len(newest) < moment.view.scene.step:
                paint_text(painter, QRectF(x, 0, _DOTS, self.height()), "…", theme.colors.muted)
                x += _DOTS
            for tile in newest:
                if tile is not newest[-1] or not moment.undecided:
                    tile.paint(painter, x, middle)
                elif moment.phase is Phase.WINNER:
                    place = QRectF(x, 1, tile.width, style.tile_height)
                    paint_outline(painter, place, width=1.2, style=Qt.PenStyle.DashLine)
                x += tile.width + _GAP


class GrowingVocabulary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self._tokens = Label(role="title"), _Tokens()
        self.title.setMinimumWidth(112)
        row_in(self, self.title, self._tokens, grows=self._tokens)

    def show_moment(self, moment: Moment) -> None:
        view = moment.view
        size = view.run.size_at(view.scene.step - moment.undecided)
        self.title.setText(_("Vocabulary: {size:,}").format(size=size).upper())
        self.setVisible(view.scene.growth is not None)
        self._tokens.moment = moment
        self._tokens.update()
