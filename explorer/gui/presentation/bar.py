"""The strip under the view: a step's words, and the presenter's keys and buttons."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout

from explorer.gui.theme import ui_font
from explorer.gui.widgets.labels import Label, button

Key = Qt.Key
_STEPS: dict[int, int] = {
    Key.Key_Right: 1, Key.Key_Down: 1, Key.Key_Space: 1, Key.Key_Left: -1, Key.Key_Up: -1,
}  # fmt: skip
_USUAL_TYPE, _LINES_A_SCREEN = 16, 28  # pixels; and the type's size as a part of the screen


class Bar(QFrame):
    """While it has the focus the arrows and space step, and any other key begins typing."""

    stepped = Signal(int)
    typed = Signal(object)  # the first character, or "" for Enter

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("tourBar")
        self.setAccessibleName("Tour")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._large = False
        self.title, self.caption = Label(), Label(wrap=True)
        self.title.setObjectName("tourTitle")
        self.place, self.hint = Label(role="muted"), Label(role="caption")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignAbsolute)
        for label in (self.title, self.caption, self.hint):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.heading, self.footer = QHBoxLayout(), QHBoxLayout()
        self.heading.addWidget(self.title, 1)
        self.heading.addWidget(self.place)
        self.footer.addWidget(self.hint, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 6, 12, 5)
        column.setSpacing(0)
        column.addLayout(self.heading)
        column.addWidget(self.caption)
        column.addLayout(self.footer)

    def add_button(self, text: str, clicked: Callable[[], object], name: str = "") -> QPushButton:
        made = button(text, clicked, "quiet", name)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.footer.addWidget(made)
        return made

    def set_large(self, large: bool) -> None:
        self._large = large
        self._set_type()

    def set_caption(self, caption: str) -> None:
        self.caption.setText(caption)
        self.setAccessibleDescription(f"{self.title.text()}. {caption}")
        self._set_type()

    def _set_type(self) -> None:
        """The caption's height is fixed, so that the view above keeps still. A long one shrinks."""
        screen = self.window().size()
        size = min(screen.height(), screen.width() * 9 // 16) // _LINES_A_SCREEN
        size = max(size, _USUAL_TYPE) if self._large else _USUAL_TYPE
        self.title.setFont(ui_font(size * 9 // 8, bold=True))
        self.place.setFont(ui_font(size * 3 // 4))
        height = 2 * QFontMetrics(ui_font(size)).lineSpacing() + 2
        self.caption.setFixedHeight(height)
        box, text = QRect(0, 0, self.width() - 30, height), self.caption.text()
        while size > 11:
            needed = QFontMetrics(ui_font(size)).boundingRect(box, Qt.TextFlag.TextWordWrap, text)
            if needed.height() <= height:
                break
            size -= 1
        self.caption.setFont(ui_font(size))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._set_type()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.stepped.emit(_STEPS[event.key()])
        elif event.key() in (Key.Key_Return, Key.Key_Enter):
            self.typed.emit("")
        elif event.text() and event.text().isprintable():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)
