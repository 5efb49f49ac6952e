import gc
import weakref

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from explorer.analysis.vocabulary.search import Mode
from explorer.gui.worker import Job
from explorer.vocabularies.sources import STARTER
from tests.gui.giving_data import export
from tests.references import ours, reference

GPT2 = "gpt2/tokenizer.json"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(window, settle):
    window.state.vocabularies.use(ours(GPT2))
    tab = window.show_tab("vocabulary")
    settle(window.state)
    return tab


def test_typing_finds_a_token_whose_relatives_lead_on(tab, window, qtbot, settle):
    qtbot.keyClicks(tab.browser.box, "E4 BD")
    settle(window.state)
    assert tab.details.large_token.text == "E4 BD"
    assert tab.details.facts["origin"].text() == "merge 19,271"
    parents = tab.details.parents.table
    place = parents.visualRect(parents.tokens.index(1, 0)).center()
    qtbot.mouseClick(parents.viewport(), LEFT, pos=place)
    settle(window.state)
    assert tab.details.large_token.text == "BD"
    qtbot.mouseClick(tab.details.back, LEFT)
    settle(window.state)
    token_id = int(tab.details.facts["id"].text())
    assert token_id == tab.browser.table.id_at(tab.browser.table.currentIndex())
    with qtbot.waitSignal(window.state.text_opened) as opened:
        qtbot.mouseClick(tab.details.open, LEFT)
    assert token_id in reference(GPT2).encode(opened.args[0])
    assert window.explore.isVisible()


def test_bars_filter_by_mouse_and_keyboard(tab, window, qtbot, settle):
    scripts, rows = tab.overview.scripts, tab.browser.table.tokens.rowCount
    bar = scripts.bars[1]
    qtbot.mouseClick(scripts.viewport(), LEFT, pos=scripts.slot(1).center().toPoint())
    settle(window.state)
    assert (rows(), tab.browser.script.currentText()) == (bar.value, bar.label)
    qtbot.keyClick(tab.overview.lengths, Qt.Key.Key_Right)
    qtbot.keyClick(tab.overview.lengths, Qt.Key.Key_Space)
    settle(window.state)
    assert tab.browser.status.text() == f"{rows():,} tokens of length 2"
    qtbot.mouseClick(tab.browser.clear, LEFT)
    settle(window.state)
    assert rows() == 50_257


def test_a_bad_pattern_gets_a_message_until_it_is_mended(tab, window, qtbot, settle):
    tab.search("^(the", Mode.PATTERN)
    settle(window.state)
    assert tab.browser.problem.isVisible() and "not valid" in tab.browser.problem.text()
    qtbot.keyClicks(tab.browser.box, ")$")
    settle(window.state)
    assert not tab.browser.problem.isVisible()
    assert tab.browser.table.tokens.ids.tolist() == reference(GPT2).encode("the")


def test_the_byte_map_can_be_asked_for_before_a_vocabulary_is_read(window, qtbot, settle):
    tab = window.show_tab("vocabulary")
    tab.show_byte_map(0x09)
    window.state.vocabularies.use(ours(GPT2))
    settle(window.state)
    assert [tab.session.family.id] == reference(GPT2).encode("\t")
    qtbot.keyClick(tab.byte_map.grid, Qt.Key.Key_Right)
    settle(window.state)
    assert "written Ċ" in tab.byte_map.sentence.text()
    assert [tab.session.family.id] == reference(GPT2).encode("\n")


def test_the_results_and_a_family_are_copied_whole(tab, window, settle):
    tab.search("^the.$", Mode.PATTERN)
    settle(window.state)
    export(tab, "Listed tokens", "Copy as ids")
    settle(window.state)
    ids = reference(GPT2).encode
    assert {*ids("they"), *ids("them")} < set(map(int, QApplication.clipboard().text().split()))
    tab.session.select(*ids(" the"))
    settle(window.state)
    export(tab, "Parents", "Copy as a table")
    settle(window.state)
    rows = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert [int(row[0]) for row in rows[1:]] == [*ids(" t"), *ids("he")]


def test_the_spelling_is_named_by_the_kind_of_vocabulary(tab, window, settle):
    def names():
        heading = tab.browser.table.model().headerData(2, Qt.Orientation.Horizontal)
        return {heading, tab.browser.mode.itemText(3), tab.details.titles["spelling"].text()}

    assert names() == {"Ġ form"} and "space is Ġ" in tab.details.titles["spelling"].toolTip()
    window.state.vocabularies.use(ours("bert-base-uncased/tokenizer.json"))
    settle(window.state)
    assert names() == {"Spelling"}


def test_the_strip_stays_and_diff_and_check_get_the_full_width(tab, window, settle):
    places, widths = set(), {}
    for key in tab.panels.titles:
        tab.panels.show_panel(key)
        settle(window.state)
        places.add(tab.panels.bar.mapTo(window, QPoint()).toTuple())
        widths[key] = tab.panels.width()
    assert len(places) == 1 and widths["diff"] == widths["check"] == tab.width()


def test_a_hidden_tab_does_no_work_and_frees_a_closed_vocabulary(window, qtbot, settle):
    state = window.state
    state.vocabularies.load(STARTER)
    tab = window.show_tab("vocabulary")
    tab.panels.show_panel("pipeline")
    settle(state)
    closed = weakref.ref(tab.session.index), weakref.ref(state.tokenizer)
    window.show_tab("explore")
    state.vocabularies.use(ours(GPT2))
    tab.search("hello")
    assert not any(job.running for job in tab.findChildren(Job))
    settle(state)

    def freed():
        gc.collect()
        return not any(each() for each in closed)

    qtbot.waitUntil(freed)  # the worker lets go of its ended threads a moment later
    window.show_tab("vocabulary")
    settle(state)
    assert [tab.session.family.id] == reference(GPT2).encode("hello")
