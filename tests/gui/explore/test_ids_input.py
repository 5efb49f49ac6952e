"""Pasted ids, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.widgets.keyed import choose
from tests.analysis.test_ids import ROBERTA, ids_of, load
from tests.gui.places import in_explore

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def paste(explore):
    def paste(written):
        panel = explore().inputs.show_panel("ids")
        panel.box.setPlainText(written)
        explore()
        return panel

    return paste


def ids(tab):
    return tab.session.tokens.document.encoding.ids


def notes(tab):
    return " ".join(note.sentence for note in tab.inputs.badge.notes)


def against(tab, what):
    panel = tab.views.show_panel("compare")
    choose(panel.against, what)
    return panel.ids


def test_pasted_ids_are_decoded_and_held_against_the_text(explore, paste, qtbot):
    tab = explore("Hello world")
    panel = paste("tensor([[15496, -100, 19526]])")
    assert (ids(tab), panel.decoded.toPlainText()) == ([15496, -100, 19526], "Hello�")
    assert "-100" in notes(tab) and "E4 BD" in notes(tab)
    compared = against(tab, "text")
    qtbot.waitUntil(lambda: compared.verdict.text() == "First difference at #1")
    qtbot.mouseClick(compared.jump, LEFT)
    assert explore().inspector.remark.text() == "The vocabulary has no token with this id"

    paste("18435 995")
    assert "leading space" in compared.causes.text()
    panel.open.trigger()
    assert (tab.inputs.current, explore().editor.toPlainText()) == ("text", " Hello world")
    paste("18435  995")
    assert compared.verdict.text() == "The same ids as the text"

    paste("1 2.5")
    assert "“2.5” is not an id" in tab.views.problem.text()
    assert panel.decoded.toPlainText() == "" and compared.table.model().rowCount() == 0


def test_ids_are_held_against_their_own_re_encoding(explore, paste):
    tab = explore("something else")
    compared = against(tab, "own")
    paste("15496 220 6894")  # Hello, a space, world
    assert compared.verdict.text() == "First difference at #1"
    assert "cut differently" in compared.causes.text()
    tab.session.select(2)
    explore()
    assert "on its own" in tab.inspector.why.sentence.text()
    assert [each.id for each in tab.inspector.why.view.picture.tree.outcomes] == [6894]


def test_each_input_keeps_its_content_and_the_count_follows(explore, paste):
    tab = explore("one two three")
    paste("15496 995")
    assert (tab.inputs.footer.count.text(), ids(tab)) == ("2", [15496, 995])
    tab.commands.copy("ids")
    explore()
    assert QApplication.clipboard().text() == "15496 995"
    tab.inputs.show_panel("text")
    assert tab.inputs.footer.count.text() == "3"
    assert tab.inputs.show_panel("ids").box.toPlainText() == "15496 995" and len(ids(tab)) == 2


def test_a_row_or_another_list_is_chosen(explore, paste, qtbot):
    tab = explore(" left early")
    compared = against(tab, "text")
    panel = paste("input_ids=[[464, 26450], [1364, 1903]] stop_token_ids=[13]")
    assert compared.verdict.text() == "First difference at #0"
    assert panel.decoded.toPlainText() == "The ferry"
    assert tab.inputs.footer.summary.whole == "Used: input_ids. Left out: stop_token_ids."
    qtbot.keyClick(panel.choices.sequence, Qt.Key.Key_Up)
    qtbot.waitUntil(lambda: compared.verdict.text() == "The same ids as the text")
    panel.choices.sequence.setValue(0)
    qtbot.waitUntil(lambda: panel.decoded.toPlainText() == "The ferry left early")
    choose(panel.choices.lists, "stop_token_ids")
    qtbot.waitUntil(lambda: panel.decoded.toPlainText() == ".")
    assert not panel.choices.sequence.isVisible()

    paste("attention_mask: [1, 1]")
    assert "No list here" in tab.views.problem.text() and panel.choices.lists.isVisible()
    choose(panel.choices.lists, "attention_mask")
    qtbot.waitUntil(lambda: panel.decoded.toPlainText() == '""')


def test_labels_are_a_mask_in_which_a_trained_special_token_looks_trained(explore, paste):
    tab = explore("")
    tiles = tab.views.tiles
    paste("{'input_ids': [464, 26450, 50256], 'labels': [-100, 26450, -100]}")
    assert [tile.underlined for tile in tiles.view.text.tokens] == [False, True, False]
    assert tab.inputs.badge.text() == "⚠ The end of the answer is masked"
    assert tab.session.selected == 2 and "EOS is masked" in tab.inspector.remark.text()
    assert tab.inspector.facts.values["Label"].text() == "-100"

    paste("{'input_ids': [464, 26450, 50256], 'labels': [-100, 26450, 50256]}")
    masked, word, special = (tile[5:] for tile in tiles.view.text.tokens)
    assert special == word != masked and tab.inputs.badge.isHidden()
    tiles.colours.turn_to("tokens")
    assert not any(tile.underlined for tile in tiles.view.text.tokens) and tiles.legend.isHidden()
    tab.commands.copy("table")
    explore()
    rows = [row.split("\t") for row in QApplication.clipboard().text().splitlines()]
    assert [(row[0], row[-1]) for row in rows[1:]] == [("464", "0"), ("26450", "1"), ("50256", "1")]


def test_hex_shows_the_tokens_of_its_text_and_says_so(explore, paste):
    tab = explore("")
    paste("E4 BD A0")
    assert ids(tab) == [19526, 254] and "has no ids" in tab.inputs.footer.summary.whole


def test_ids_of_another_open_vocabulary_offer_to_switch(explore, paste, window, qtbot):
    text = "The ferry left early."
    compared = against(explore(text), "text")
    panel = paste(str(ids_of(ROBERTA, text)))
    assert compared.verdict.text() == "First difference at #0" and not panel.switch.isVisible()
    window.state.vocabularies.add(OpenVocabulary(load(ROBERTA)))
    qtbot.waitUntil(panel.switch.isVisible)
    qtbot.mouseClick(panel.switch, LEFT)
    qtbot.waitUntil(lambda: compared.verdict.text() == "The same ids as the text")
    assert window.state.tokenizer is load(ROBERTA) and not panel.switch.isVisible()


@pytest.mark.parametrize("vocabulary", ["gpt2", "bert-base-uncased", "mistral/tokenizer.model.v1"])
def test_every_view_and_export_takes_ids_that_no_tokenizer_would_give(
    explore, paste, window, vocabulary
):
    tab = explore("Hello", vocabulary)
    window.state.vocabularies.add(OpenVocabulary(load(ROBERTA)))
    given = [-100, 1, 1, 19526, 231, 10**12, 2075, 0, 160, -1]
    paste(str(given))
    against(tab, "vocabularies")
    for place in in_explore(window):
        if place.startswith("ids"):
            for index in range(len(given)):
                explore().session.select(index)
            assert ids(explore()) == given and not window.grab().isNull()
            for subject in filter(lambda each: each.picture, tab.exports()):
                assert subject.picture().size.width() > 0
