import base64

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

import explorer
from explorer.gui.chooser.button import VocabularyButton
from explorer.gui.chooser.choices import all_choices, search
from explorer.gui.chooser.pattern import PatternDialog
from explorer.gui.chooser.picker import VocabularyPicker
from explorer.vocabularies import library, recent
from tests.vocabularies.test_addresses import giving


@pytest.fixture
def chooser(qtbot, state, settle, server):
    chooser = VocabularyButton(state)
    qtbot.addWidget(chooser)
    chooser.show()
    state.vocabularies.load("starter")
    settle(state)
    return chooser


def shown(parent, kind):
    return next(child for child in parent.findChildren(kind) if child.isVisible())


def open_picker(chooser):
    chooser.current.click()
    return shown(chooser, VocabularyPicker)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("gpt4o", "o200k_base"),
        ("bert", "google-bert/bert-base-uncased"),
        ("gpt2", "openai-community/gpt2"),
        ("meta 3.1", "meta-llama/Llama-3.1-8B-Instruct"),
        (" owner/model ", "owner/model"),
        ("https://huggingface.co/owner/model/tree/main", "owner/model"),
    ],
)
def test_search(server, query, first):
    assert search(all_choices(), query)[0].source == first


def test_gpt2_is_one_click_away(chooser, state, settle, server, real):
    files = {"tokenizer.json": real("gpt2/tokenizer.json").read_bytes()}
    server.serve_model("openai-community/gpt2", files)
    chooser.gpt2.click()
    settle(state)
    assert chooser.current.text().startswith("GPT-2 · byte-level BPE · 50,257")
    assert not chooser.gpt2.isVisible()
    assert open_picker(chooser).listing.current.title == "GPT-2"


def test_a_pasted_address_keeps_its_revision_and_folder(qtbot, chooser, state, settle, server):
    server.serve_model("owner/model", {"two/tokenizer.json": giving(7)}, revision="v2")
    picker = open_picker(chooser)
    picker.query.setText("https://huggingface.co/owner/model/tree/v2/two")
    qtbot.keyClick(picker.query, Qt.Key.Key_Return)
    settle(state)
    assert (state.tokenizer.name, state.tokenizer.encode("a").ids) == ("model (v2, two)", [7])
    in_use = open_picker(chooser).listing.current
    assert (in_use.section, in_use.title, in_use.about) == ("Downloaded", "owner/model", "v2, two")


def test_a_failed_download_keeps_the_vocabulary(qtbot, chooser, state):
    picker = open_picker(chooser)
    qtbot.keyClicks(picker.query, "owner/absent")
    with qtbot.waitSignal(state.message_shown, check_params_cb=lambda m: m.error) as message:
        qtbot.keyClick(picker.query, Qt.Key.Key_Return)
    assert "owner/absent was not found" in message.args[0].text
    assert state.tokenizer.name == "Starter"


def test_arrow_keys_move_over_headings_from_the_search_field(qtbot, chooser):
    picker = open_picker(chooser)
    with qtbot.waitActive(picker):
        picker.activateWindow()
    qtbot.keyClick(picker.query, Qt.Key.Key_Down)
    assert (picker.listing.current.title, picker.use.text()) == ("GPT-2", "Download")
    qtbot.keyClicks(picker.query, "no such thing")
    assert not picker.use.isEnabled() and "Nothing matches" in picker.hint.text()


def test_an_unknown_rank_file_asks_once_for_its_pattern(qtbot, chooser, state, settle, tmp_path):
    ranks = tmp_path / "mine.tiktoken"
    ranks.write_bytes(b"".join(b"%s %d\n" % (base64.b64encode(bytes([n])), n) for n in range(256)))
    picker = open_picker(chooser)
    picker.open_file.click()
    shown(picker, QFileDialog).fileSelected.emit(str(ranks))
    settle(state)
    question = shown(chooser, PatternDialog)
    assert not question.use.isEnabled()
    question.expression.setPlainText("(unclosed")
    question.use.click()
    assert question.problem.isVisible()
    question.names.setCurrentText("o200k")
    question.use.click()
    settle(state)
    assert recent.entries() == [recent.Recent(ranks, "o200k")]

    state.vocabularies.load("starter")
    settle(state)
    picker = open_picker(chooser)
    qtbot.keyClicks(picker.query, "mine.tik")
    picker.use.click()
    settle(state)
    assert state.vocabularies.current.source == ranks


def test_renaming_and_deleting_the_vocabulary_in_use(chooser, state, settle):
    library.save("taken", explorer.load("starter"))
    state.vocabularies.load(library.save("mine", state.tokenizer).path)
    settle(state)
    picker = open_picker(chooser)

    def rename(name):
        picker.rename.click()
        dialog = shown(picker, QInputDialog)
        dialog.setTextValue(name)
        dialog.accept()

    rename("taken")
    assert "already have" in picker.hint.text()
    rename("<b>R&D")
    assert chooser.current.text().startswith("<b>R&&D")
    picker.delete.click()
    next(b for b in shown(picker, QMessageBox).buttons() if b.text() == "Delete").click()
    assert [saved.name for saved in library.entries()] == ["taken"]
    assert (state.tokenizer.name, state.vocabularies.current.source, recent.entries()) == (
        "<b>R&D",
        None,
        [],
    )


def test_nothing_is_renamed_or_deleted_while_comparing(chooser):
    library.save("mine", explorer.load("starter"))
    picker = VocabularyPicker(chooser, comparing=True)
    picker.open()
    assert picker.listing.current.saved
    assert picker.rename.isHidden() and picker.delete.isHidden()
    picker.reject()
