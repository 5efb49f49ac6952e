import random
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSlider

from explorer.display.tiles import DocumentTiles, TiledText
from explorer.engine.document import Document
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiled_text.view import TileView
from tests.references import ours

GPT2, BERT = "gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json"
PARTS = [
    "你",
    "स्ते",
    "مرحبا",
    "שלום",
    "👨‍👩‍👧",
    "🇯🇵",
    " ",
    "\n",
    "\r\n",
    "ab",
    "(1.5)",
    "\u200b",
    "한",
    "ﷺ",
    "\0",
]


def lines_of(text, name=GPT2, width=2000, **style):
    tiled = TiledText.of(Document.of(ours(name), text, add_special=True))
    return list(TileLayout(tiled, TileStyle(**style), width).lines())


def test_partial_tokens_are_hex_under_whole_clusters():
    (line,) = lines_of("hi你स्ते👨‍👩‍👧")
    assert [tile.cell.text for tile in line.tiles[:3]] == ["hi", "E4 BD", "A0"]
    assert [each.text for each in line.brackets] == ["你", "स्ते", "👨‍👩‍👧"]
    above = line.brackets[0].box
    assert (above.left(), above.right()) == pytest.approx(
        (line.tiles[1].box.left(), line.tiles[2].box.right())
    )


def test_a_mixed_line_is_in_bidirectional_order():
    (line,) = lines_of("مال one two")
    from_left = [tile.cell.text for tile in sorted(line.tiles, key=lambda tile: tile.box.left())]
    assert from_left == ["␣one", "␣two", "\u200dال", "م\u200d"]
    assert [each.text for each in line.brackets] == ["مال"]
    assert line.tiles[0].box.right() > 1990


def test_dropped_inserted_and_unknown_tokens():
    (line,) = lines_of("a\u200b 🚀", BERT)
    shown = [(tile.cell.number, tile.cell.text) for tile in line.tiles]
    assert shown == [(0, "[CLS]"), (1, "a"), (None, "‹U+200B›␣"), (2, "[UNK]"), (3, "[SEP]")]
    assert [each.text for each in line.brackets] == ["🚀"]


@pytest.mark.parametrize(
    "name", [GPT2, BERT, "t5-small/spiece.model", "mistral/tokenizer.model.v1"]
)
def test_every_token_is_placed_once_inside_the_width(name):
    chance = random.Random(5)
    for _ in range(25):
        text, width = (
            "".join(chance.choices(PARTS, k=chance.randrange(12))),
            chance.randrange(150, 900),
        )
        lines = lines_of(text, name, width, by_byte=chance.random() < 0.3)
        tiles = [tile for line in lines for tile in line.tiles if tile.cell.number is not None]
        count = len(ours(name).encode(text, add_special=True))
        assert [tile.cell.number for tile in tiles] == list(range(count)), text
        assert [number for line in lines for number in line.tokens] == list(range(count))
        every = [tile.box for line in lines for tile in line.tiles]
        assert all(box.left() >= 0 and box.right() <= width for box in every), text
        assert not any(a.intersects(b) for a, b in combinations(every, 2)), text


def test_a_long_line_is_read_only_where_it_is_shown(qtbot):
    class Counted(DocumentTiles):
        asked = 0

        def token(self, index):
            self.asked += 1
            return super().token(index)

    document = Document.of(ours(GPT2), "你好 world " * 20_000)
    tokens, view = Counted(document), TileView("Tiles")
    qtbot.addWidget(view)
    view.resize(800, 300)
    view.show()
    view.show_text(TiledText(document.data, tokens))
    for number in (len(tokens) // 2, len(tokens) - 1, 5):
        view.reveal(number)
        assert view.box_of(number).bottom() < 300
    view.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMaximum)
    assert view.box_of(len(tokens) - 1)
    first = view.lines[0].tokens.start
    qtbot.keyClick(view, Qt.Key.Key_Up)
    assert 0 < first - view.lines[0].tokens.start < 40
    assert tokens.asked < 4000


def test_scrolling_to_the_last_paragraph_keeps_the_view_full(qtbot):
    view = TileView("Tiles")
    qtbot.addWidget(view)
    view.resize(400, 200)
    view.show()
    view.show_text(TiledText.of_parts([b"a\n"] * 30))
    view.reveal(29)
    assert [line.tokens.start for line in view.lines] == [26, 27, 28, 29]


def test_a_fitted_view_shrinks_its_tiles_until_all_show(qtbot):
    view = TileView("Tiles", TileStyle(64, centred=True), fitted=True)
    qtbot.addWidget(view)
    view.resize(600, 200)
    view.show()
    view.show_text(TiledText.of_parts([bytes([byte]) for byte in "澁谷直樹です".encode()]))
    assert view.box_of(17).bottom() < 200
    assert view.verticalScrollBar().maximum() == 0
