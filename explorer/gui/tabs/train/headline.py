"""What a step says in large type, and the names of its phases."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.spelling import lone_tile
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.labels import Label, set_role
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_text
from explorer.training.scene import formula
from explorer.translation import N_, _

_SIZE, _SMALLEST = 22, 11
_PHASES = {
    Phase.COUNT: N_("count"),
    Phase.WINNER: N_("winner"),
    Phase.FUSE: N_("fuse"),
    Phase.RECOUNT: N_("recount"),
}


class Headline(Label):
    """A merge is drawn as tiles, a + b → ab. The label's text says the same."""

    def __init__(self) -> None:
        super().__init__()
        self.setFont(ui_font(24, bold=True))
        self.setFixedHeight(TileStyle(_SIZE).tile_height + 4)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._moment: Moment | None = None

    def show_moment(self, moment: Moment) -> None:
        self._moment, scene = moment, moment.view.scene
        if moment.phase is Phase.COUNT:
            self.setText(_("Which pair is most frequent?"))
        elif moment.phase is Phase.WINNER:
            self.setText(formula(scene.merge[:2], moment.view.show))
        else:
            self.setText(scene.headline)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        moment = self._moment
        if moment is None or moment.phase in (None, Phase.COUNT):
            super().paintEvent(event)
            return
        for size in range(_SIZE, _SMALLEST - 1, -1):
            style, sign = TileStyle(size, han=moment.view.han), 1.9 * size
            tiles = [lone_tile(t, style, lit=n == 2) for n, t in enumerate(moment.view.scene.merge)]
            if sum(tile.width for tile in tiles) + 2 * sign <= self.width():
                break
        with QPainter(self) as painter:
            x = 1.0
            for tile, before in zip(tiles[: 3 - moment.undecided], ("", "+", "→"), strict=False):
                if before:
                    painter.setFont(ui_font(size))
                    paint_text(
                        painter, QRectF(x, 0, sign, self.height()), before, theme.colors.text
                    )
                    x += sign
                tile.paint(painter, x, self.height() / 2)
                x += tile.width


class Phases(QWidget):
    """count › winner › fuse › recount, with the present one marked."""

    def __init__(self) -> None:
        super().__init__()
        self.labels = {phase: Label(_(name)) for phase, name in _PHASES.items()}
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 0, 0, 0)
        row.setSpacing(4)
        for phase, label in self.labels.items():
            if phase is not Phase.COUNT:
                row.addWidget(Label("›", "caption"))
            label.setContentsMargins(6, 0, 6, 0)
            row.addWidget(label)

    def show_moment(self, moment: Moment) -> None:
        self.setVisible(moment.phase is not None)
        for phase, label in self.labels.items():
            set_role(label, "present-phase" if phase is moment.phase else "caption")
