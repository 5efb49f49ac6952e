"""Workspaces of formats 1 and 2 open whole.

The window of commit 5d8c47b wrote v1-full/workspace, with every setting off its default except
`store_text`, and that of 109d5b5 wrote v2-full/workspace, with every tab in use. The files beside
them are those that they name; the tables' paths were made relative.
"""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QComboBox, QPushButton, QSplitter

from explorer.gui.tabs.tab_set import TABS
from explorer.gui.theme import theme
from explorer.storage.workspace import Workspace
from explorer.training.settings import Settings

FULL = Path(__file__).parent / "v1-full"
OLD = json.loads((FULL / "workspace/workspace.json").read_bytes())["settings"]


def label(control):
    if isinstance(control, QActionGroup):
        return control.checkedAction().text()
    if isinstance(control, QPushButton):
        return control.text()
    if isinstance(control, QComboBox):
        return control.currentText()
    return control.tabText(control.currentIndex()).split(" (")[0]


def assert_restored(window, settle):
    explore, vocabularies = window.explore, window.state.vocabularies
    assert window.messages.isHidden()
    assert (window.tabs.bar.key, explore.inputs.current) == ("languages", "chat")
    assert (theme.mode, theme.reduced_motion, window.height()) == ("dark", True, 700)
    assert explore.editor.toPlainText() == "नमस्ते 你好 5\u00a0kg\n"
    assert explore.editor.font().pixelSize() == 32
    assert explore.text.add_special.isChecked() and not explore.text.parse_special.isChecked()
    earlier = {text.beginning for text in Workspace().earlier()}
    assert earlier == {"the first earlier text\n", "二つ目のテキスト\n"}
    current = vocabularies.current
    assert (current.tokenizer.name, current.source) == ("Mine at merge 8", None)
    assert len(current.tokenizer.vocabulary) == 264
    compared = [each.source for each in vocabularies.compared]
    assert compared == ["starter", "small.json", "larger.json"]

    session = window.tabs.current.session
    assert (session.data.name, session.data.encoding) == ("parallel.csv", "Windows-1252")
    assert (session.reference, label(window.tabs.current.overview.views)) == ("fr", "Heat map")

    chat, ids = explore.inputs.show_panel("chat"), explore.inputs.show_panel("ids")
    assert chat.messages.toPlainText() == OLD["text/chat/messages"]
    assert not chat.generation_prompt.isChecked()
    assert (ids.box.toPlainText(), label(ids.form)) == ("E4 BD A0", "Hex")
    explore.inputs.show_panel("chat")

    train = window.show_tab("train")
    form = train.controls.form
    wanted = Settings(300, "char-bpe", r"\w+", 3, ("<s>", "</s>"), "first-seen", "</w>")
    assert form.settings() == wanted
    assert form.corpus.corpus().name == "code"
    assert form.corpus.typed.toPlainText() == "my own corpus"
    assert (train.sentence.edit.text(), train.tiles.currentData()) == ("my own sentence", "g-form")

    splitters = {
        f"{key}/splitter{number}": splitter.saveState().data().hex()
        for key in TABS.keys() - {"data", "explore", "train"}  # new, or laid out anew
        for number, splitter in enumerate(window.show_tab(key).findChildren(QSplitter))
    }
    old = {key: value for key, value in OLD.items() if "splitter" in key}
    assert splitters == {key: old[key] for key in old if not key.startswith(("explore/", "train/"))}
    assert window.show_tab("train").step_card.width() > 2 * train.panels.width()
    window.show_tab("languages")
    settle(window.state)


def test_a_full_workspace_comes_back_and_again_from_the_present_format(launch, settle, monkeypatch):
    monkeypatch.chdir(FULL)
    shutil.copytree(FULL / "workspace", Workspace().folder)
    for _ in range(2):
        theme.set_mode("system")
        theme.reduced_motion = False
        window = launch()
        assert_restored(window, settle)
        window.close()
        assert json.loads((Workspace().folder / "workspace.json").read_bytes())["version"] == 3


def test_a_full_workspace_of_format_2_comes_back(launch, settle, monkeypatch):
    monkeypatch.chdir(folder := FULL.with_name("v2-full"))
    shutil.copytree(folder / "workspace", Workspace().folder)
    for _ in range(2):
        window = launch()
        explore, tiles = window.explore, window.explore.views.tiles
        assert window.messages.isHidden() and (theme.mode, theme.han_forms) == ("dark", "ja")
        assert (explore.inputs.current, explore.views.current) == ("chat", "tiles")
        assert explore.session.colourings["chat"] == "mask"
        assert explore.editor.toPlainText() == "नमस्ते 你好 5\u00a0kg\r\n"
        assert [text.beginning for text in Workspace().earlier()] == ["typed: the earlier text\n"]
        assert explore.text.add_special.isChecked() and not explore.text.parse_special.isChecked()
        assert window.state.vocabularies.compared_sources() == [["small.json", ""]]
        assert explore.inputs.height() > 150 and explore.views.height() > 250
        explore.inputs.show_panel("text")
        assert tiles.view.tile_style.under == ("g-form", "hex")
        ids, chat = map(explore.inputs.show_panel, ("ids", "chat"))
        assert (ids.box.toPlainText(), ids.form.key) == ("E4 BD A0", "hex")
        assert (
            "こんにちは" in chat.messages.toPlainText() and not chat.generation_prompt.isChecked()
        )

        train, languages, data = map(window.show_tab, ("train", "languages", "data"))
        settle(window.state)
        form, source = train.controls.form, data.session.source
        assert form.settings() == Settings(
            300, "char-bpe", r"\w+", 3, ("<s>", "</s>"), "first-seen", "</w>"
        )
        assert form.corpus.corpus().texts == ("my own corpus",)
        assert train.sentence.edit.text() == "my own sentence"
        assert (languages.session.data.name, languages.overview.views.key) == (
            "parallel.csv",
            "heat-map",
        )
        assert (*source.data.fields, source.group_by, data.session.limit) == ("body", "team", 7)
        window.show_tab("explore")
        window.close()


@pytest.mark.parametrize(
    ("panel", "look", "nearest"),
    [
        ("Tokens", "bands", "text table"),
        ("Tokens", "tiles", "text tiles"),
        ("Explain", "bands", "text tiles enlarged"),
        ("Compare", "tiles", "text compare"),
        ("Ids", "bands", "ids tiles"),
        ("Chat", "bands", "chat tiles"),
        ("Warnings", "bands", "text tiles warnings"),
    ],
)
def test_each_old_panel_opens_the_nearest_view(launch, panel, look, nearest):
    read = []
    for version, stored in ((1, panel), (2, panel.lower())):
        file = {"version": version, "settings": {"explore/panel": stored, "explore/look": look}}
        Workspace().write(Workspace().folder / "workspace.json", json.dumps(file).encode())
        read.append(Workspace().read().settings | {"compared": []})
    explore = launch().explore
    shown = {"enlarged": explore.inspector.enlarged, "warnings": explore.shows_warnings}
    opened = [name for name, switch in shown.items() if switch.isChecked()]
    assert [explore.inputs.current, explore.views.current, *opened] == nearest.split()
    assert read[0] == read[1]


@pytest.fixture
def restore(launch):
    """restore(key, label) gives a window what format 1 stored, and returns the label it shows."""
    window = launch()
    window.autosave.release()
    train = window.show_tab("train")
    form = train.controls.form
    controls = {
        "window/tab": window.tabs.bar,
        "ids/form": window.explore.inputs.show_panel("ids").form,
        "languages/view": window.show_tab("languages").overview.views,
        "train/corpus": form.corpus.chooser,
        "train/model": form.model,
        "train/split": form.split,
        "train/tie_break": form.tie_break,
        "train/tiles": train.tiles,
    }

    def restore(key, stored):
        file = {"version": 1, "settings": {key: stored, "text/train/corpus": "typed"}}
        Workspace().write(Workspace().folder / "workspace.json", json.dumps(file).encode())
        window.state.settings.load(Workspace().read().settings)
        return label(controls[key])

    return restore


def test_every_label_of_format_1_chooses_its_entry(restore):
    labels = {
        "window/tab": "Train|Languages|Vocabulary|Explore",
        "ids/form": "Ids|Tokens|Hex|Detect",
        "languages/view": "Heat map|Table|Bars",
        "train/corpus": "Eighteen languages · 8 KB|Program code · 2 KB|hello, hill, world · 120 B|"
        "low, lower, newest · 94 B|Typed text|English prose · 12 KB",
        "train/model": "Character BPE|SentencePiece BPE|Unigram|Whole words|Single characters|"
        "Byte-level BPE",
        "train/split": "GPT-2 pattern|GPT-4 pattern|o200k pattern|Whitespace|None|Custom pattern",
        "train/tie_break": "First seen|Lowest ids",
        "train/tiles": "Ġ form|Hex|Text",
    }
    for key, joined in labels.items():
        for stored in joined.split("|"):
            assert restore(key, stored) == stored
    for usual in ("GPT-2 pattern", "Words and signs", "Whitespace", "Its own"):
        restore("train/split", "None")
        assert restore("train/split", f"{usual} (usual)") == "GPT-2 pattern (usual)"
    for files in ("notes.txt · 3 KB", "2 files · 1.5 MB", "a folder"):
        assert restore("train/corpus", files) == "English prose · 12 KB"
