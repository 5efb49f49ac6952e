"""The user's sentence, cut by the vocabulary as it is at this step."""

from dataclasses import replace
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.display.tiles import TiledText
from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.tabs.train.session import View
from explorer.gui.tabs.train.spelling import tiled
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiled_text.view import TileView
from explorer.training.settings import UNKNOWN
from explorer.translation import _, ngettext

_SIZE, _SMALLEST, _MOST_LINES = 16, 13, 4


class Sentence(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.edit = QLineEdit(maxLength=300, placeholderText=_("Type a sentence"))
        self.edit.setObjectName("trainSentence")
        self.edit.setAccessibleName(_("Your sentence"))
        self.count = Label(role="muted")
        self.count.setMinimumWidth(72)
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.strip = TileView(_("Your sentence in tokens"), fitted=True)
        self._view: View | None = None
        self._before = self._after = TiledText()

        title = Label(_("Your sentence").upper(), "title")
        title.setMinimumWidth(112)
        header = row_in(None, title, self.edit, self.count, grows=self.edit)
        column_in(self, header, self.strip, grows=self.strip).setSpacing(2)

    def show_moment(self, moment: Moment) -> None:
        if moment.view is not self._view:
            self._take(moment.view)
        done = moment.phase is Phase.RECOUNT if moment.phase else moment.time >= 0.5
        text, count = (self._after if done else self._before), self.count
        if self.strip.text is not text:
            self.strip.show_text(text, keep_place=True)
            tokens = len(text.tokens)
            count.setText(
                ngettext("{count:,} token", "{count:,} tokens", tokens).format(count=tokens)
            )
        fusing = moment.phase in (Phase.WINNER, Phase.FUSE)
        if fusing and len(self._after.tokens) < len(text.tokens):
            self.strip.show_fusion(self._after, moment.fusion)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ask_for_room()

    def _ask_for_room(self) -> None:
        """One line, or for a long sentence some more in small tiles, if the card has the room."""
        style = self.strip.tile_style
        under = len(style.under) * style.under_height
        least = style.steady * style.above_height + style.tile_height + under + 11
        layout = TileLayout(self._before, replace(style, size=_SMALLEST), self.width())
        most = max([least, *(int(line.bottom) for line in islice(layout.lines(), _MOST_LINES))])
        self.strip.setMinimumHeight(least)
        self.setMaximumHeight(self.edit.sizeHint().height() + 2 + most)

    def _take(self, view: View) -> None:
        self._view, made = view, view.scene.merge[-1] if view.scene.merge else None
        self._before = tiled(view.sentence_before, typed=view.text)
        self._after = tiled(view.sentence, made, view.text)
        tokens = view.sentence
        trainer, style = view.run.settings.trainer, TileStyle(_SIZE, view.under, han=view.han)
        # Where characters can be cut into bytes, the room above stays from step to step.
        above = not view.text.isascii() and (
            trainer.byte_level
            or trainer.byte_fallback
            or any(line.brackets for line in TileLayout(self._before, style, self.width()).lines())
        )
        style = replace(style, steady=above or any(token.spelling == UNKNOWN for token in tokens))
        if style != self.strip.tile_style:
            self.strip.set_style(style)
        self._ask_for_room()
        self.strip.setAccessibleDescription(" ".join(map(view.show, tokens)))
