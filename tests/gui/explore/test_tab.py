import json
import random
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication
from tokenizers import Tokenizer

from explorer.display.tokens import Look
from explorer.gui.worker import Job
from explorer.progress import checkpoint

BERT = "bert-base-uncased/tokenizer.json"


def ids(tab):
    return tab.session.tokens.document.encoding.ids


def total(tab):
    return tab.text.counts.tokens.value.text()


@pytest.fixture
def blocked_lane(window):
    """Call it to hold the urgent lane; set the event that it gives to let go."""
    release = threading.Event()

    def block():
        Job(window.state.worker).start(release.wait, lambda _: None, urgent=True)
        return release

    yield block
    release.set()


def test_counts(explore):
    counts = explore("Hello 你 🚀").text.counts
    figures = (counts.tokens, counts.characters, counts.bytes, counts.density, counts.cut)
    assert [figure.value.text() for figure in figures] == ["7", "9", "14", "2.00", "2"]
    assert counts.unknown.isHidden()


def test_an_empty_text(explore):
    explore("some words")
    tab = explore("")
    assert (total(tab), tab.table.model().rowCount(), tab.ribbon.lines) == ("0", 0, [])
    assert not tab.inspector.large_token.isVisible()


def test_typing_anywhere_gives_the_reference_ids(explore, qtbot, real):
    reference = Tokenizer.from_file(str(real("gpt2/tokenizer.json")))
    tab, chance = explore("It's 你好 🚀\r\n\n  नमस्ते 123 " * 30), random.Random(1)
    keys = [Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Return, *"as '1"]
    for _ in range(12):
        for _ in range(5):
            tab.editor.place_cursor(chance.randrange(len(tab.editor.map.data)))
            qtbot.keyClick(tab.editor, chance.choice(keys))
        assert ids(explore()) == reference.encode(tab.editor.toPlainText()).ids
        hues = tab.session.tokens.hues
        assert (hues[1:] != hues[:-1]).all()


def test_typing_recolours_no_other_token(explore):
    tab = explore("one two three four five six seven")
    before = tab.session.tokens.hues.tolist()
    tab.editor.place_cursor(len("one two"))
    tab.editor.insertPlainText(" and")
    after = explore().session.tokens.hues.tolist()
    assert after[:2] + after[3:] == before


def test_bands_stay_on_their_text_and_the_count_waits_for_the_worker(explore, blocked_lane):
    tab = explore("one two three")
    release = blocked_lane()
    tab.editor.insertPlainText("well ")
    tab.editor.viewport().repaint()
    waiting = list(tab.editor.token_boxes(2))
    assert total(tab) == "…"
    release.set()
    assert total(explore()) == "4"
    assert waiting == list(tab.editor.token_boxes(3)) != []


def test_bands_make_room_for_an_input_methods_unfinished_text(explore):
    tab = explore("one two")
    tab.editor.place_cursor(3)
    first, second = (next(tab.editor.token_boxes(index)) for index in (0, 1))
    QApplication.sendEvent(tab.editor, QInputMethodEvent("にほん", []))
    assert next(explore().editor.token_boxes(0)).right() == first.right()
    moved = next(tab.editor.token_boxes(1))
    assert moved.width() == pytest.approx(second.width(), abs=1)
    assert moved.left() > second.left() + 20


def test_typing_is_answered_during_a_long_job(explore, window, qtbot):
    def spin():
        while True:
            checkpoint()
            sum(range(10_000))

    tab = explore("")
    (training := Job(window.state.worker)).start(spin, print)
    qtbot.keyClicks(tab.editor, "ChatGPT")
    qtbot.waitUntil(lambda: total(tab) == "3")
    assert training.running


def test_the_keyboard_steps_through_all_four_views(explore, qtbot):
    tab = explore("Hi 你好")
    for _ in range(2):
        qtbot.keySequence(tab.editor, QKeySequence("Alt+Right"))
    explore()
    assert tab.table.currentIndex().row() == tab.session.selected == 2
    assert tab.editor.selection() == (3, 3)
    assert tab.inspector.large_token.text == "E4 BD"
    facts = {name: label.text() for name, label in tab.inspector.facts.items()}
    assert (facts["id"], facts["bytes"], facts["g-form"]) == ("19526", "E4 BD", "ä½")
    assert "CJK UNIFIED IDEOGRAPH-4F60" in tab.inspector.characters.accessibleDescription()
    assert "merge 19,271" in [step.caption for step in tab.inspector.steps.rows.steps]
    qtbot.keyClick(tab.table, Qt.Key.Key_Down)
    assert tab.session.selected == 3
    qtbot.keyClick(tab.ribbon, Qt.Key.Key_Right)
    assert tab.table.currentIndex().row() == 4


def test_hover_and_clicks_are_linked(explore, qtbot):
    tab = explore("one two three")
    qtbot.mouseMove(tab.editor.viewport(), next(tab.editor.token_boxes(1)).center().toPoint())
    assert tab.session.hovered == 1
    point = tab.ribbon.box_of(2).center().toPoint()
    qtbot.mouseMove(tab.ribbon.viewport(), point)
    assert tab.session.hovered == 2
    qtbot.mouseClick(tab.ribbon.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert (tab.table.currentIndex().row(), tab.editor.selection()) == (2, (7, 7))


def test_copy_takes_the_selection_or_everything(explore):
    tab = explore("New York你")

    def copied(form):
        tab.commands.copy(form)
        explore()
        return QApplication.clipboard().text()

    assert copied("ids") == "3791 1971 19526 254"
    assert copied("g-forms") == "New ĠYork ä½ ł"
    tab.editor.moveCursor(QTextCursor.MoveOperation.End)
    tab.editor.moveCursor(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor)
    assert copied("hex") == "E4 BD | A0"
    assert json.loads(copied("json"))[1] == {"id": 254, "token": "ł", "hex": "A0", "span": [10, 11]}


def test_zoom(explore, qtbot):
    tab = explore("word")
    before = next(tab.editor.token_boxes(0)).width()
    qtbot.keySequence(tab.editor, QKeySequence("Ctrl+="))
    assert next(explore().editor.token_boxes(0)).width() > before


def test_the_two_switches(explore, real):
    reference = Tokenizer.from_file(str(real(BERT)))
    tab = explore("a [MASK]", BERT)
    tab.text.add_special.click()
    assert ids(explore()) == reference.encode("a [MASK]").ids
    tab.text.parse_special.click()
    reference.encode_special_tokens = True
    assert ids(explore()) == reference.encode("a [MASK]").ids


def test_unknown_dropped_and_inserted_are_told_apart(explore):
    tab = explore("Tokenizing \x07🦦", BERT)
    tab.text.add_special.click()
    marks = explore().session.tokens.marks(0, len(tab.session.data))
    looks = [Look.INSERTED, Look.PLAIN, Look.PLAIN, Look.UNKNOWN, Look.INSERTED]
    assert [mark.look for mark in marks] == looks
    assert all(list(tab.editor.token_boxes(index)) for index in range(5))
    assert tab.table.model().index(2, 3).data() == "##izing"
    assert not tab.table.isColumnHidden(3)
    counts = tab.text.counts
    assert (counts.unknown.value.text(), counts.dropped.value.text()) == ("1", "1")


def test_tokens_from_one_character_divide_its_width(explore):
    tab = explore("한", BERT)
    boxes = [next(tab.editor.token_boxes(index)) for index in range(3)]
    assert boxes[0].right() < boxes[1].left() < boxes[1].right() < boxes[2].left()
    assert len(tab.ribbon.lines[0].tiles) == 3


def test_nothing_of_the_next_line_reaches_into_the_ribbon(explore):
    ribbon = explore("မြန်မာ နိုင်ငံ " * 8).ribbon
    assert len(ribbon.lines) == 1 and ribbon.verticalScrollBar().maximum()


def test_a_megabyte_on_one_line(explore, qtbot):
    tab = explore("many words, " * 85_000)
    tab.editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(tab.editor, "end")
    assert total(explore()) == "255,001"
    assert tab.table.currentIndex().row() == 255_000
    assert list(tab.editor.token_boxes(255_000))


def test_the_editor_has_its_height_back_after_the_other_panels(explore, window, settle):
    window.resize(1280, 680)
    tab = explore("Hello")
    settle(window.state)
    before = tab.editor.height()
    for title in [*tab.panels.titles, "tokens"]:
        window.explore.show_panel(title)
        settle(window.state)
    assert tab.editor.height() == before


def test_the_last_text_s_totals_do_not_stay_through_a_long_wait(explore, blocked_lane, qtbot):
    tab = explore("one")
    shown = tab.text.counts.bytes.value
    qtbot.waitUntil(lambda: shown.text() == "3")
    release = blocked_lane()
    tab.editor.setPlainText("another")
    qtbot.waitUntil(lambda: shown.text() == "…")
    release.set()
    qtbot.waitUntil(lambda: shown.text() == "7")
