"""Lies over a run whose settings are no longer those of the form."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.gui.theme import theme
from explorer.gui.widgets.labels import Label


class Veil(QWidget):
    """The run under it can still be used."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice = Label(wrap=True)
        self.notice.setFixedWidth(560)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notice.setObjectName("staleNotice")
        column = QVBoxLayout(self)
        column.addStretch()
        column.addWidget(self.notice, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = QColor(theme.colors.window)
        color.setAlphaF(0.7)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color)
