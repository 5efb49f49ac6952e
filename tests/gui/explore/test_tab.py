import json
import random
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication
from tokenizers import Tokenizer

from explorer.display.tokens import Look
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.worker import Job
from explorer.progress import checkpoint
from tests.gui.places import in_explore
from tests.references import ours, reference

BERT = "bert-base-uncased/tokenizer.json"


def ids(tab):
    return tab.session.tokens.document.encoding.ids


def total(tab):
    return tab.inputs.footer.count.text()


@pytest.fixture
def blocked_lane(window):
    """Call it to hold the urgent lane; set the event that it gives to let go."""
    release = threading.Event()

    def block():
        Job(window.state.worker).start(release.wait, lambda _: None, urgent=True)
        return release

    yield block
    release.set()


def test_counts(explore, window):
    tab = explore("Hello 你 🚀")
    said = "9 characters · 14 bytes · 2.00 bytes per token · 2 characters are cut apart"
    assert (total(tab), tab.inputs.footer.summary.whole) == ("7", said)
    window.state.vocabularies.add(OpenVocabulary(ours("cl100k_base.tiktoken")))
    other = len(reference("cl100k_base.tiktoken").encode("Hello 你 🚀"))
    assert f"{other} tokens with cl100k_base" in explore().inputs.footer.summary.whole


def test_a_selection_inside_a_token_is_warned_of(explore):
    tab = explore("Say: Answer now")
    tab.editor.select(5, 11)
    caution = explore().inputs.footer.caution
    assert caution.isVisible() and caution.text().startswith("The selection starts inside")
    tab.editor.select(4, 11)
    explore()
    assert caution.isHidden()


def test_an_empty_text(explore):
    explore("some words")
    tab = explore("")
    assert (total(tab), tab.views.tiles.view.lines) == ("0", [])
    assert tab.views.show_panel("table").model().rowCount() == 0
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


def test_the_keyboard_steps_through_every_view(explore, qtbot):
    tab = explore("Hi 你好")
    table = tab.views.show_panel("table")
    for _ in range(2):
        qtbot.keySequence(tab.editor, QKeySequence("Ctrl+G"))
    explore()
    assert table.currentIndex().row() == tab.session.selected == 2
    assert tab.editor.selection() == (3, 3)
    assert tab.inspector.large_token.text == "E4 BD"
    facts = {name: label.text() for name, label in tab.inspector.facts.values.items()}
    assert (facts["Id"], facts["Bytes"], facts["Ġ form"]) == ("19526", "E4 BD", "ä½")
    assert "CJK UNIFIED IDEOGRAPH-4F60" in tab.inspector.characters.accessibleDescription()
    assert 19_271 in [node.merge for node in tab.inspector.why.view.picture.tree.merges]
    qtbot.keyClick(table, Qt.Key.Key_Down)
    assert tab.session.selected == 3
    qtbot.keyClick(tab.views.show_panel("tiles").view, Qt.Key.Key_Right)
    assert table.currentIndex().row() == 4


def test_hover_and_clicks_are_linked(explore, qtbot):
    tab = explore("one two three")
    qtbot.mouseMove(tab.editor.viewport(), next(tab.editor.token_boxes(1)).center().toPoint())
    assert tab.session.hovered == 1
    point = tab.views.tiles.view.box_of(2).center().toPoint()
    qtbot.mouseMove(tab.views.tiles.view.viewport(), point)
    assert tab.session.hovered == 2
    qtbot.mouseClick(tab.views.tiles.view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert (tab.session.selected, tab.editor.selection()) == (2, (7, 7))


def test_copy_takes_the_selection_or_everything(explore):
    tab = explore("New York你")

    def copied(form):
        tab.commands.copy(form)
        explore()
        return QApplication.clipboard().text()

    assert copied("ids") == "3791 1971 19526 254"
    assert copied("spellings") == "New ĠYork ä½ ł"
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
    tab.text.add_special.trigger()
    assert ids(explore()) == reference.encode("a [MASK]").ids
    tab.text.parse_special.trigger()
    reference.encode_special_tokens = True
    assert ids(explore()) == reference.encode("a [MASK]").ids


def test_unknown_dropped_and_inserted_are_told_apart(explore, qtbot):
    tab = explore("Tokenizing \x07🦦", BERT)
    tab.text.add_special.trigger()
    marks = explore().session.tokens.marks(0, len(tab.editor.map.data))
    looks = [Look.INSERTED, Look.PLAIN, Look.PLAIN, Look.UNKNOWN, Look.INSERTED]
    assert [mark.look for mark in marks] == looks
    assert all(list(tab.editor.token_boxes(index)) for index in range(5))
    assert tab.views.show_panel("table").model().index(2, 3).data() == "##izing"
    badge = tab.inputs.badge
    qtbot.waitUntil(lambda: badge.current)
    assert [note.title for note in badge.notes] == ["1 unknown token", "1 dropped character"]


def test_tokens_from_one_character_divide_its_width(explore):
    tab = explore("한", BERT)
    boxes = [next(tab.editor.token_boxes(index)) for index in range(3)]
    assert boxes[0].right() < boxes[1].left() < boxes[1].right() < boxes[2].left()
    assert len(tab.views.tiles.view.lines[0].tiles) == 3


def test_a_megabyte_on_one_line(explore, qtbot):
    tab = explore("many words, " * 85_000)
    tab.editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(tab.editor, "end")
    assert total(explore()) == "255,001"
    assert tab.views.show_panel("table").currentIndex().row() == 255_000
    assert list(tab.editor.token_boxes(255_000))


def test_no_strip_of_views_moves_when_one_is_chosen(explore, window):
    tab, places = explore("Hello"), set()
    for place in in_explore(window):
        explore()
        if " as " in place:
            bars = (card.bar.mapTo(window, QPoint()).toTuple() for card in (tab.inputs, tab.views))
            places.add(tuple(bars))
    assert len(places) == 1


def test_the_last_text_s_totals_do_not_stay_through_a_wait(explore, blocked_lane):
    tab = explore("one")
    shown = tab.inputs.footer.summary
    assert shown.whole.startswith("3 characters")
    release = blocked_lane()
    tab.editor.setPlainText("another")
    assert shown.whole == ""
    release.set()
    explore()
    assert shown.whole.startswith("7 characters")
