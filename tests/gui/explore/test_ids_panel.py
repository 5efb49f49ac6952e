"""Choosing among a paste's lists, its labels, and ids of another vocabulary, in the real window."""

from PySide6.QtCore import Qt

from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.widgets.keyed import choose
from tests.analysis.test_ids import ROBERTA, ids_of, load


def test_a_row_or_another_list_is_chosen(explore, qtbot):
    panel = explore(" left early").panels.show_ids()
    panel.paste("input_ids=[[464, 26450], [1364, 1903]] stop_token_ids=[13]")
    qtbot.waitUntil(lambda: panel.verdict.text() == "First difference at #0")
    assert panel.text.toPlainText() == "The ferry"
    assert panel.choice.text() == "Used: input_ids. Left out: stop_token_ids."
    qtbot.keyClick(panel.tools.sequence, Qt.Key.Key_Up)
    qtbot.waitUntil(lambda: panel.verdict.text() == "The same ids as the text")
    panel.tools.sequence.setValue(0)
    qtbot.waitUntil(lambda: panel.text.toPlainText() == "The ferry left early")
    choose(panel.tools.lists, "stop_token_ids")
    qtbot.waitUntil(lambda: panel.text.toPlainText() == ".")
    assert not panel.tools.sequence.isVisible()

    panel.paste("attention_mask: [1, 1]")
    qtbot.waitUntil(lambda: "No list here" in panel.notes.text())
    assert panel.tools.lists.isVisible()
    choose(panel.tools.lists, "attention_mask")
    qtbot.waitUntil(lambda: panel.text.toPlainText() == '""')


def test_labels_are_shown_as_a_mask(explore, qtbot):
    panel = explore("The ferry").panels.show_ids()
    panel.paste("{'input_ids': [464, 26450, 50256], 'labels': [-100, 26450, -100]}")
    qtbot.waitUntil(panel.mask_view.isVisible)
    assert [tile.outlined for tile in panel.mask_view.tiles.text.tokens] == [True, False, True]
    assert "EOS is masked" in panel.mask_view.warnings.text()
    qtbot.keyClick(panel.tools.labels, Qt.Key.Key_Space)
    assert panel.table.isVisible() and not panel.mask_view.isVisible()


def test_ids_of_another_open_vocabulary_offer_to_switch(explore, window, qtbot):
    text = "The ferry left early."
    panel = explore(text).panels.show_ids()
    panel.paste(str(ids_of(ROBERTA, text)))
    qtbot.waitUntil(lambda: panel.verdict.text() == "First difference at #0")
    assert not panel.switch.isVisible()
    window.state.vocabularies.add(OpenVocabulary(load(ROBERTA)))
    qtbot.waitUntil(panel.switch.isVisible)
    qtbot.mouseClick(panel.switch, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: panel.verdict.text() == "The same ids as the text")
    assert window.state.tokenizer is load(ROBERTA) and not panel.switch.isVisible()
