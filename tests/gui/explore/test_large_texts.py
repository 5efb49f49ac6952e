"""What makes a large text quick must not show: filling in parts, and keeping pictures."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication

from explorer.display.tiles import TiledText
from explorer.gui.theme import theme
from explorer.gui.widgets.text_edit import textmap
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.widgets.tiled_text.layout import TileLayout
from explorer.gui.widgets.tiled_text.style import TileStyle
from tests.references import reference

GPT2 = "gpt2/tokenizer.json"
ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))
BITS = ["word ", "\n", "\r\n", "नमस्ते", "😀", "\ufeff", " العالم", "你好", "e\u0301"]


@pytest.fixture
def box(qtbot):
    qtbot.addWidget(box := ExactTextEdit())
    return box


@pytest.mark.parametrize("seed", range(4))
def test_a_text_is_whole_at_once_and_reaches_qt_in_parts(box, qtbot, monkeypatch, seed):
    monkeypatch.setattr(textmap, "_PART", 20_000)
    rng = random.Random(seed)
    text = "".join(rng.choice(BITS) * rng.choice([1, 1, 9, 6000]) for _ in range(40))
    box.setPlainText(text)
    assert box.map.waiting and box.toPlainText() == text
    qtbot.waitUntil(lambda: not box.map.waiting, timeout=30_000)
    rows = [box.map.row(number)[1] for number in range(box.blockCount())]
    assert "".join(rows) == text
    assert max(map(len, rows)) <= textmap.LONGEST_ROW + 1
    assert box.document().characterCount() - 1 == box.map.length
    assert box.map.offset(box.map.length) == len(text.encode())


def test_what_is_done_while_a_text_fills_is_done_to_all_of_it(box, qtbot):
    text = "line\n" * 20_000
    box.setPlainText(text)
    box.selectAll()
    assert box.selection() == (0, len(text))
    box.setPlainText(text + "a")
    qtbot.keyClick(box, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(box, "b")
    assert box.toPlainText() == text + "ab"
    box.undo()
    box.undo()
    assert box.map.waiting and box.toPlainText() == text
    box.select(len(text) - 5, len(text))
    assert box.selection() == (len(text) - 5, len(text))


def on_screen(widget):
    QApplication.processEvents()
    place = QRect(widget.mapTo(widget.window(), QPoint()), widget.size())
    return widget.screen().grabWindow(widget.window().winId(), *place.getRect()).toImage()


@pytest.mark.parametrize(
    ("vocabulary", "bits"),
    [
        ("gpt2", [*BITS, "word ", " العالم"]),
        ("gpt2", [each.replace("\n", " ") for each in BITS]),
        ("bert-base-uncased", ["word ", "\n", "\x07", "a", "."]),
    ],
)
def test_tiles_after_edits_are_laid_out_and_painted_as_afresh(explore, qtbot, vocabulary, bits):
    rng = random.Random(0)
    tab = explore("".join(rng.choices(bits, k=120)), f"{vocabulary}/tokenizer.json")
    view = explore().views.tiles.view
    for _ in range(ROUNDS * 25):
        text, place = tab.editor.toPlainText(), rng.randrange(40)
        start, end = (len(text[:each].encode()) for each in (place, place + rng.randrange(3)))
        tab.editor.replace(start, end, rng.choice([*bits, "", "s"]))
        qtbot.waitUntil(lambda: tab.session.exact)
        painted, shown = on_screen(view), view.lines
        view.set_style(view.tile_style)
        view.viewport().update()
        assert shown == view.lines
        assert painted == on_screen(view)


def test_bands_after_a_key_are_painted_as_afresh(explore, qtbot):
    rng = random.Random(0)
    editor = explore("".join(rng.choices(BITS, k=40))).editor
    editor.clearFocus()  # or the cursor would blink
    for _ in range(ROUNDS * 15):
        editor.place_cursor(len(editor.toPlainText()[: rng.randrange(40)].encode()))
        qtbot.keyClicks(editor, rng.choice(["a", " the ", "W" * 9]))
        qtbot.waitUntil(lambda: editor._session.settled)
        painted = on_screen(editor)
        theme.changed.emit()
        assert painted == on_screen(editor)


def test_a_leading_space_does_not_widen_a_tile_that_shares_a_word_with_hex():
    def width(parts):
        line = TileLayout(TiledText.of_parts(parts), TileStyle(), 2000).one_line()
        return line.tiles[0].box.width()

    first = " الع".encode()
    assert width([first, b"\xd8", b"\xa7"]) == pytest.approx(width([first, "ا".encode()]))


def test_encoding_a_long_text_shows_its_progress_and_can_be_cancelled(explore, window):
    tab = explore("")
    tab.editor.setPlainText("a line of text\n" * 80_000)
    assert window.tasks.label.text() == "Encoding…"
    window.tasks.cancel.click()
    assert "cancelled" in explore().views.problem.text() and tab.session.tokens is None
    tab.editor.replace(7, len(tab.editor.map.data), "")
    assert explore().session.tokens.document.encoding.ids == reference(GPT2).encode("a line ")
