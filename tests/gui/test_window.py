import gc
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPlainTextEdit

from explorer.corpus.samples import EXAMPLE
from explorer.formats.recognise import looks_like_vocabulary
from explorer.gui.shell import app
from explorer.gui.tabs.tab_set import TABS
from explorer.gui.theme import DARK, LIGHT, theme
from tests.gui.places import every_place


@pytest.fixture
def started(window, settle):
    app.start(window, None, None, "my own words")
    settle(window.state)
    return window


def drop(window, path):
    """On the editor, as a hand would: the first widget that accepts the drag gets the drop."""
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        mime,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    point = window.explore.editor.mapTo(window, QPointF(20, 20))
    QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(point, *how))
    QApplication.sendEvent(window.windowHandle(), QDropEvent(point, *how))


def test_the_first_start_shows_the_example_under_the_starter(window, settle):
    app.start(window, None, None, None)
    settle(window.state)
    assert window.findChild(QPlainTextEdit, "editor").toPlainText() == EXAMPLE.text
    assert window.invitation.isVisible()
    expected = len(window.state.tokenizer.encode(EXAMPLE.text))
    assert window.findChild(QLabel, "tokenCount").text() == str(expected)


@pytest.mark.parametrize("vocabulary", [None, "gpt2"])
def test_the_first_screen_has_room_for_text_and_tiles_with_hex_and_g_form(
    window, qtbot, real, vocabulary
):
    app.start(window, None, vocabulary and str(real(vocabulary)), None)
    explore, editor = window.explore, window.editor
    qtbot.waitUntil(lambda: explore.session.exact and explore.session.settled, timeout=20_000)
    fourth = editor.document().findBlockByNumber(3)
    assert editor.blockBoundingGeometry(fourth).bottom() <= editor.viewport().height()
    tiles = explore.views.tiles.view
    assert tiles.lines[2].bottom <= tiles.viewport().height()
    assert {"g-form", "hex"} <= set(tiles.tile_style.under)


def test_a_bad_vocabulary_at_the_start_is_reported_and_the_starter_used(window, settle, tmp_path):
    app.start(window, None, str(tmp_path / "missing.json"), "text")
    settle(window.state)
    assert "missing.json" in window.messages.label.text()
    assert window.messages.isVisible()
    assert window.state.vocabularies.current.source == "starter"


def test_a_bad_vocabulary_leaves_the_previous_one_in_use(started, settle, tmp_path, qtbot):
    before = started.state.tokenizer
    (tmp_path / "tokenizer.json").write_text('{"model": {"vocab"')
    drop(started, tmp_path / "tokenizer.json")
    settle(started.state)
    assert started.state.tokenizer is before
    assert started.explore.editor.toPlainText() == "my own words"
    assert "tokenizer.json" in started.messages.label.text()
    qtbot.keyClick(started.explore.editor, Qt.Key.Key_Escape)
    assert started.messages.isHidden()


def test_a_dropped_vocabulary_is_used(started, settle, real):
    drop(started, real("gpt2/tokenizer.json"))
    settle(started.state)
    assert len(started.state.tokenizer.vocabulary) == 50_257
    assert started.findChild(QLabel, "tokenCount").text() == "3"


def test_a_dropped_text_is_opened_and_can_be_undone(started, settle, tmp_path):
    (tmp_path / "a.txt").write_bytes("one\r\ntwo".encode("utf-16"))
    drop(started, tmp_path / "a.txt")
    settle(started.state)
    text = started.explore.text
    assert text.editor.toPlainText() == "one\r\ntwo"
    assert text.file.text() == "a.txt · UTF-16LE with BOM"
    text.editor.undo()
    assert text.editor.toPlainText() == "my own words"
    assert text.file.isHidden()


def test_a_guessed_encoding_is_announced_and_can_be_changed(started, settle, tmp_path):
    data = "Le café est très chaud.".encode("cp1252")
    (tmp_path / "a.txt").write_bytes(data)
    started.opener.open(tmp_path / "a.txt")
    settle(started.state)
    assert "guess" in started.messages.label.text()
    (again,) = (a for a in started.explore.text.file.choices.actions() if "1252" in a.text())
    again.trigger()
    settle(started.state)
    assert started.explore.text.file.text() == "a.txt · Windows-1252"
    assert started.explore.editor.toPlainText() == data.decode("cp1252")


def save_text(window, path, settle):
    window.explore.text.file.save()
    dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
    dialog.fileSelected.emit(str(path))
    dialog.close()
    settle(window.state)


def test_the_text_may_replace_its_own_file_but_not_the_vocabulary(started, settle, tmp_path):
    own, vocabulary = tmp_path / "own.txt", tmp_path / "vocab.txt"
    own.write_text("old")
    vocabulary.write_text("[UNK]\nold\n")
    started.state.vocabularies.load(vocabulary)
    started.state.open_text_file(own)
    settle(started.state)
    assert own in started.state.inputs().paths
    started.editor.insertPlainText("not ")
    for path in (own, vocabulary):
        save_text(started, path, settle)
    assert (own.read_text(), vocabulary.read_text()) == ("not old", "[UNK]\nold\n")


def test_saved_text_opens_unchanged(started, settle, tmp_path):
    text, path = "\ufeffa\r\n\u00a0\u2029\0", tmp_path / "out.txt"
    started.state.open_text(text)
    save_text(started, path, settle)
    started.explore.editor.clear()
    started.state.open_text_file(path)
    settle(started.state)
    assert started.explore.editor.toPlainText() == text


def test_a_vocabularys_notes_are_shown(started, qtbot):
    started.state.vocabularies.use(
        replace(started.state.tokenizer, notes=("Truncation is not applied.",))
    )
    qtbot.waitUntil(started.explore.inputs.badge.isVisible)
    started.explore.inputs.badge.click()
    assert started.explore.warnings.notes.text() == "Truncation is not applied."


def test_every_tab_opens_and_fits_a_small_screen(started, qtbot):
    for number, title in enumerate(TABS, 1):
        qtbot.keySequence(started, QKeySequence(f"Ctrl+{number}"))
        assert started.show_tab(title).isVisible()
    needed = started.minimumSizeHint()
    assert needed.width() <= 1280
    assert needed.height() <= 680


def test_f6_leaves_the_editor_and_comes_back(started, qtbot):
    visited = []
    for _ in range(3):
        qtbot.keyClick(started.focusWidget(), Qt.Key.Key_F6)
        visited.append(started.focusWidget())
    explore = started.explore
    assert [visited[0], visited[2]] == [explore.views.tiles.view, explore.editor]
    assert explore.inspector.isAncestorOf(visited[1])


def test_light_and_dark(started):
    for mode, colors in (("dark", DARK), ("light", LIGHT)):
        theme.set_mode(mode)
        image = started.explore.editor.viewport().grab().toImage()
        assert image.pixelColor(image.width() - 2, 12) == colors.card


@pytest.mark.parametrize(
    "name",
    [
        "gpt2/tokenizer.json",
        "gpt2/vocab.json",
        "gpt2/merges.txt",
        "bert-base-uncased/vocab.txt",
        "t5-small/spiece.model",
        "mistral/tokenizer.model.v3",
        "mistral/tekken.json",
        "llama3/tokenizer.model",
    ],
)
def test_a_vocabulary_is_recognised_under_any_name(name, real, tmp_path):
    with real(name).open("rb") as file:
        (tmp_path / "download").write_bytes(file.read(20_000))
    assert looks_like_vocabulary(tmp_path / "download")


@pytest.mark.parametrize("text", ['{"messages": []}', "a b\nc d\ne f\n", "<html>", ""])
def test_other_files_are_texts(text, tmp_path):
    (tmp_path / "prompt.json").write_text(text)
    assert not looks_like_vocabulary(tmp_path / "prompt.json")


def test_a_closed_vocabulary_is_freed(window, real, settle, qtbot):
    window.state.open_text("Hello 你好\u00a0")
    window.state.vocabularies.load(real("gpt2"))
    settle(window.state)
    closed = weakref.ref(window.state.tokenizer.model)
    window.explore.inputs.show_panel("ids").box.setPlainText("1 2 3")
    window.explore.inputs.show_panel("chat").template.setPlainText("{{ messages[0].content }}")
    for _place in every_place(window):
        settle(window.state)
        qtbot.waitUntil(lambda: window.explore.session.settled)
    window.state.vocabularies.load("starter")

    def is_freed():
        gc.collect()
        assert closed() is None

    qtbot.waitUntil(is_freed, timeout=20_000)
