"""Every mark that the views draw, with its meaning. The samples use the views' own painters."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from explorer.display.tiles import TileToken, by_mask
from explorer.display.tokens import Look
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.comparison_marks import paint_agreed, paint_renumbered, paint_wedge
from explorer.gui.widgets.legend import Paint, paint_sample
from explorer.gui.widgets.swatch import paint_dropped, paint_swatch
from explorer.gui.widgets.text_marks import paint_blank, paint_cut, paint_pin
from explorer.gui.widgets.tiled_text.line import PlacedBracket
from explorer.gui.widgets.tiled_text.painting import paint_bracket
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiles import paint_outline, paint_text
from explorer.translation import _

_EM = 18


def marks() -> list[tuple[Paint, str]]:
    def tile(text: str, look: Look = Look.PLAIN) -> Paint:
        return partial(_tile, text, look)

    def sample(token: TileToken, text: str) -> Paint:
        return partial(paint_sample, token, text=text)

    token = TileToken(0, 0, b"", hue=0)
    return [
        (tile("the"), _("A token. Colours only tell neighbours apart.")),
        (_selected, _("The selected token. In Train, the pair that is merged.")),
        (tile("E4 BD"), _("A token that is only part of a character, as its bytes in hex.")),
        (_bracket, _("The tiles under a bracket together spell the characters above it.")),
        (_cut, _("A dashed line: this character is in more than one token.")),
        (tile("‹E4›"), _("In a sentence, a byte that is not a whole character.")),
        (tile("␣ ↵ ⇥"), _("A space, a newline and a tab, in a tile.")),
        (partial(_blanks, " \n\t"), _("A space, a newline and a tab, in the text.")),
        (partial(_blanks, "\u00a0\u200b"), _("An unusual space, and an invisible character.")),
        (tile("◌ा"), _("A combining mark, with a circle in place of its letter.")),
        (tile("<s>", Look.SPECIAL), _("A special token.")),
        (_inserted, _("A token that the tokenizer adds. It is not in the text.")),
        (tile("<unk>", Look.UNKNOWN), _("An unknown token. The text that it stands for is lost.")),
        (
            sample(token._replace(untrained=True), "xyz"),
            _("A folded corner: the model seems never to have been trained on this token."),
        ),
        (paint_dropped, _("Dropped text, which is in no token.")),
        (sample(token._replace(outlined=True), "user"), _("A token of the chat template.")),
        (sample(by_mask(token, True), "the"), _("A token that the model is trained on.")),
        (sample(by_mask(token, False), "the"), _("A token that the training mask leaves out.")),
        (_agreed, _("In Compare, a token that all the vocabularies cut alike.")),
        (_renumbered, _("In Compare, the same token with another id.")),
        (_wedge, _("In Compare, a cut that not all the vocabularies make.")),
    ]


def _write(painter: QPainter, box: QRectF, text: str) -> None:
    painter.setFont(mono_font(13) if text.isascii() else ui_font(16))
    paint_text(painter, box, text, theme.colors.text)


def _tile(text: str, look: Look, painter: QPainter, box: QRectF) -> None:
    paint_swatch(painter, box, look, 0)
    _write(painter, box, text)


def _selected(painter: QPainter, box: QRectF) -> None:
    _tile("the", Look.PLAIN, painter, box)
    paint_outline(painter, box)


def _bracket(painter: QPainter, box: QRectF) -> None:
    paint_bracket(painter, PlacedBracket(box=box, text="你", offset=0, note=""), TileStyle(14))


def _cut(painter: QPainter, box: QRectF) -> None:
    _write(painter, box.translated(0, -3), "你")
    paint_cut(painter, box.center().x() - 11, box.center().x() + 11, box.bottom() - 3, _EM)


def _blanks(characters: str, painter: QPainter, box: QRectF) -> None:
    paint_swatch(painter, box, Look.PLAIN, 0)
    part = QRectF(box.left(), box.top(), box.width() / len(characters), box.height())
    for character in characters:
        paint_blank(painter, character, part, box.center().y() + 6, _EM)
        part.translate(part.width(), 0)


def _inserted(painter: QPainter, box: QRectF) -> None:
    paint_pin(painter, QRectF(box.left(), box.top(), 8, box.height()))
    _tile("<s>", Look.INSERTED, painter, box.adjusted(14, 0, 0, 0))


def _agreed(painter: QPainter, box: QRectF) -> None:
    paint_agreed(painter, box)
    _write(painter, box, "the")


def _renumbered(painter: QPainter, box: QRectF) -> None:
    _agreed(painter, box)
    paint_renumbered(painter, box)


def _wedge(painter: QPainter, box: QRectF) -> None:
    middle, foot = box.center().x(), box.bottom() - 6
    _tile("un", Look.PLAIN, painter, QRectF(box.topLeft(), QPointF(middle - 1, foot)))
    _tile(
        "do",
        Look.PLAIN,
        painter,
        QRectF(QPointF(middle + 1, box.top()), QPointF(box.right(), foot)),
    )
    paint_wedge(painter, QPointF(middle, foot - 1))
