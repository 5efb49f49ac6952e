"""Nothing is lost: not by a restart, a kill, a second copy, a full disk or a fault."""

import errno
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMenu, QSplitter

from explorer.corpus.samples import EXAMPLE
from explorer.gui.shell.crash import CrashDialog, CrashReporter
from explorer.gui.tabs.tab_set import TABS
from explorer.gui.theme import theme
from explorer.gui.widgets.text_edit import exact
from explorer.gui.worker import Job
from explorer.storage.folders import state_folder
from explorer.storage.workspace import Workspace
from explorer.training.settings import Settings

TEXT = "\ufeffmine\r\n5\u00a0kg\u2028\0 你好"


def write(window, text):
    window.explore.editor.selectAll()
    window.explore.editor.insertPlainText(text)


def earlier():
    return [text.path.read_bytes().decode() for text in Workspace().earlier()]


def menu_action(window, title):
    actions = [action for menu in window.findChildren(QMenu) for action in menu.actions()]
    return next(action for action in actions if title in action.text().replace("&", ""))


def answer(label):
    """Press this button of the next modal question."""

    def press():
        box = QApplication.activeModalWidget()
        next(each for each in box.buttons() if label in each.text()).click()

    QTimer.singleShot(0, press)


def test_text_vocabulary_settings_and_layout_come_back(launch, real):
    first = launch(vocabulary=str(real("gpt2")))
    write(first, TEXT)
    first.explore.text.parse_special.setChecked(False)
    first.explore.editor.set_size(40)
    menu_action(first, "Dark").trigger()
    first.explore.findChild(QSplitter).setSizes([1, 1])
    sizes = first.explore.findChild(QSplitter).saveState()
    first.close()
    theme.set_mode("system")
    second = launch()
    assert second.explore.editor.toPlainText() == TEXT
    assert len(second.state.tokenizer.vocabulary) == 50_257
    assert not second.explore.text.encoder.parse_special
    assert (second.explore.editor.font().pixelSize(), theme.mode) == (40, "dark")
    assert second.explore.findChild(QSplitter).saveState() == sizes


def test_only_the_first_start_invites_to_the_tours(launch, settle):
    first = launch()
    first.invitation.start.click()
    settle(first.state)
    assert first.presentation.player.index == 0 and first.invitation.isHidden()
    first.close()
    assert launch().invitation.isHidden()


def test_a_vocabulary_without_a_file_comes_back(launch):
    first = launch()
    first.state.vocabularies.use(replace(first.state.tokenizer, name="Mine at merge 9"))
    first.close()
    state = launch().state
    assert (state.tokenizer.name, state.vocabularies.current.source) == ("Mine at merge 9", None)


def test_the_text_comes_back_after_a_kill(launch, qtbot):
    process = subprocess.Popen([sys.executable, "-m", "explorer", "--text", "before the kill"])
    stored = Workspace().text_file
    try:
        qtbot.waitUntil(stored.exists, timeout=60_000)
    finally:
        process.kill()
        process.wait()
    window = launch()
    assert window.explore.editor.toPlainText() == "before the kill"
    assert window.messages.isHidden()  # the dead copy's lock is not mistaken for a running one


def test_opening_never_destroys_a_text(launch, tmp_path, settle):
    first = launch()
    write(first, TEXT)
    first.close()
    (tmp_path / "other.txt").write_text("a file")
    second = launch(file=tmp_path / "other.txt")
    second.state.open_text("a sample")
    second.close()
    assert earlier() == [TEXT]
    third = launch()
    menu_action(third, "Earlier texts").menu().aboutToShow.emit()
    menu_action(third, "mine").trigger()
    settle(third.state)
    assert third.explore.editor.toPlainText() == TEXT


def test_a_second_copy_loses_neither_text(launch):
    first, second = launch(), launch()
    write(first, "the first's")
    write(second, "the second's")
    first.close()
    second.close()
    assert launch().explore.editor.toPlainText() == "the first's"
    assert earlier() == ["the second's"]


@pytest.mark.parametrize("content", [b'{"version": 1, "sett', b"[]", b'{"version": 4}', b"\xff"])
def test_damaged_settings_are_set_aside_and_the_text_stays(launch, content):
    workspace = Workspace()
    workspace.write(workspace.text_file, b"still here")
    workspace.write(workspace.folder / "workspace.json", content)
    window = launch()
    (aside,) = workspace.folder.glob("*set-aside*")
    assert aside.read_bytes() == content and str(aside) in window.messages.label.text()
    assert window.explore.editor.toPlainText() == "still here"


def test_a_later_message_does_not_replace_that_of_a_text_set_aside(launch, tmp_path):
    workspace = Workspace()
    workspace.write(workspace.text_file, b"\xff")
    message = launch(vocabulary=str(tmp_path / "missing.json")).messages.label.text()
    assert "set-aside" in message and "missing.json" in message


def test_senseless_values_leave_the_defaults(launch):
    first = launch()
    for tab in TABS:
        first.show_tab(tab)
    first.close()
    for value in ("?", 10**30, {"source": 1}, [None]):
        Workspace().write_settings(dict.fromkeys(first.state.settings.snapshot(), value))
        window = launch()
        assert window.state.tokenizer.name == "Starter"
        window.close()


def test_a_workspace_of_format_1_opens(launch):
    shutil.copytree(Path(__file__).parent / "v1-small", Workspace().folder)
    window = launch()
    assert window.explore.editor.toPlainText() == "stored with format 1\n"
    assert (theme.mode, window.explore.editor.font().pixelSize()) == ("dark", 32)
    assert earlier() == ["an earlier text\n"]


def test_a_full_disk_keeps_the_old_text_and_asks_before_quitting(launch, qtbot, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    window, stored = launch(), Workspace().text_file
    qtbot.waitUntil(stored.exists)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        write(window, TEXT)
        qtbot.waitUntil(lambda: "not being stored" in window.messages.label.text())
        answer("Cancel")
        assert not window.close()
        assert stored.read_bytes().decode() == EXAMPLE.text
    assert window.close() and stored.read_bytes().decode() == TEXT


def test_a_folder_that_cannot_be_made_is_reported(launch, qtbot):
    state_folder().parent.mkdir(parents=True)
    state_folder().write_text("in the way")
    window = launch()
    qtbot.waitUntil(lambda: "not being stored" in window.messages.label.text())
    assert window.explore.session.exact


def test_storing_text_can_be_turned_off(launch, qtbot):
    window = launch()
    write(window, "secret one")
    window.state.open_text("secret two")
    window.show_tab("train").sentence.edit.setText("secret three")
    qtbot.waitUntil(lambda: earlier() == ["secret one"])
    answer("Delete")
    menu_action(window, "Keep my text").trigger()
    window.close()
    files = [path for path in state_folder().rglob("*") if path.is_file()]
    assert not [path for path in files if b"secret" in path.read_bytes()]
    assert json.loads((Workspace().folder / "workspace.json").read_bytes())["version"] == 3
    again = launch()
    assert not again.autosave.stores_text and again.explore.editor.toPlainText() == EXAMPLE.text


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("place", ["window", "worker"])
def test_a_fault_is_shown_and_logged_and_the_window_goes_on(launch, qtbot, caplog, place):
    def fault():
        raise ZeroDivisionError("<b>oops</b>")

    window = launch()
    reporter = CrashReporter(window)
    try:
        if place == "window":
            QTimer.singleShot(0, fault)
        else:
            Job(window.state.worker).start(fault, print)
        qtbot.waitUntil(lambda: window.findChild(CrashDialog) is not None)
    finally:
        reporter.remove()
        caplog.clear()
    window.findChild(CrashDialog).copy()
    assert "ZeroDivisionError: <b>oops</b>" in QApplication.clipboard().text()
    assert "<b>oops</b>" in (state_folder() / "errors.log").read_text()
    write(window, "still alive")
    qtbot.waitUntil(lambda: window.explore.session.exact)


def test_the_tabs_settings_come_back(launch, real, settle):
    first = launch()
    first.show_tab("train").controls.form.corpus.set_text("my\u00a0corpus")
    first.show_tab("train").controls.form.set_settings(Settings(300, "char-bpe"))
    languages = first.show_tab("languages")
    settle(first.state)
    languages.session.set_reference("Hindi")
    languages.session.state.vocabularies.compare_with(real("gpt2"))
    settle(first.state)
    first.close()
    second = launch()
    session = second.findChild(type(languages)).session
    assert session.reference == languages.session.reference
    assert [tokenizer.name for tokenizer in session.others] == ["gpt2"]
    form = second.show_tab("train").controls.form
    assert form.settings() == Settings(300, "char-bpe")
    assert form.corpus.corpus().texts == ("my\u00a0corpus",)


def files_with(text):
    files = [path for path in state_folder().rglob("*") if path.is_file()]
    return [path for path in files if text in path.read_bytes()]


def test_typing_into_a_full_editor_is_refused_and_the_text_comes_back(launch, qtbot, monkeypatch):
    monkeypatch.setattr(exact, "LARGEST_TEXT", 1000)
    first = launch(text="full " * 200)
    qtbot.keyClicks(first.explore.editor, "abc")
    assert "holds up to" in first.messages.label.text()
    first.close()
    assert launch().explore.editor.toPlainText() == "full " * 200


@pytest.mark.parametrize(
    ("start", "padding", "cause"),
    [(b"abc", 32_000_000, "limit of 32 MB"), (b"caf\xe9", 1, "damaged")],
)
def test_a_text_that_cannot_be_restored_is_set_aside(launch, start, padding, cause):
    workspace, content = Workspace(), start + b" " * padding
    workspace.write(workspace.text_file, content)
    window = launch()
    message = window.messages.label.text()
    window.close()
    (aside,) = workspace.folder.glob("*set-aside*")
    assert aside.read_bytes() == content and str(aside) in message and cause in message
    assert [text.path for text in workspace.earlier()] == [aside]


@pytest.mark.parametrize("quits", [True, False])
def test_deleting_earlier_texts_does_not_lose_a_second_copys_text(launch, qtbot, quits):
    first, second = launch(), launch()
    write(second, "the second's")
    qtbot.waitUntil(lambda: earlier() == ["the second's"] and second.state.worker.idle)
    menu_action(first, "Earlier texts").menu().aboutToShow.emit()
    answer("Delete")
    menu_action(first, "Delete them").trigger()
    if quits:
        assert second.close()
    qtbot.waitUntil(lambda: earlier() == ["the second's"])


def test_what_a_kill_during_a_save_leaves_is_deleted_at_start(launch):
    script = (
        "import os; from explorer.storage.workspace import Workspace;"
        "os.fsync = lambda _: os._exit(9); Workspace().add_earlier(b'secret')"
    )
    subprocess.run([sys.executable, "-c", script], check=False)
    assert files_with(b"secret")
    launch()
    assert not files_with(b"secret")


def test_a_copy_that_starts_during_a_save_does_not_spoil_it(launch, monkeypatch):
    workspace = Workspace()

    def start_meanwhile(_):
        patch.undo()
        launch().close()

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", start_meanwhile)
        workspace.add_earlier(b"being saved")
    assert earlier() == ["being saved"]


def test_turning_storing_off_deletes_drafts_and_what_was_set_aside(launch, qtbot):
    workspace = Workspace()
    workspace.write(workspace.text_file, b"secret \xff")
    workspace.write(workspace.folder / "workspace.json", b'{"text/train/corpus": "secret')
    window = launch()
    for folder in (workspace.folder, workspace.earlier_folder):
        workspace.write(folder / ".0123456789abcdef.part", b"secret")
    assert len(files_with(b"secret")) == 4
    answer("Delete")
    menu_action(window, "Keep my text").trigger()
    assert not files_with(b"secret")


def test_a_file_that_is_too_large_as_utf_8_changes_nothing(launch, tmp_path, settle):
    (tmp_path / "old.txt").write_text("the old text")
    (tmp_path / "large.txt").write_bytes("我们今天学习分词。\n".encode("gbk") * 1_500_000)
    window = launch(file=tmp_path / "old.txt")
    window.explore.text.file.open(tmp_path / "large.txt", "GB18030")
    settle(window.state)
    message = window.messages.label.text()
    assert window.messages.isVisible() and "large.txt" in message and "limit of 32 MB" in message
    assert window.explore.text.file.isVisible() and "old.txt" in window.explore.text.file.text()
    assert window.explore.editor.toPlainText() == "the old text"
