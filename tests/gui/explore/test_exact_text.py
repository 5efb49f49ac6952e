"""The text that is tokenized is exactly the user's, whichever way it came in."""

import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QInputMethodEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication

from explorer.gui.widgets.text_edit import exact, textmap
from explorer.gui.widgets.text_edit.exact import ExactTextEdit

AWKWARD = "\ufeffa\r\nb\rc\u00a0d\u2028e\u2029f\0g\ufdd0\ufffc␍⬚🦦\u200b\n"
Keys = QKeySequence.StandardKey


@pytest.fixture
def editor(qtbot):
    editor = ExactTextEdit()
    qtbot.addWidget(editor)
    editor.show()
    return editor


def assert_holds(editor, text):
    assert editor.toPlainText() == text
    held = editor.document().toRawText().replace("\u2029", "\n")
    assert held == editor.map.held(0, editor.map.length)
    assert not set(held) & set(textmap.STAND_INS)


def test_awkward_text_survives_typing_undo_and_redo(editor, qtbot):
    editor.setPlainText(AWKWARD)
    editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(editor, "hi there")
    assert_holds(editor, AWKWARD + "hi there")
    editor.selectAll()
    qtbot.keyClick(editor, Qt.Key.Key_Delete)
    assert_holds(editor, "")
    for expected in (AWKWARD + "hi there", AWKWARD + "hi ", AWKWARD):
        qtbot.keySequence(editor, QKeySequence(Keys.Undo))
        assert_holds(editor, expected)
    qtbot.keySequence(editor, QKeySequence(Keys.Redo))
    assert_holds(editor, AWKWARD + "hi ")


def test_awkward_text_survives_the_clipboard(editor):
    editor.setPlainText(AWKWARD)
    editor.selectAll()
    editor.cut()
    assert QApplication.clipboard().mimeData().data("text/plain").data() == AWKWARD.encode()
    editor.paste()
    editor.paste()
    assert_holds(editor, AWKWARD * 2)


def test_dropped_text(editor):
    mime = QMimeData()
    mime.setData("text/plain", AWKWARD.encode())
    buttons, modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    editor.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, mime, buttons, modifiers))
    assert_holds(editor, AWKWARD)


def test_shift_enter_types_a_plain_newline(editor, qtbot):
    qtbot.keyClick(editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert_holds(editor, "\n")


def test_an_input_method_changes_the_text_only_when_it_commits(editor):
    editor.insertPlainText("\r\0")
    QApplication.sendEvent(editor, QInputMethodEvent("にほ", []))
    assert editor.toPlainText() == "\r\0"
    commit = QInputMethodEvent("ご", [])
    commit.setCommitString("日本\u200b")
    QApplication.sendEvent(editor, commit)
    assert_holds(editor, "\r\0日本\u200b")
    editor.undo()
    assert_holds(editor, "\r\0")


def test_a_long_line_is_broken_on_screen_only(editor, qtbot):
    text = "é🦦" * 10_000
    editor.setPlainText(text)
    assert editor.blockCount() > 10
    cursor = QTextCursor(editor.document().findBlockByNumber(1))
    editor.setTextCursor(cursor)
    before = len(editor.map.data[: editor.selection()[0]].decode())
    qtbot.keyClick(editor, Qt.Key.Key_Backspace)
    assert_holds(editor, text[: before - 1] + text[before:])
    editor.undo()
    assert_holds(editor, text)


def test_too_much_text_is_refused_and_the_old_text_stays(editor, qtbot, monkeypatch):
    editor.setPlainText("kept")
    monkeypatch.setattr(exact, "LARGEST_TEXT", 10)
    with qtbot.waitSignal(editor.refused):
        editor.setPlainText("x" * 11)
    assert_holds(editor, "kept")


@pytest.mark.parametrize("way", ["key", "return", "input method", "paste", "drop", "whole"])
def test_an_edit_past_the_limit_has_no_effect(editor, qtbot, monkeypatch, way):
    editor.setPlainText(AWKWARD)
    editor.place_cursor(4)
    monkeypatch.setattr(exact, "LARGEST_TEXT", len(AWKWARD.encode()))
    effects = []
    editor.edited.connect(effects.append)
    editor.replacing.connect(effects.append)
    commit, mime = QInputMethodEvent(), QMimeData()
    commit.setCommitString("日本\u200b")
    mime.setText("x")
    buttons, modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    drop = QDropEvent(QPointF(5, 5), Qt.DropAction.MoveAction, mime, buttons, modifiers)
    with qtbot.waitSignal(editor.refused):
        {
            "key": lambda: qtbot.keyClicks(editor, "ab"),
            "return": lambda: qtbot.keyClick(editor, Qt.Key.Key_Return),
            "input method": lambda: QApplication.sendEvent(editor, commit),
            "paste": lambda: editor.insertFromMimeData(mime),
            "drop": lambda: editor.dropEvent(drop),
            "whole": lambda: editor.setPlainText(AWKWARD + "x"),
        }[way]()
    assert_holds(editor, AWKWARD)
    assert not effects and not drop.isAccepted() and editor.selection() == (4, 4)
    editor.undo()
    assert_holds(editor, "")
    editor.redo()
    editor.redo()
    assert_holds(editor, AWKWARD)


@pytest.mark.parametrize("seed", range(6))
def test_any_series_of_edits_equals_the_same_edits_on_a_string(editor, qtbot, monkeypatch, seed):
    monkeypatch.setattr(textmap, "LONGEST_ROW", 300)
    monkeypatch.setattr(textmap, "BROKEN_ROW", 220)
    chance, text = random.Random(seed), ""
    for _ in range(80):
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 0, 1, 5, 200]))
        cursor = editor.textCursor()
        cursor.setPosition(editor.map.position(len(text[:start].encode())))
        cursor.setPosition(
            editor.map.position(len(text[:end].encode())), cursor.MoveMode.KeepAnchor
        )
        editor.setTextCursor(cursor)
        way = chance.choice(["paste", "key", "qt"])
        if way == "paste":
            new = "".join(chance.choices(AWKWARD, k=9)) + "你 x" * chance.choice([0, 40, 150])
            editor.insertPlainText(new)
        elif way == "key":
            qtbot.keyClicks(editor, new := "k")
        else:
            cursor.insertText(new := chance.choice(["\0", "🚀\n", "y" * 400]))
        text = text[:start] + new + text[end:]
        assert_holds(editor, text)
    final, steps = text, editor.history.depth
    for _ in range(steps):
        editor.undo()
    assert_holds(editor, "")
    for _ in range(steps):
        editor.redo()
    assert_holds(editor, final)


def test_the_span_in_view_leaves_out_an_input_methods_unfinished_text(explore, qapp):
    editor = explore("hello").editor
    editor.place_cursor(5)
    qapp.sendEvent(editor, QInputMethodEvent("にほ", []))
    assert editor.span_in_view() == (0, 5)
