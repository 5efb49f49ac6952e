"""Questions, the closing tour's download, and what else a presenter does on a slide."""

import pytest
from PySide6.QtCore import Qt

from explorer.gui import embeddings
from explorer.gui.theme import theme
from tests.weights import REFERENCE, hub_files, shrunk

Key = Qt.Key


def go_to_question(hall, number):
    hall.start(number)
    hall.presentation.step([step.asking for step in hall.player.tour.steps].index(True))
    hall.settle()


def test_the_answer_waits_for_the_next_key_and_is_for_the_audiences_text(hall):
    go_to_question(hall, 1)
    hall.presentation.bar.typed.emit("猫é")
    hall.settle()
    assert hall.said == "Work it out, or guess. [猫é] : ?."
    hall.press(Key.Key_PageDown)
    assert "UTF-8 writes them as 5 bytes" in hall.said and "[E7] [8C] [AB]" in hall.said
    hall.press(Key.Key_PageUp)
    assert "5 bytes" not in hall.said and "[E7]" not in hall.said


@pytest.mark.parametrize("reduced", [False, True])
def test_a_question_about_a_merge_hides_the_winner_and_the_counts(hall, qtbot, reduced):
    theme.reduced_motion = reduced
    go_to_question(hall, 3)
    train = hall.window.tabs.current
    assert [bar.label for bar in train.bars.chart.bars] == [
        "b + u",
        "h + u",
        "p + u",
        "u + g",
        "u + n",
    ]
    assert {(bar.value, bar.figure) for bar in train.bars.chart.bars} == {(0, "?")}
    assert train.step_card.headline.text() == "Which pair is most frequent?"
    hall.press(Key.Key_Right)
    qtbot.waitUntil(lambda: train.step_card.headline.text().startswith("u + n"))
    assert train.bars.chart.bars[0].figure == "8"
    hall.press(Key.Key_Left)
    assert train.animation.moment.asked


def test_the_words_stand_in_the_order_that_settles_a_tie(hall):
    hall.start(3)
    hall.press(Key.Key_Right)
    scene = hall.window.tabs.current.session.view.scene
    assert [row.label for row in scene.rows] == ["× 7", "× 3", "× 10"]
    assert scene.growth.alphabet == "8 characters and <unk>"


@pytest.mark.parametrize("presenting", [False, True])
def test_the_caption_stays_with_the_tours_tab(hall, presenting):
    hall.start(1)
    hall.press(*[Key.Key_F5] * presenting)
    bar = hall.presentation.bar
    for back in (hall.presentation.resume.click, lambda: hall.window.show_tab("explore")):
        hall.window.show_tab("data")
        hall.settle()
        assert not bar.caption.isVisible() and not bar.title.isVisible()
        back()
        hall.settle()
        assert bar.caption.isVisible() and hall.slide.isVisible()
        assert hall.presentation.resume.isHidden()


def test_arabic_in_the_input_line_runs_from_the_right(hall):
    hall.start(1)
    hall.presentation.bar.typed.emit("مرحبا GPT!")
    hall.settle()
    line = hall.slide.box.document().firstBlock().layout().lineAt(0)
    first, latin, mark = (line.cursorToX(place)[0] for place in (1, 7, 10))
    assert mark < latin < first


def test_the_closing_tour_offers_the_table_and_then_shows_it(hall, server, monkeypatch):
    monkeypatch.setattr(embeddings, "confirm", lambda *_: True)
    server.serve_model("openai-community/gpt2", hub_files(shrunk(REFERENCE.token_to_id("q"))))
    hall.start(10)
    hall.press(*[Key.Key_Right] * 5)
    offer = hall.presentation.offer
    for words in ("Download GPT-2", "Download the embedding table…"):
        assert offer.text() == words and "[?]" in hall.said
        offer.click()
        hall.settle()
    assert offer.isHidden() and "[q] GPT-2: 1 token looks untrained" in hall.said


def test_typing_on_the_slide_of_many_cuts_keeps_every_character(hall):
    hall.start(7)
    hall.presentation.step(9)
    hall.settle()
    hall.press(Key.Key_H, Key.Key_E, Key.Key_L, Key.Key_P)
    assert hall.editor.toPlainText() == "help"
