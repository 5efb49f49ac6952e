"""The header's invitation to the tours, at the first start only."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import button, tooltip
from explorer.translation import _


class Invitation(QWidget):
    def __init__(self, accept: Callable[[], object]) -> None:
        super().__init__()
        self.start = button(_("New here? Start the tours"), accept, "quiet")
        self.start.setObjectName("invitation")
        words = _("New to tokenizers? Short tours show how text becomes tokens, a step at a time.")
        self.start.setToolTip(tooltip(words))
        self.start.clicked.connect(self.hide)
        row_in(self, self.start, button("✕", self.hide, "quiet", _("Not now"))).setSpacing(0)
        self.hide()
