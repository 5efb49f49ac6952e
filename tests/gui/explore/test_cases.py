"""Texts that other tokenizer viewers show wrongly. The expectations are model-labelled."""

from itertools import chain, combinations, pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QLabel

from explorer.gui.theme import theme

CL100K, O200K = "cl100k_base.tiktoken", "o200k_base.tiktoken"
GPT2, ROBERTA = "gpt2/tokenizer.json", "roberta-base/tokenizer.json"


def boxes(tab, index):
    return list(tab.editor.token_boxes(index))


def cursor_x(editor, position):
    cursor = editor.textCursor()
    cursor.setPosition(position)
    return editor.cursorRect(cursor).left()


def column(tab, number):
    model = tab.views.show_panel("table").model()
    return [model.index(row, number).data() for row in range(model.rowCount())]


def ink(editor, box):
    """How many pixels inside a band are darker than any band."""
    image = editor.viewport().grab(box.toAlignedRect()).toImage()
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return int((rows[:, : image.width()] < 170).sum())


@pytest.mark.parametrize(
    ("text", "vocabulary", "count"),
    [
        ("鬱金香と튜립", CL100K, 11),
        ("👩🏽\u200d🚀 go", O200K, 8),
        ("🦦🦦 two otters", CL100K, 9),
        ("𝐀\nnext ✅ line", CL100K, 8),
        ("בוקר טוב ok", GPT2, 10),
        ("say صباح الخير 12", GPT2, 12),
        ("if x<y and <b>z</b> &amp; w", CL100K, 15),
        ("<s>kept</s>", ROBERTA, 3),
        ("a\n\n\tb   ", CL100K, 4),
        ("\n\u200b\n", O200K, 2),
    ],
)
def test_each_token_has_a_band_of_its_own_that_selects_it(explore, qtbot, text, vocabulary, count):
    tab = explore(text, vocabulary)
    assert tab.findChild(QLabel, "tokenCount").text() == str(count)
    assert "\ufffd" not in "".join(column(tab, 2))
    bands = [boxes(tab, index) for index in range(count)]
    assert not any(a.intersects(b) for a, b in combinations(chain(*bands), 2))
    assert all(a != b for a, b in pairwise(tab.session.tokens.hues))
    for index, (box, *_) in enumerate(bands):
        assert tab.editor.viewport().rect().contains(box.toRect())
        assert tab.editor.token_at(box.center()) == index
    # No format divides the text, so it is shaped as a whole.
    block = tab.editor.document().firstBlock()
    assert len(block.textFormats()) <= 1
    assert not block.layout().formats()


def test_a_click_selects_a_part_of_a_character(explore, qtbot):
    tab = explore("你")
    for index, remark in [(1, "Last 1 of the 3 bytes"), (0, "First 2 of the 3 bytes")]:
        point = boxes(tab, index)[0].center().toPoint() + QPoint(0, index * 9)
        qtbot.mouseClick(tab.editor.viewport(), Qt.MouseButton.LeftButton, pos=point)
        assert explore().inspector.remark.text() == f"{remark} of 你 (U+4F60)"


@pytest.mark.parametrize(
    ("text", "token", "units"),
    [("🦦🦦 two otters", "␣two", (4, 8)), ("𝐀\nnext ✅ line", "␣line", (9, 14))],
)
def test_bands_do_not_drift_after_wide_characters(explore, text, token, units):
    tab = explore(text, CL100K)
    (box,) = boxes(tab, column(tab, 2).index(token))
    expected = [cursor_x(tab.editor, unit) for unit in units]
    assert [box.left(), box.right()] == pytest.approx(expected, abs=2)


def test_bands_follow_the_reading_order_where_it_changes(explore):
    tab = explore("say صباح الخير 12")
    middles = [boxes(tab, index)[-1].center().x() for index in range(12)]
    say, *arabic, number = middles
    assert arabic == sorted(arabic, reverse=True)
    assert say < number < min(arabic)


@pytest.mark.parametrize(("text", "vocabulary"), [("a\n\n\tb   ", CL100K), ("\n\u200b\n", O200K)])
def test_tokens_without_ink_have_a_mark(explore, text, vocabulary):
    tab = explore(text, vocabulary)
    theme.set_mode("light")
    tab.editor.clearFocus()
    tab.session.selected = None
    for index in range(len(tab.session.tokens)):
        assert all(ink(tab.editor, box) for box in boxes(tab, index))


def test_markup_stays_text(explore):
    tab = explore("<s>kept</s>", ROBERTA)
    assert column(tab, 2) == ["<s>", "kept", "</s>"]
    rendered = QTextDocument()
    rendered.setHtml(
        tab.views.show_panel("table").model().index(0, 2).data(Qt.ItemDataRole.ToolTipRole)
    )
    assert rendered.toPlainText() == "<s>"
    rendered.setHtml(tab.editor.describe(0))
    assert rendered.toPlainText().startswith("Token 0: <s>")
    assert {label.textFormat() for label in tab.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize(
    ("text", "ids"),
    [("5\u00a0kg\u00a0net", [20, 4194, 7501, 4194, 4816]), ("up\u2028down", [455, 378, 101, 2996])],
)
def test_the_editor_passes_text_on_unchanged(explore, text, ids):
    assert column(explore(text, CL100K), 1) == list(map(str, ids))
