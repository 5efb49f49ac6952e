import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from explorer.gui.tabs.explore.tiles import replay
from explorer.gui.theme import theme
from tests.references import reference


def shown(tab):
    return [tile.cell.text for line in tab.views.tiles.view.lines for tile in line.tiles]


def test_tiles_follow_typing_and_an_input_method(explore, qtbot):
    tab = explore("")
    qtbot.keyClicks(tab.views.tiles.view, "hi")
    event = QInputMethodEvent()
    event.setCommitString("你")
    QApplication.sendEvent(tab.editor, event)
    assert shown(explore()) == ["hi", "E4 BD", "A0"]
    assert tab.editor.isVisible()


def test_the_pointer_and_the_keys_are_linked(explore, qtbot):
    tab = explore("one two\nthree four")
    view = tab.views.tiles.view
    point = view.box_of(1).center().toPoint()
    qtbot.mouseMove(view.viewport(), point)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert (tab.session.hovered, tab.session.selected) == (1, 1)
    for key, number in ((Qt.Key.Key_Left, 0), (Qt.Key.Key_Down, 3), (Qt.Key.Key_End, 4)):
        qtbot.keyClick(view, key)
        assert tab.session.selected == view.selected == number


def test_only_the_tiles_follow_the_slider(explore):
    tab = explore(" the")
    bar = tab.views.tiles.replay
    bar.slider.setValue(1)
    assert shown(explore()) == ["␣t", "h", "e"]
    assert bar.notice.text() == "3 tokens so far: not the model's ids."
    assert tab.inputs.footer.count.text() == "1"
    tab.commands.copy("ids")
    explore()
    assert QApplication.clipboard().text() == str(*reference("gpt2/tokenizer.json").encode(" the"))
    assert shown(explore(" to")) == ["␣t", "o"]
    assert not explore(None, "bert-base-uncased/tokenizer.json").views.tiles.replay.isVisible()
    assert shown(tab) == ["␣", "to"]


@pytest.mark.parametrize("reduced", [False, True])
def test_play_stops_at_each_merge_of_the_text(explore, qtbot, monkeypatch, reduced):
    monkeypatch.setattr(replay, "BEAT", 0.3)
    theme.reduced_motion = reduced
    tab, seen, fusions = explore(" the"), [], []
    bar, view = tab.views.tiles.replay, tab.views.tiles.view
    fuse = view.show_fusion
    monkeypatch.setattr(view, "show_fusion", lambda *a: (fusions.append(a), fuse(*a), view.grab()))
    bar.moved.connect(
        lambda: seen.append((bar.cut.position if bar.cut else 50_000, "|".join(shown(tab))))
    )
    bar.buttons.toggle.click()
    qtbot.waitUntil(lambda: bar.cut is None and not bar.playback.playing, timeout=30_000)
    assert seen == [(0, "␣|t|h|e"), (1, "␣t|h|e"), (3, "␣t|he"), (7, "␣the"), (50_000, "␣the")]
    assert bool(fusions) != reduced
    assert not bar.notice.isVisible()


def test_han_forms_suit_the_text_unless_they_are_chosen(explore, window):
    installed = QFontDatabase.hasFamily("Noto Sans CJK JP")
    for text, forms, region in (
        ("直す", "auto", "JP"),
        ("简直", "auto", "SC"),
        ("简直", "ja", "JP"),
    ):
        theme.set_han_forms(forms)
        families = explore(text).editor.font().families()
        assert (f"Noto Sans CJK {region}" in families) == installed
    stored = window.state.settings.snapshot()
    assert stored["han_forms"] == "ja"


def test_code_points_turn_the_tiles_into_bytes(explore):
    tab = explore("a你")
    tab.views.tiles.under["code-points"].trigger()
    assert shown(tab) == ["61", "E4 BD", "A0"]
    (line,) = tab.views.tiles.view.lines
    assert [each.note for each in line.brackets] == ["U+0061", "U+4F60"]
