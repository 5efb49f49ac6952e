"""What the tab shows until a data set is open."""

from PySide6.QtCore import Qt

from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.theme import ui_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, button
from explorer.translation import _


class Welcome(Card):
    def __init__(self, chooser: DataChooser) -> None:
        super().__init__()
        self.files = button(_("Open files…"), chooser.ask_files, "primary")
        buttons = row_in(
            None, None, self.files, button(_("Open a folder…"), chooser.ask_folder), None
        )
        self.body.setSpacing(14)
        self.body.addStretch(2)
        self._say(_("What does your own data cost?"), "figure")
        invitation = _(
            "Drop a support log, a fine-tuning set or a folder of documents here.\n"
            "See which rows are too long or faulty, what is trained on, and what costs most."
        )
        self._say(invitation).setFont(ui_font(14))
        self.body.addLayout(buttons)
        formats = _(
            "Text, CSV, TSV, JSON, JSON Lines, Parquet, Arrow, xlsx, PO and TMX, also compressed.\n"
            "Chat messages go through each model's template. Nothing leaves this computer."
        )
        self._say(formats, "caption")
        self.body.addStretch(3)
        self.setFocusProxy(self.files)

    def _say(self, text: str, role: str = "") -> Label:
        label = Label(text, role, wrap=True)
        label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.body.addWidget(label)
        return label
