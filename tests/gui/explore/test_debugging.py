"""The Ids, Chat and Warnings panels, in the real window."""

import gc
import json
import weakref
from pathlib import Path

from PySide6.QtCore import Qt

import explorer
from explorer.gui.tabs.explore.warnings.table import FIX, SAVES

SMOL = "SmolLM2-135M-Instruct"
CHATS = (Path(__file__).parents[2] / "cases/chat.jsonl").read_text(encoding="utf-8").splitlines()


def test_pasted_ids_are_decoded_and_follow_the_text(explore, qtbot):
    tab = explore("Hello world")
    panel = tab.panels.show_ids()
    panel.paste("tensor([[15496, -100, 19526]])")
    qtbot.waitUntil(lambda: panel.verdict.text() == "First difference at #1")
    assert panel.text.toPlainText() == "Hello�"
    assert "-100" in panel.notes.text() and "E4 BD" in panel.notes.text()
    qtbot.mouseClick(panel.jump, Qt.MouseButton.LeftButton)
    assert tab.session.selected == 1

    panel.paste("18435 995")
    qtbot.waitUntil(lambda: "leading space" in panel.causes.text())
    qtbot.mouseClick(panel.open, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: panel.verdict.text() == "The same ids as the text")
    assert tab.editor.toPlainText() == " Hello world"

    panel.paste("1 2.5")
    qtbot.waitUntil(lambda: "“2.5” is not an id" in panel.notes.text())
    assert panel.text.toPlainText() == "" and panel.table.model().rowCount() == 0


def test_a_chat_is_rendered_and_opened_in_the_editor(explore, window, qtbot):
    case, tab = json.loads(CHATS[0]), explore("earlier")
    panel = window.explore.show_panel("chat")
    qtbot.waitUntil(lambda: "no chat template" in panel.result.remarks.text())
    panel.messages.setPlainText(json.dumps(case["messages"]))
    explore(vocabulary=SMOL)
    total = len(case["ids"])
    assert panel.result.summary.text() == f"{total} tokens, {total - 1} from the template"
    tab.text.parse_special.setChecked(False)
    qtbot.mouseClick(panel.result.open, Qt.MouseButton.LeftButton)
    assert explore().session.tokens.document.encoding.ids == case["ids"]

    qtbot.mouseClick(panel.add, Qt.MouseButton.LeftButton)
    qtbot.keyClicks(panel.messages, "Hi")
    explore()
    assert b"assistant\nHi<|im_end|>" in panel.result.view.chat.document.data


def test_typing_goes_on_while_a_template_runs_away(explore, window, qtbot):
    tab, panel = explore("a", SMOL), window.explore.show_panel("chat")
    panel.template.setPlainText("{{ 9 ** (9 ** 9) }}")
    qtbot.waitUntil(lambda: panel.result.summary.text() == "Rendering…")
    qtbot.keyClicks(tab.editor, "b")
    qtbot.waitUntil(lambda: tab.session.exact)
    assert not panel.result.remarks.isVisible()
    panel.template.setPlainText("{{ raise_exception('<b>no</b>') }}")
    qtbot.waitUntil(lambda: panel.result.remarks.text().endswith("<b>no</b>"), timeout=20_000)


def test_warnings_are_counted_shown_fixed_and_unfixed(explore, window, qtbot):
    text = "to\u200bken one\u00a0two "
    tab = explore(text)
    title = lambda: tab.panels.bar.tabText(tab.panels.bar.keys.index("warnings"))  # noqa: E731
    qtbot.waitUntil(lambda: title() == "Warnings (3)")
    assert "warnings" not in tab.panels.built
    panel = window.explore.show_panel("warnings")
    table, model = panel.table, panel.table.model()
    qtbot.waitUntil(lambda: model.cell(0, SAVES) == "2 tokens")

    def click(row, column):
        point = table.visualRect(model.index(row, column)).center()
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=point)

    click(1, 1)
    assert tab.editor.selection() == (12, 14)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: title() == "Warnings (2)")
    click(0, FIX)
    assert tab.editor.toPlainText() == "token one two "
    for _ in range(2):
        qtbot.keyClick(table, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert tab.editor.toPlainText() == text

    qtbot.waitUntil(lambda: title() == "Warnings (3)" and panel.fix_all.isEnabled())
    qtbot.mouseClick(panel.fix_all, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: title() == "Warnings")
    assert (tab.editor.toPlainText(), panel.summary.text()) == ("token one two", "No warnings")
    tab.editor.undo()
    assert tab.editor.toPlainText() == text


def test_a_fix_for_an_older_text_does_nothing(explore, window, qtbot):
    tab, panel = explore("a\u200bb"), window.explore.show_panel("warnings")
    qtbot.waitUntil(lambda: panel.table.model().rowCount() == 1)
    tab.editor.setPlainText("other words")
    panel.fix(0)
    assert tab.editor.toPlainText() == "other words"


def test_hidden_panels_let_go_of_a_closed_vocabulary(explore, window, real, qtbot):
    window.state.vocabularies.use(explorer.load(real(SMOL)))
    closed, tab = weakref.ref(window.state.tokenizer), explore("a ")
    tab.panels.show_ids().paste("1 2 3")
    for title in ("ids", "chat", "warnings", "tokens"):
        window.explore.show_panel(title)
        explore()
    explore(vocabulary="gpt2/tokenizer.json")

    def freed():  # the worker keeps a finished job for a moment
        gc.collect()
        assert closed() is None

    qtbot.waitUntil(freed)
