"""What stands around a slide: its title above, and the caption and the keys below."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QInputMethodEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from explorer.gui.presentation.play_controls import PlayControls
from explorer.gui.theme import ui_font
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.text_edit.exact import exact_text
from explorer.translation import _

Key = Qt.Key
_STEPS: dict[int, int] = {
    Key.Key_Right: 1, Key.Key_Down: 1, Key.Key_Space: 1, Key.Key_Left: -1, Key.Key_Up: -1,
}  # fmt: skip
_BREAKS = (
    "[。？！](?![」”）])|(?<=[\\w”)])[.?!] ",
    "[、，：](?![」”）])",
    " ",
)  # the best kind first
_USUAL_TYPE, _LINES_A_SCREEN = 19, 29  # pixels; and the type's size as a part of the screen


def in_two_lines(text: str, measure: Callable[[str], int], width: int) -> str:
    """A text too long for one line, broken at the best place that leaves both within the width.

    Left to itself, text without spaces would break in the middle of a word.
    """
    if measure(text) <= width or "\n" in text:
        return text
    for place in _BREAKS:
        ends = [found.end() for found in re.finditer(place, text)]
        longer = {end: max(measure(text[:end]), measure(text[end:])) for end in ends}
        if ends and longer[end := min(ends, key=longer.__getitem__)] <= width:
            return f"{text[:end].rstrip()}\n{text[end:]}"
    return text


class Bar(QFrame):
    """While it has the focus the arrows and space step, and any text that arrives begins typing.

    The window lays out its `heading`.
    """

    stepped = Signal(int)
    jumped = Signal(bool)  # to the end, or else to the start
    typed = Signal(object)  # what was typed, pasted or composed, or "" for Enter

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("tourBar")
        self.setAccessibleName(_("Tour"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self._large, self._words = False, ""
        self.title, self.caption = Label(), Label(wrap=True)
        self.title.setObjectName("tourTitle")
        self.place, self.hint = Label(role="muted"), Label(role="caption")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for label in (self.title, self.caption, self.hint):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.heading, self.controls, self.footer = QWidget(), PlayControls(), QHBoxLayout()
        row = QHBoxLayout(self.heading)
        row.setContentsMargins(16, 0, 12, 0)
        row.addWidget(self.title, 1)
        row.addWidget(self.place)
        self.footer.addWidget(self.controls, 2)
        self.footer.addWidget(self.hint, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 6, 12, 5)
        column.setSpacing(0)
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
        self._words = caption
        self.setAccessibleDescription(f"{self.title.text()}. {caption}")
        self._set_type()

    def _set_type(self) -> None:
        """The caption's height is fixed, so that the view above keeps still. A long one shrinks."""
        screen = self.window().size()
        size = min(screen.height(), screen.width() * 9 // 16) // _LINES_A_SCREEN
        size = max(size, _USUAL_TYPE) if self._large else _USUAL_TYPE
        self.place.setFont(ui_font(size * 2 // 3))
        large = size * 3 // 2
        self.heading.setFixedHeight(QFontMetrics(ui_font(large)).lineSpacing() + 2)
        room = self.width() - self.place.sizeHint().width() - 48
        width = QFontMetrics(ui_font(large, bold=True)).horizontalAdvance(self.title.text())
        self.title.setFont(ui_font(max(12, min(large, large * room // max(1, width))), bold=True))
        height = 2 * QFontMetrics(ui_font(size)).lineSpacing() + 2
        self.caption.setFixedHeight(height)
        box, text = QRect(0, 0, self.width() - 30, height), self._words
        while size > 11:
            needed = QFontMetrics(ui_font(size)).boundingRect(box, Qt.TextFlag.TextWordWrap, text)
            if needed.height() <= height:
                break
            size -= 1
        self.caption.setFont(ui_font(size))
        measure = self.caption.fontMetrics().horizontalAdvance
        self.caption.setText(in_two_lines(text, measure, box.width()))

    def paste(self) -> None:
        if (copied := QApplication.clipboard().mimeData()) and copied.hasText():
            self.typed.emit(exact_text(copied))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._set_type()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif key in _STEPS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.controls.playback.seek(self.controls.playback.position + _STEPS[key])
        elif key in _STEPS:
            self.stepped.emit(_STEPS[key])
        elif key in (Key.Key_Home, Key.Key_End):
            self.jumped.emit(key == Key.Key_End)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.typed.emit("")
        elif event.text() and event.text().isprintable():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """The first word is composed here, because moving the focus would break it off."""
        self.caption.setText(event.preeditString() or self._words)
        self.caption.setVisible(bool(event.preeditString() or self._words))
        if event.commitString():
            self.typed.emit(event.commitString())
