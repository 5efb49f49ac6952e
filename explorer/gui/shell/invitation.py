"""The strip that invites a new user to the tours, at the first start only."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout

from explorer.gui.widgets.labels import Label, button
from explorer.translation import _


class Invitation(QFrame):
    def __init__(self, accept: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.start = button(_("Start the tours"), accept, "primary")
        self.start.clicked.connect(self.hide)
        words = _("New to tokenizers? Short tours show how text becomes tokens, a step at a time.")
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 5, 7, 5)
        row.addWidget(Label(words, wrap=True), 1)
        row.addWidget(self.start)
        row.addWidget(button(_("Not now"), self.hide, "quiet"))
        self.hide()
