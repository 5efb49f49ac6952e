"""Labels, tooltips and buttons in which `<s>` is three characters and not a strike-through."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget


class Label(QLabel):
    """Roles: title, muted, caption, strong, warning, figure. The style sheet gives their looks."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setWordWrap(wrap)


class OneLine(Label):
    """Takes the width that it gets. What does not fit is in its tooltip."""

    def __init__(self, role: str = "") -> None:
        super().__init__(role=role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.whole = ""

    def set_text(self, text: str) -> None:
        self.whole = text
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))
        self.setToolTip(tooltip(text) if self.text() != text else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_text(self.whole)


def tooltip(text: str) -> str:
    """What to give Qt so that a tooltip shows `text` literally."""
    spacing = "pre" if max(map(len, text.split("\n"))) < 70 else "pre-wrap"
    return f'<p style="white-space:{spacing}">{html.escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """What to give a button, menu or tab so that `&` does not become a shortcut."""
    return text.replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(text: str, clicked: Callable[[], object], role: str = "", name: str = "") -> QPushButton:
    """Roles: primary, quiet. `name` is the tooltip and accessible name of a symbol's button."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(name))
    made.clicked.connect(lambda: clicked())
    return made
