import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from explorer import translation
from explorer.gui.theme import theme
from explorer.tours import tour as tours
from explorer.tours.captions import amount
from explorer.training.settings import Settings
from explorer.vocabularies import library, sources
from tests.gui.fonts import needs_han_font
from tests.gui.tours.conftest import MINE

Key = Qt.Key

# What the remarks rely on, by tour and step.
SAYS = {
    (1, 2): "[U+0061] [U+4F60] [U+1F680]",
    (1, 3): "1 character → 1 byte",
    (1, 4): "[E4] [BD] [A0]",
    (1, 5): "[F0] [9F] [9A] [80]",
    (2, 2): "[her] [<unk>]",
    (2, 3): "[<unk>] Whole words: 1 token",
    (2, 6): "[un] [happi] [ness]",
    (2, 7): "[学生] [です] Subwords: 4 tokens.",
    (3, 2): "5 pairs occur 10 times",
    (3, 6): "from 97 tokens to 20 tokens",
    (3, 7): "[hello] [world]",
    (3, 9): "[l] [o] [w] [est]",
    (3, 10): "[low] [est]",
    (3, 13): "u + n, which occurs 8 times",
    (4, 2): "1 unknown",
    (4, 3): "Byte BPE: 7 tokens.",
    (4, 4): "3 characters → 9 bytes → 9 tokens.",
    (4, 6): "[E4 BD] [A0] [E5]",
    (4, 7): "[你] [E5]",
    (4, 8): "[ä½ł]",
    (5, 2): "[␣the] [↵]",
    (5, 5): "0A is written Ċ, U+010A",
    (5, 6): "20 is written Ġ, U+0120",
    (5, 8): "[on] [␣and] [␣on]",
    (6, 1): "[hello] [!]",
    (6, 4): "[New] [␣York]",
    (6, 5): "[hello!] [↵] [New␣York] Without the split",
    (7, 10): "[▁hell] [o]",
    (7, 11): "[␣prin] [ting]",
    (7, 12): "[▁print] [ing] Best",
    (8, 2): "33 tokens",
    (8, 3): "6 bytes → 6 tokens",
    (9, 2): "1 id. [�]",
    (9, 3): "2 ids. [�]",
    (9, 4): "3 ids. [你]",
    (9, 5): "[go␣�]",
    (10, 3): "[␣Tokyo] [?]",
}
RELEASED = Path(__file__).parents[2] / "tours"


def play(hall, number):
    """From the tour's first step to its last."""
    said = []
    for index in range(len(hall.player.tour.steps)):
        hall.press(*[Key.Key_Space] * bool(index))
        caption = hall.presentation.bar.caption.text()
        assert (hall.player.index, hall.player.as_written) == (index, True)
        assert caption and "…" not in caption
        assert SAYS.get((number, index + 1), "") in hall.said
        assert all(each.isVisible() for each in hall.presentation.slide.kept)
        assert hall.slide.specimen.whole
        said.append(hall.said)
    assert hall.window.messages.isHidden()
    return said


def present(hall):
    theme.reduced_motion = True
    hall.press(Key.Key_F5)
    hall.window.resize(1280, 720)  # the offscreen platform's screen is narrower than a projector's


def test_the_whole_lecture_plays_offline_forwards_and_backwards(hall, server):
    present(hall)
    hall.start(1)
    said = []
    for number, path in enumerate(tours.built_in(), 1):
        assert hall.player.tour.path == path
        said += play(hall, number)
        hall.press(Key.Key_Space)
    assert not hall.presentation.forward.isEnabled()
    hall.window.setUpdatesEnabled(False)  # every slide has been painted once
    for each in reversed(said):
        assert hall.said == each
        hall.press(Key.Key_Left)
    hall.press(Key.Key_Escape, Key.Key_Escape)
    assert hall.player is None and hall.editor.toPlainText() == MINE
    assert not server.requests and not library.entries()


def test_the_steps_that_ask_for_gpt2_play_with_it(gpt2, hall, server, monkeypatch):
    monkeypatch.setattr(sources, "load", cache(sources.load))
    theme.reduced_motion = True
    said = {}
    for number, path in enumerate(tours.built_in(), 1):
        if 'source = "gpt2"' in path.read_text("utf-8"):
            hall.start(number)
            for index, step in enumerate(hall.player.tour.steps):
                if step.vocabulary == "gpt2" and step.view not in (
                    "facts",
                    "byte-map",
                    *tours.TABLE_VIEWS,
                ):
                    hall.presentation.step(index - hall.player.index)
                    hall.settle()
                    said[number] = said.get(number, "") + hall.said
                    assert SAYS.get((number, index + 1), "") in hall.said and "…" not in hall.said
                    assert hall.presentation.offer.isHidden() and hall.slide.specimen.whole
    assert "Merged: 4 tokens" in said[6] and "GPT-2: 1 token" in said[10]
    assert hall.window.height() == 720
    assert hall.presentation.offer.isHidden() and not server.requests


def test_released_tours_still_play(hall):
    theme.reduced_motion = True
    said = ""
    for path in sorted(RELEASED.glob("format-[12]/*.toml")):
        hall.presentation.open_tour(path)
        hall.settle()
        said += " ".join(play(hall, 0))
        assert not hall.presentation.forward.isEnabled()
    for words in (
        "After 10 merges the corpus has gone from 97 tokens to 20 tokens",
        "After 2 merges: [l] [o] [w] [est]",
        "1 id → “�”",
        "2 ids → “�”",
        "3 ids → “你”, with 0 replacement characters",
        "go␣�”",
        "[北海道] [の] [図書館]",
        "[▁print] [ing] Best",
    ):
        assert words in said


def test_pasting_and_an_input_method_act_like_typing(hall):
    present(hall)
    hall.start(1)
    hall.press(Key.Key_Right, Key.Key_Right)
    QApplication.clipboard().setText("澁谷直樹")
    hall.press(Key.Key_V, modifier=Qt.KeyboardModifier.ControlModifier)
    assert "4 characters → 12 bytes" in hall.said and hall.slide.specimen.tile_style.size > 30
    hall.press(Key.Key_Escape)
    bar, composed = hall.presentation.bar, QInputMethodEvent()
    QApplication.sendEvent(bar, QInputMethodEvent("にほん", []))
    assert bar.caption.text() == "にほん" and bar.hasFocus()
    composed.setCommitString("日本")
    QApplication.sendEvent(bar, composed)
    hall.press(Key.Key_A)
    assert hall.editor.toPlainText() == "日本a" and "3 characters → 7 bytes" in hall.said


@pytest.mark.parametrize(("steps", "merges"), [(1, 10), (10, 4)])
def test_merges_are_played_and_scrubbed_in_full_screen(hall, qtbot, steps, merges):
    present(hall)
    hall.start(3)
    hall.press(*[Key.Key_Right] * steps)
    playback = hall.presentation.slide.playback
    hall.press(Key.Key_End)
    assert playback.position == merges
    hall.press(Key.Key_Home)
    assert ("[l] [o] [w] [e]" if steps > 1 else "[h] [e] [l] [l]") in hall.said
    hall.press(Key.Key_Right, Key.Key_Right, modifier=Qt.KeyboardModifier.ShiftModifier)
    assert (playback.position, hall.player.index) == (2, steps)
    hall.press(Key.Key_F8)
    qtbot.waitUntil(lambda: playback.position > 2)
    hall.presentation.bar.controls.slider.setValue(1)
    assert playback.position == 1 and not playback.playing


def test_a_long_text_shrinks_and_a_longer_one_says_what_is_left_out(hall):
    present(hall)
    hall.start(8)
    specimen = hall.slide.specimen
    hall.presentation.bar.typed.emit("私は東京の大学で日本語と情報科学を勉強している学生です。" * 2)
    hall.settle()
    assert specimen.whole and not specimen.content.note
    hall.presentation.bar.typed.emit("नमस्ते दुनिया " * 500)
    hall.settle()
    assert "first 300 characters" in specimen.content.note
    assert specimen.lines[0][-1].bottom < specimen.height()


def test_gpt2_is_offered_and_a_failed_download_leaves_the_tour_running(hall, server, real):
    hall.start(5)
    hall.press(Key.Key_Right)
    assert "Starter" in hall.said
    hall.presentation.offer.click()
    hall.settle()
    assert hall.window.messages.isVisible() and hall.presentation.offer.isVisible()
    files = {"tokenizer.json": real("gpt2/tokenizer.json").read_bytes()}
    server.serve_model("openai-community/gpt2", files)
    hall.presentation.offer.click()
    hall.settle()
    assert "GPT-2" in hall.said and hall.presentation.offer.isHidden()


@pytest.mark.parametrize("presenting", [False, True])
def test_the_presenter_types_and_the_clicker_still_works(hall, presenting):
    hall.start(2)
    hall.press(*[Key.Key_F5] * presenting, Key.Key_PageDown)
    hall.press(Key.Key_H, Key.Key_E, Key.Key_Space, Key.Key_S, Key.Key_Left, Key.Key_I)
    assert (hall.editor.toPlainText(), hall.player.index) == ("he is", 1)
    assert "[he] [is] Whole" in hall.said and "unhappiness" not in hall.said
    hall.press(Key.Key_PageDown, Key.Key_PageDown, Key.Key_H, Key.Key_E, Key.Key_Space)
    hall.press(Key.Key_I, Key.Key_S, Key.Key_PageDown)
    hall.press(Key.Key_PageUp)
    assert "words: 2 tokens" in hall.said and "characters: 5 tokens" in hall.said
    hall.press(Key.Key_Return, Key.Key_Escape, Key.Key_Right, Key.Key_Right)
    assert (hall.editor.toPlainText(), hall.player.index) == ("he is", 5)
    hall.presentation.reset.click()
    hall.settle()
    assert "[un] [happi] [ness]" in hall.said and hall.presentation.reset.isHidden()


def test_typing_works_in_train_and_where_a_view_has_no_text(hall):
    hall.start(3)
    hall.press(Key.Key_F5, *[Key.Key_Right] * 9)
    hall.press(Key.Key_S, Key.Key_L, Key.Key_O, Key.Key_W)
    assert hall.said.endswith(". [s] [low]")
    hall.start(5)
    hall.press(Key.Key_Right, Key.Key_Right, Key.Key_X)
    assert hall.slide.box.isVisible() and hall.editor.toPlainText() == "x"
    hall.press(Key.Key_Escape)
    assert hall.window.tabs.bar.key == "vocabulary"


def test_slides_follow_another_vocabulary(hall, real):
    hall.start(6)
    hall.window.state.vocabularies.load(real("bert-base-uncased/tokenizer.json"))
    hall.settle()
    assert "[hello] [!] bert-base-uncased: 2 tokens." in hall.said


def test_a_tour_gives_everything_back_and_never_stores_its_own(hall, gpt2):
    window, state = hall.window, hall.window.state
    state.vocabularies.load("gpt2")
    hall.settle()
    window.explore.inputs.show_panel("ids").box.setPlainText("[1, 2]")
    train = window.show_tab("train")
    train.controls.form.corpus.set_text("my corpus, my corpus")
    train.controls.form.set_settings(Settings(50_260, base=state.tokenizer))
    train.controls.train()
    hall.settle()

    def now():
        form = train.controls.form
        kept = state.settings.snapshot()
        return (
            (
                state.tokenizer,
                state.vocabularies.current.source,
                form.settings(),
                form.corpus.corpus(),
            ),
            (train.session.run, hall.editor.toPlainText(), hall.editor.history.depth),
            {key: kept[key] for key in kept if "splitter" not in key and "geometry" not in key},
        )

    before = now()
    for number in (3, 9):
        hall.start(number)
        hall.press(*[Key.Key_Right] * 7)
    window.autosave.finish()
    stored = window.autosave.workspace.read()
    assert (stored.text, stored.settings["vocabulary"]["source"]) == (MINE, "gpt2")
    hall.press(Key.Key_Escape)
    assert now() == before and window.tabs.current is train


def test_a_corpus_typed_during_a_tour_is_kept_among_the_earlier_texts(hall):
    hall.start(3)
    picker = hall.window.tabs.current.controls.form.corpus
    picker.set_text("")
    picker.typed.insertPlainText("words from the class")
    hall.presentation.end_tour()
    hall.window.autosave.finish()
    earlier = [text.path.read_bytes() for text in hall.window.autosave.workspace.earlier()]
    assert b"words from the class" in earlier


def test_presentation_shows_one_view_large_and_the_keys_step_it(hall):
    window, size = hall.window, hall.editor.font().pixelSize()
    heights = window.explore.column.sizes()
    hall.press(Key.Key_F5)
    assert window.isFullScreen() and window.header.isHidden()
    window.resize(1280, 720)  # the offscreen platform's screen is narrower than a projector's
    hall.settle()
    assert hall.slide.specimen.tile_style.size > 2 * size and hall.slide.isVisible()
    assert not window.explore.inspector.isVisible()
    window.explore.inspector.enlarged.trigger()
    hall.settle()
    assert hall.presentation.screen.zoom.factor > 1.4 and not hall.slide.isVisible()
    hall.press(Key.Key_Home)
    assert window.explore.inspector.why.view.picture.time == 0
    window.explore.inspector.enlarged.trigger()
    hall.settle()
    languages = window.show_tab("languages").session
    hall.settle()
    chosen = languages.language
    hall.press(Key.Key_PageDown)
    assert languages.language != chosen
    train = window.show_tab("train")
    hall.settle()
    hall.press(Key.Key_Space, Key.Key_PageDown, Key.Key_Right, Key.Key_Left)
    assert train.session.step == 2 and not train.controls.isVisible()
    hall.press(Key.Key_Escape)
    assert not window.isFullScreen() and train.controls.isVisible()
    window.show_tab("explore")
    assert window.explore.inspector.isVisible() and hall.editor.font().pixelSize() == size
    hall.settle()
    assert window.explore.column.sizes() == pytest.approx(heights, abs=4)


def test_a_teachers_own_tours(hall, tmp_path, monkeypatch):
    good = 'format = 1\ntitle = "Q&A"\n[[step]]\ntitle = "<s>"\ncaption = "{bytes}"\ntext = "é"'
    tours.own_folder().mkdir(parents=True)
    (tours.own_folder() / "mine.toml").write_text(good, "utf-8")
    (tours.own_folder() / "worse.toml").write_text("format = ", "utf-8")
    hall.window.tours.aboutToShow.emit()
    entries = {each.text(): each for each in hall.window.tours.actions()}
    entries["worse.toml (cannot be read)"].trigger()
    hall.settle()
    assert "worse.toml: this is not valid TOML" in hall.window.messages.label.text()
    assert hall.player is None
    entries["Q&&A"].trigger()
    hall.settle()
    assert hall.player.caption == "2 bytes"
    (path := tmp_path / "notepad.toml").write_text(good.replace("é", "你"), "utf-8-sig")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    entries["&Open a tour file…"].trigger()
    hall.settle()
    assert hall.player.caption == "3 bytes"


def test_figures_follow_the_tours_language_and_not_the_windows(hall, tmp_path, monkeypatch):
    for window in translation.languages():
        monkeypatch.setattr(translation, "_chosen", window)
        for language in translation.languages():
            key = f'language = "{language}"\n' * (language != "en")
            step = '[[step]]\ntitle = "S"\ncaption = "{bytes}"\ntext = "é"'
            (path := tmp_path / "own.toml").write_text(
                f'format = 2\ntitle = "T"\n{key}{step}', "utf-8"
            )
            hall.presentation.open_tour(path)
            hall.settle()
            with translation.in_language(language):
                assert hall.player.caption == amount("byte", 2)


@needs_han_font
def test_a_caption_without_spaces_breaks_after_its_punctuation(hall):
    hall.start(1)
    first, second = "学習テキストを区切ります。" * 4, "この一覧が、語彙です。" * 4
    hall.presentation.bar.set_caption(first + second)
    assert hall.presentation.bar.caption.text() == f"{first}\n{second}"


def test_launch_imports_only_the_menu():
    script = "import sys, explorer.gui.shell.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = [name for name in modules if "tour" in name or "presentation" in name]
    assert ours == ["explorer.gui.shell.tours_menu"]


@pytest.mark.parametrize("reduced", [False, True])
def test_a_merge_slides_unless_motion_is_reduced(hall, reduced):
    theme.reduced_motion = reduced
    hall.start(3)
    hall.press(Key.Key_Right)
    assert (hall.window.tabs.current.animation.moment.time == 1) == reduced
