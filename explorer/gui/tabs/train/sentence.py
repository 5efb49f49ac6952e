"""The user's sentence, cut by the vocabulary as it is at this step."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from explorer.display.text import counted
from explorer.gui.tabs.train.example_words import fill_of
from explorer.gui.tabs.train.session import Session, View
from explorer.gui.theme import mono_font
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiles import paint_tile, tile_width
from explorer.training.scene import Token

_HEIGHT, _GAP, _WORD_GAP = 30, 3, 7


class _Strip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[tuple[QRectF, str, Token]] = []
        self._font = mono_font(15)

    def show_view(self, view: View) -> None:
        self.tiles, x = [], 0.0
        for word in view.sentence:
            for token in word:
                text = view.show(token)
                width = tile_width(text, self._font)
                self.tiles.append((QRectF(x, 0, width, _HEIGHT), text, token))
                x += width + _GAP
            x += _WORD_GAP
        self.setFixedSize(int(self.tiles[-1][0].right()) + 1 if self.tiles else 0, _HEIGHT)
        self.setAccessibleDescription(" ".join(text for _, text, _ in self.tiles))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setFont(self._font)
        for rect, text, token in self.tiles:
            if rect.intersects(QRectF(event.rect())):
                paint_tile(painter, rect, text, fill_of(token))


class Sentence(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.edit = QLineEdit(maxLength=300, placeholderText="Type a sentence")
        self.edit.setObjectName("trainSentence")
        self.edit.setAccessibleName("Your sentence")
        self.count = Label(role="muted")
        self.count.setMinimumWidth(72)
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.strip = _Strip()
        self.strip.setAccessibleName("Your sentence in tokens")
        scroller = QScrollArea()
        scroller.setWidget(self.strip)
        scroller.setAccessibleName("Your sentence in tokens")
        scroller.setFixedHeight(_HEIGHT + 12)
        scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        header = QHBoxLayout()
        header.setSpacing(12)
        header.addWidget(Label("YOUR SENTENCE", "title"))
        header.addWidget(self.edit, 1)
        header.addWidget(self.count)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.addLayout(header)
        column.addWidget(scroller)
        self.edit.textChanged.connect(session.set_sentence)
        session.viewed.connect(self._show)

    def _show(self, view: View) -> None:
        self.strip.show_view(view)
        self.count.setText(counted(len(self.strip.tiles), "token"))
