import pytest
from explorer.gui.tabs.explore.explain import panel as explain
from explorer.gui.tabs.explore.explain import replay
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.gui.theme import theme


@pytest.mark.parametrize("reduced", [False, True])
def test_the_inspector_starts_the_replay(explore, qtbot, monkeypatch, reduced):
    monkeypatch.setattr(replay, "BEAT", 250)
    theme.reduced_motion = reduced
    tab = explore("你好")
    tab.session.select(0)
    qtbot.mouseClick(explore().inspector.replay, Qt.MouseButton.LeftButton)
    panel, times = tab.panels.built["explain"], []
    panel.tools.moved.connect(lambda: times.append(panel.tools.time))
    qtbot.waitUntil(lambda: panel.tools.playing)
    qtbot.waitUntil(lambda: not panel.tools.playing)
    assert times[-1] == 2 and any(time % 1 for time in times) != reduced
    assert panel.sentence.text().startswith("No merge joins “E4 BD” with “A0”")
    assert not tab.inspector.steps.isVisible()
    panel.show_step(1)
    assert "merge 19,271" in panel.sentence.text()


def test_a_click_on_a_pre_token_keeps_the_selection(explore, qtbot):
    tab = explore("one unhappiness")
    panel = tab.panels.show_explain()
    tab.editor.selectAll()
    explore()
    box = next(box for box, part in panel.stages.tiles if part.text == "␣unhappiness")
    qtbot.mouseClick(panel.stages, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    explore()
    assert [outcome.id for outcome in panel.picture.tree.outcomes] == [14274, 42661]
    assert tab.editor.selection() == (0, 15)
    point = panel.view.transform().map(panel.picture.boxes[2].center()).toPoint()
    qtbot.mouseClick(panel.view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert tab.session.selected == 2


@pytest.mark.parametrize("model", ["gpt2", "bert-base-uncased", "t5-small"])
def test_a_picture_wider_than_the_window_paints_in_full(explore, model):
    panel = explore("unhappiness" * 9, f"{model}/tokenizer.json").panels.show_explain()
    explore()
    image = QImage(panel.picture.size.toSize(), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        panel.picture.paint(painter)
    assert image.width() > panel.view.width()
    for box in panel.picture.boxes.values():
        assert image.pixelColor((box.topLeft() + QPointF(4, 4)).toPoint()).alpha() == 255


def test_no_text_and_dropped_text(explore):
    panel = explore("\u200b", "bert-base-uncased/tokenizer.json").panels.show_explain()
    explore()
    assert "drops all of the text" in panel.sentence.text()
    explore("")
    assert (panel.sentence.text(), panel.picture) == (explain.HINT, None)


def test_it_rests_while_hidden_and_catches_up(explore):
    tab = explore("one")
    panel = tab.panels.show_explain()
    explore().panels.show_panel("tokens")
    explore("two")
    assert panel.stages.rows[0].text[0].text == "one"
    tab.panels.show_explain()
    explore()
    assert panel.stages.rows[0].text[0].text == "two"
