"""A small box for exact text, in the panels under the editor."""

from PySide6.QtGui import QTextOption

from explorer.gui.tabs.explore.editor.exact import ExactTextEdit
from explorer.gui.tabs.explore.editor.history import History
from explorer.gui.theme import mono_font


class TextBox(ExactTextEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setProperty("role", "box")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFont(mono_font(12))
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setMinimumHeight(40)

    def show_result(self, text: str) -> None:
        """Undo does not bring the earlier text back."""
        self.setPlainText(text)
        self.history = History()
