import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence, QPainter
from PySide6.QtWidgets import QLabel

from explorer.gui.tabs.explore.inspector import why
from explorer.gui.theme import theme

BERT = "bert-base-uncased/tokenizer.json"
LEFT = Qt.MouseButton.LeftButton


@pytest.mark.parametrize("reduced", [False, True])
def test_the_tree_is_replayed(explore, qtbot, monkeypatch, reduced):
    monkeypatch.setattr(why, "_BEAT", 0.3)
    theme.reduced_motion = reduced
    explore("你好").session.select(0)
    panel, times = explore().inspector.why, []
    monkeypatch.setattr(
        panel.sentence, "setVisible", lambda _: times.append(panel.view.picture.time)
    )
    qtbot.mouseClick(panel.buttons.toggle, LEFT)
    assert panel.playback.playing
    qtbot.waitUntil(lambda: times[-1] == 2)
    assert times[0] == 0 and any(time % 1 for time in times) != reduced
    assert panel.sentence.text().startswith("No merge joins “E4 BD” with “A0”")
    panel.playback.seek(1)
    assert "merge 19,271" in panel.sentence.text()


def test_a_click_on_a_pre_token_keeps_the_selection(explore, qtbot):
    tab = explore("one unhappiness")
    stages, view = tab.inspector.stages, tab.inspector.why.view
    tab.inspector.lists_stages.click()
    tab.editor.selectAll()
    explore()
    box = next(box for box, part in stages.tiles if part.text == "␣unhappiness")
    qtbot.mouseClick(stages, LEFT, pos=box.center().toPoint())
    explore()
    assert [outcome.id for outcome in view.picture.tree.outcomes] == [14274, 42661]
    assert tab.editor.selection() == (0, 15)
    point = view.transform().map(view.picture.boxes[2].center()).toPoint()
    qtbot.mouseClick(view.viewport(), LEFT, pos=point)
    assert tab.session.selected == 2


def test_only_stages_that_changed_the_text_are_shown_unasked(explore):
    inspector = explore("cafe", BERT).inspector
    assert inspector.stages.isHidden()
    explore("Café")
    assert [row.title for row in inspector.stages.rows] == ["Typed", "Normalized"]
    inspector.lists_stages.click()
    assert len(inspector.stages.rows) == 6


@pytest.mark.parametrize("model", ["gpt2", "bert-base-uncased", "t5-small"])
def test_a_picture_wider_than_the_inspector_paints_in_full(explore, model):
    view = explore("unhappiness" * 9, f"{model}/tokenizer.json").inspector.why.view
    image = QImage(view.picture.size.toSize(), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        view.picture.paint(painter)
    assert image.width() > view.width() and view.horizontalScrollBar().maximum()
    for box in view.picture.boxes.values():
        assert image.pixelColor((box.topLeft() + QPointF(4, 4)).toPoint()).alpha() == 255


def test_no_text_and_dropped_text(explore):
    inspector = explore("\u200b", BERT).inspector
    assert "drops all of the text" in inspector.why.sentence.text()
    explore("")
    assert inspector.hint.isVisible() and inspector.why.view.picture is None


def test_it_is_enlarged_and_closed_and_then_does_no_work(explore, qtbot):
    tab = explore("one")
    inspector, width = tab.inspector, tab.inspector.width()
    qtbot.keySequence(tab.editor, QKeySequence("Ctrl+Shift+I"))
    explore()
    assert inspector.width() > 2 * width
    qtbot.waitUntil(lambda: inspector.why.x() > inspector.facts.x() + 200)
    qtbot.keySequence(tab.editor, QKeySequence("Ctrl+I"))
    explore("two")
    assert inspector.isHidden() and inspector.answer is None
    qtbot.keySequence(tab.editor, QKeySequence("Ctrl+I"))
    explore()
    assert inspector.large_token.text == "two" and abs(inspector.width() - width) < 5


def test_the_spelling_has_the_name_of_its_kind_and_explains_itself(explore):
    for vocabulary, term, word in ((None, "Ġ form", "Ċ"), (BERT, "Spelling", "##ing")):
        tab = explore("a b", vocabulary)
        (title,) = (each for each in tab.inspector.findChildren(QLabel) if each.text() == term)
        assert word in title.toolTip() and word in tab.views.tiles.view.describe(1)
        assert tab.views.show_panel("table").model().columns[3].title == term
        tab.views.show_panel("tiles")
