"""What the tab shows until a data set is open."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout

from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.legend import Sample
from explorer.gui.widgets.tiles import paint_tile
from explorer.translation import _

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_EMBLEM = (0.14, 0.34, 0.66, 1.0, 0.88, 0.6, 0.42, 0.28, 0.18, 0.12)  # the heights of its bars


class Welcome(Card):
    def __init__(self, chooser: DataChooser) -> None:
        super().__init__()
        self.files = button(_("Open files…"), chooser.ask_files, "primary")
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(self.files)
        buttons.addWidget(button(_("Open a folder…"), chooser.ask_folder))
        buttons.addStretch()
        self.body.setSpacing(14)
        self.body.addStretch(2)
        self.body.addWidget(Sample(_paint_emblem, 240, 84), 0, _CENTRE)
        self._say(_("What does your own data cost?"), "figure")
        invitation = _(
            "Drop a support log, a fine-tuning set or a folder of documents here.\n"
            "See which rows are too long, which group costs most, and which vocabulary is cheapest."
        )
        self._say(invitation).setFont(ui_font(14))
        self.body.addLayout(buttons)
        formats = _(
            "Text, CSV, TSV, JSON, JSON Lines, Parquet, Arrow and xlsx, of any size.\n"
            "Chat messages go through each model's template. Nothing leaves this computer."
        )
        self._say(formats, "caption")
        self.body.addStretch(3)
        self.setFocusProxy(self.files)

    def _say(self, text: str, role: str = "") -> Label:
        label = Label(text, role, wrap=True)
        label.setAlignment(_CENTRE)
        self.body.addWidget(label)
        return label


def _paint_emblem(painter: QPainter, rect: QRectF) -> None:
    width, colors = rect.width() / len(_EMBLEM), theme.colors
    for number, share in enumerate(_EMBLEM):
        bar = QRectF(number * width, rect.height() * (1 - share), width - 3, rect.height() * share)
        paint_tile(
            painter, bar, fill=colors.accent_faded if share > 0.2 or not number else colors.warning
        )
