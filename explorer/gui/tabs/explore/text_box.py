"""A box for exact text that is not shown as tokens: messages, a template, a paste."""

from PySide6.QtGui import QTextOption

from explorer.gui.theme import mono_font
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.widgets.text_edit.history import History


class TextBox(ExactTextEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setProperty("role", "box")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFont(mono_font(13))
        self.setTabChangesFocus(True)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setMinimumHeight(40)

    def show_result(self, text: str) -> None:
        """Undo does not bring the earlier text back."""
        self.setPlainText(text)
        self.history = History()
