"""Pasted ids as tiles, with the training labels as a mask over them."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer.analysis.ids.decoding import token_text
from explorer.analysis.ids.mask import Mask
from explorer.display.tiles import TiledText, TileToken
from explorer.display.tokens import Look
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.gui.theme import theme
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.legend import LegendEntry
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiled_text.view import TileView
from explorer.gui.widgets.tiles import paint_outline, paint_tile
from explorer.progress import checkpoint
from explorer.translation import _


class MaskView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = Label(role="strong", wrap=True)
        self.warnings = Label(role="remark", wrap=True)
        self.tiles = TileView(_("The tokens that the labels train on"), TileStyle(14))
        legend = QHBoxLayout()
        legend.addWidget(LegendEntry(_paint_trained, _("Filled: trained on")))
        legend.addWidget(LegendEntry(_paint_masked, _("Outlined: masked")))
        legend.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.summary)
        column.addWidget(self.warnings)
        column.addWidget(self.tiles, 1)
        column.addLayout(legend)
        self.tiles.setMinimumHeight(36)

    def show_mask(self, mask: Mask | None, tiles: TiledText) -> None:
        self.summary.setText(mask.summary if mask else "")
        self.warnings.setText(" ".join(mask.warnings) if mask else "")
        self.warnings.setVisible(bool(mask and mask.warnings))
        self.tiles.show_text(tiles)
        if mask and True in mask.trained:
            self.tiles.reveal(mask.trained.index(True))


def mask_tiles(ids: list[int], mask: Mask, tokenizer: Tokenizer) -> TiledText:
    vocabulary, tokens, end = tokenizer.vocabulary, [], 0
    for id, trained in zip(ids, mask.trained, strict=True):
        checkpoint()
        known = id in vocabulary
        data = vocabulary.bytes_of(id) if known else token_text(id, tokenizer).encode()
        look = Look.SPECIAL if known and vocabulary.kind(id) is Kind.SPECIAL else Look.PLAIN
        start, end = end, end + len(data)
        spelling = vocabulary.spelling(id) if known else ""
        tokens.append(TileToken(start, end, data, spelling, id, look, 0, outlined=not trained))
    return TiledText(b"".join(token.bytes for token in tokens), tokens)


def _paint_trained(painter: QPainter, box: QRectF) -> None:
    paint_tile(painter, box, fill=theme.colors.token(0))


def _paint_masked(painter: QPainter, box: QRectF) -> None:
    paint_outline(painter, box, theme.colors.muted, 1.2)
