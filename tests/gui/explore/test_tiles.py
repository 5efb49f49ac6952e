import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from explorer.gui.tabs.explore.tiles import history_bar
from explorer.gui.theme import theme
from tests.references import reference


@pytest.fixture
def tiled(explore):
    def tiled(*arguments):
        explore(*arguments).text.look.turn_to("tiles")
        return explore()

    return tiled


def shown(tab):
    return [tile.cell.text for line in tab.text.tiles.view.lines for tile in line.tiles]


def test_tiles_follow_typing_and_an_input_method(tiled, qtbot):
    tab = tiled("")
    qtbot.keyClicks(tab.text.tiles.view, "hi")
    event = QInputMethodEvent()
    event.setCommitString("你")
    QApplication.sendEvent(tab.editor, event)
    assert shown(tiled()) == ["hi", "E4 BD", "A0"]
    assert tab.editor.isVisible()


def test_the_pointer_and_the_keys_are_linked(tiled, qtbot):
    tab = tiled("one two\nthree four")
    view = tab.text.tiles.view
    point = view.box_of(1).center().toPoint()
    qtbot.mouseMove(view.viewport(), point)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert (tab.session.hovered, tab.table.currentIndex().row()) == (1, 1)
    for key, number in ((Qt.Key.Key_Left, 0), (Qt.Key.Key_Down, 3), (Qt.Key.Key_End, 4)):
        qtbot.keyClick(view, key)
        assert tab.session.selected == view.selected == number


def test_only_the_tiles_follow_the_slider(tiled):
    tab = tiled(" the")
    bar = tab.text.tiles.bar
    bar.slider.setValue(1)
    assert shown(tiled()) == ["␣t", "h", "e"]
    assert bar.notice.text() == "3 tokens so far: not the model's ids."
    assert tab.text.counts.tokens.value.text() == "1"
    tab.commands.copy("ids")
    tiled()
    assert QApplication.clipboard().text() == str(*reference("gpt2/tokenizer.json").encode(" the"))
    assert shown(tiled(" to")) == ["␣t", "o"]
    assert not tiled(None, "bert-base-uncased/tokenizer.json").text.tiles.bar.isVisible()
    assert shown(tab) == ["␣", "to"]


@pytest.mark.parametrize("reduced", [False, True])
def test_play_stops_at_each_merge_of_the_text(tiled, qtbot, monkeypatch, reduced):
    monkeypatch.setattr(history_bar, "_beat", lambda cut: 60)
    theme.reduced_motion = reduced
    tab, seen, fusions = tiled(" the"), [], []
    bar, view = tab.text.tiles.bar, tab.text.tiles.view
    fuse = view.show_fusion
    monkeypatch.setattr(view, "show_fusion", lambda *a: (fusions.append(a), fuse(*a), view.grab()))
    bar.moved.connect(lambda: seen.append((bar.slider.value(), "|".join(shown(tab)))))
    bar.toggle.click()
    qtbot.waitUntil(lambda: not bar.playing, timeout=30_000)
    assert seen == [(0, "␣|t|h|e"), (1, "␣t|h|e"), (3, "␣t|he"), (7, "␣the"), (50_000, "␣the")]
    assert bool(fusions) != reduced
    assert not bar.notice.isVisible()


def test_han_forms_suit_the_text_unless_they_are_chosen(tiled, window):
    installed = QFontDatabase.hasFamily("Noto Sans CJK JP")
    for text, forms, region in (
        ("直す", "auto", "JP"),
        ("简直", "auto", "SC"),
        ("简直", "ja", "JP"),
    ):
        theme.set_han_forms(forms)
        families = tiled(text).editor.font().families()
        assert (f"Noto Sans CJK {region}" in families) == installed
    stored = window.state.settings.snapshot()
    assert (stored["han_forms"], stored["explore/look"]) == ("ja", "tiles")
