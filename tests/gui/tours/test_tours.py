import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from explorer.gui.theme import theme
from explorer.tours import tour as tours
from explorer.training.settings import Settings
from explorer.vocabularies import library
from tests.gui.tours.conftest import MINE

Key = Qt.Key

# What the remarks rely on, by tour and step.
SAYS = {
    (1, 1): "a = U+0061,  你 = U+4F60,  🚀 = U+1F680",
    (1, 2): "a = 61",
    (1, 3): "你 = E4 BD A0",
    (1, 4): "🚀 = F0 9F 9A 80",
    (2, 2): "[her] [<unk>]",
    (2, 4): "[un] [happi] [ness]",
    (3, 2): "5 pairs occur 10 times",
    (3, 6): "from 97 tokens to 20 tokens",
    (3, 8): "[l] [o] [w] [est]",
    (3, 9): "[low] [est]",
    (4, 2): "1 unknown",
    (4, 3): "0 unknown",
    (4, 4): "3 characters, 9 tokens, 0 unknown",
    (5, 1): "[Ġthe] [Ċ]",
    (5, 4): "0A is written Ċ, U+010A",
    (5, 5): "20 is written Ġ, U+0120",
    (5, 6): "[on] [Ġand] [Ġon]",
    (6, 1): "[hello] [!]",
    (6, 4): "[New] [␣York]",
    (6, 5): "Without it: [hello!] [↵] [New␣York]",
    (7, 4): "[␣prin] [ting]",
    (7, 5): "[␣print] [ing]",
    (8, 2): "33 bytes, 33 tokens",
    (8, 3): "6 bytes, 6 tokens",
    (9, 2): "1 id → “�”",
    (9, 3): "2 ids → “�”",
    (9, 4): "3 ids → “你”",
    (9, 5): "go␣�”",
}


def play(hall, number):
    hall.start(number)
    captions = []
    for index in range(len(hall.player.tour.steps)):
        caption = hall.presentation.bar.caption.text()
        assert (hall.player.index, hall.player.as_written) == (index, True)
        assert caption and "…" not in caption
        assert SAYS.get((number, index + 1), "") in caption
        assert all(each.isVisible() for each in hall.presentation.slide.kept)
        captions.append(caption)
        hall.press(Key.Key_Space)
    assert hall.window.messages.isHidden()
    return captions


@pytest.mark.parametrize("number", range(1, 10))
def test_every_step_plays_offline_forwards_and_backwards(hall, server, number):
    theme.reduced_motion = True
    hall.press(Key.Key_F5)
    for caption in reversed(play(hall, number)):
        assert hall.player.caption == caption
        hall.press(Key.Key_Left)
    hall.press(Key.Key_Escape, Key.Key_Escape)
    assert hall.player is None and hall.editor.toPlainText() == MINE
    assert not server.requests and not library.entries()


def test_every_step_plays_with_gpt2(gpt2, hall, server):
    captions = {number: play(hall, number) for number in range(1, 10)}
    assert "GPT-2 has 50,257 tokens. It makes 4 tokens" in captions[6][-1]
    assert hall.window.height() == 720
    assert hall.presentation.offer.isHidden() and not server.requests


def test_gpt2_is_offered_and_a_failed_download_leaves_the_tour_running(hall, server, real):
    hall.start(5)
    assert hall.player.caption.startswith("Starter")
    hall.presentation.offer.click()
    hall.settle()
    assert hall.window.messages.isVisible() and hall.presentation.offer.isVisible()
    files = {"tokenizer.json": real("gpt2/tokenizer.json").read_bytes()}
    server.serve_model("openai-community/gpt2", files)
    hall.presentation.offer.click()
    hall.settle()
    assert hall.player.caption.startswith("GPT-2") and hall.presentation.offer.isHidden()


@pytest.mark.parametrize("presenting", [False, True])
def test_the_presenter_types_and_the_clicker_still_works(hall, presenting):
    hall.start(2)
    hall.press(*[Key.Key_F5] * presenting, Key.Key_PageDown)
    hall.press(Key.Key_H, Key.Key_E, Key.Key_Space, Key.Key_S, Key.Key_Left, Key.Key_I)
    assert (hall.editor.toPlainText(), hall.player.index) == ("he is", 1)
    assert hall.player.caption.startswith("[he] [is].") and "unhappiness" not in hall.player.caption
    hall.press(Key.Key_PageDown)
    assert hall.player.caption == "Characters make this 5 tokens; words made it 2 tokens."
    hall.press(Key.Key_Return, Key.Key_Escape, Key.Key_Right)
    assert (hall.editor.toPlainText(), hall.player.index) == ("he is", 3)
    hall.presentation.reset.click()
    hall.settle()
    assert "[un] [happi] [ness]" in hall.player.caption and hall.presentation.reset.isHidden()


def test_typing_works_in_train_and_where_a_view_has_no_text(hall):
    hall.start(3)
    hall.press(Key.Key_F5, *[Key.Key_Right] * 8)
    hall.press(Key.Key_S, Key.Key_L, Key.Key_O, Key.Key_W)
    assert hall.player.caption == "After 4 merges: [s] [low]."
    hall.start(5)
    hall.press(Key.Key_Right, Key.Key_X)
    assert hall.editor.isVisible() and hall.editor.toPlainText() == "x"
    hall.press(Key.Key_Escape)
    assert hall.window.tabs.bar.key == "vocabulary"


def test_captions_follow_another_vocabulary(hall, real):
    hall.start(6)
    hall.window.state.vocabularies.load(real("bert-base-uncased/tokenizer.json"))
    hall.settle()
    assert hall.player.caption == "[hello] [!]: 2 tokens."


def test_a_tour_gives_everything_back_and_never_stores_its_own(hall, gpt2):
    window, state = hall.window, hall.window.state
    state.vocabularies.load("gpt2")
    hall.settle()
    window.explore.show_panel("ids").paste("[1, 2]")
    train = window.show_tab("train")
    train.set_corpus_text("my corpus, my corpus")
    train.set_settings(Settings(50_260, base=state.tokenizer))
    train.train()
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
        hall.press(*[Key.Key_Right] * 9)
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
    assert hall.presentation.screen.zoom.factor > 1.6 and not window.explore.inspector.isVisible()
    for panel in ("explain", "tokens"):
        window.explore.show_panel(panel)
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
    assert (hall.window.tabs.current.words.time == 1) == reduced
