import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.giving_data import drop, export
from tests.references import ours, reference

GPT2 = "gpt2/tokenizer.json"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(window, settle):
    window.state.vocabularies.use(ours(GPT2))
    view = window.show_tab("vocabulary").panels.show_panel("check")
    settle(window.state)
    return view


def test_it_follows_the_vocabulary_and_examples_open_in_explore(view, window, qtbot, settle):
    assert view.summary.text().startswith("Failures: 0.")
    window.state.vocabularies.use(ours("SmolLM2-135M-Instruct/tokenizer.json"))
    settle(window.state)
    assert "bytes have no token" in view.findings.findings[0].sentence
    with qtbot.waitSignal(window.state.text_opened) as opened:
        qtbot.keyClick(view.findings.buttons[0], Qt.Key.Key_Return)
    assert opened.args == ["\x04"] and window.explore.isVisible()


def test_dropped_data_filters_the_token_list(view, window, qtbot, settle, tmp_path):
    text, tab = "The cat sat on the mat.", window.show_tab("vocabulary")
    (path := tmp_path / "rows.csv").write_text(f"id,body\n1,{text}\n2,{text}\n")
    drop(view, path)
    settle(window.state)
    assert "“body”" in view.notes.text()
    unused = set(range(50_256)) - set(reference(GPT2).encode(text))
    export(tab, "Unused", "Copy as ids")
    settle(window.state)
    assert set(map(int, QApplication.clipboard().text().split())) == unused
    qtbot.mouseClick(view.lists["rare"], LEFT)
    settle(window.state)
    assert set(tab.browser.table.tokens.ids) == set(reference(GPT2).encode(text))
    tab.panels.show_panel("check")
    view.chooser.use(None)
    settle(window.state)
    assert tab.browser.table.tokens.rowCount() == 50_257 and tab.browser.kind.findData("rare") < 0


def test_data_that_cannot_be_read_is_named(view, window, settle, tmp_path):
    view.chooser.open([tmp_path / "gone.txt"])
    settle(window.state)
    assert "gone.txt" in view.summary.text() and view.again.isVisible()
