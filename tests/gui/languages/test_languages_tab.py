from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

import explorer

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(window, settle, qtbot):
    window.state.vocabularies.use(explorer.load("starter"))
    tab = window.show_tab("languages")
    settle(window.state)
    tab.overview.refresh()
    return tab


def test_choose_filter_and_open_a_sentence(tab, window, qtbot, settle):
    bars, lists, opened = tab.overview.bars, tab.detail.lists, []
    premiums = [row.premium for row in bars.rows]
    assert len(premiums) >= 24 and premiums == sorted(premiums)
    assert "model-written" in tab.overview.notes.text()
    qtbot.keyClicks(tab.overview.toolbar.filter, "tamil, cyrl")
    assert {row.name for row in bars.rows} == {"Tamil", "Russian", "Ukrainian"}
    qtbot.mouseClick(bars.viewport(), LEFT, pos=bars.slot(0).center().toPoint())
    qtbot.keyClick(bars, Qt.Key.Key_End)
    settle(window.state)
    assert "vowel signs" in tab.detail.diagnosis.text() and tab.session.language == "tam_Taml"

    window.state.text_opened.connect(opened.append)
    lists.kinds.setCurrentIndex(2)
    lists.tables[2].selectRow(0)
    lists.tables[2].activated.emit(lists.tables[2].currentIndex())
    tamil, english = (tab.session.text.languages[c].read() for c in ("tam_Taml", "eng_Latn"))
    assert tuple(opened[0].split("\n")) in zip(tamil, english, strict=True)
    assert window.explore.isVisible()


def test_heat_map_table_and_exports(tab, window, real, qtbot, settle, tmp_path):
    overview = tab.overview
    tab.session.state.vocabularies.compare_with(real("gpt2/tokenizer.json"))
    settle(window.state)
    overview.refresh()
    assert overview.heat_map.isVisible()
    assert [column.fairness.rank for column in overview.heat_map.columns] == [1, 2]
    qtbot.keyClick(overview.heat_map, Qt.Key.Key_Right)
    assert tab.session.chosen.vocabulary == "gpt2"

    tab.overview.views.turn_to("table")
    header, model = overview.figures.horizontalHeader(), overview.figures.model()
    assert model.cell(0, 0) == "English"
    place = header.viewport().rect().center()
    place.setX(header.sectionViewportPosition(0) + 20)
    qtbot.mouseClick(header.viewport(), LEFT, pos=place)
    assert model.cell(0, 0) == "Amharic"


def test_cancel_keeps_the_rows_and_continue_finishes(tab, window, settle):
    session = tab.session

    def cancel_at_three():
        if session.running and session.progress()[0] == 3:
            session.changed.disconnect(cancel_at_three)
            window.tasks.cancel.click()

    session.changed.connect(cancel_at_three)
    session.set_reference("French")
    settle(window.state)
    tab.overview.refresh()
    assert len(tab.overview.bars.rows) == 3 and tab.overview.go_on.isVisible()
    tab.overview.go_on.click()
    settle(window.state)
    assert len(session.rows(session.focus)) == len(session.text.languages)
    assert session.rows(session.focus)["fra_Latn"].premium == 1


def test_a_bad_file_leaves_the_results_and_unaligned_text_says_so(tab, window, settle, tmp_path):
    tab.chooser.open([tmp_path / "missing.csv"])
    settle(window.state)
    assert "missing.csv" in window.messages.label.text() and tab.session.chosen.premium
    assert tab.chooser.text() == "Built-in sample"
    tab.session.set_parallel(False)
    settle(window.state)
    tab.overview.refresh()
    assert "NOT PARALLEL" in tab.overview.title.text()
    assert "bytes a token" in tab.detail.headline.text() and not tab.grab().isNull()


def test_a_hidden_tab_measures_only_when_it_is_shown(tab, window, settle):
    window.show_tab("explore")
    window.state.vocabularies.use(replace(window.state.tokenizer, name="Next"))
    settle(window.state)
    assert tab.session.progress()[0] == 0
    window.show_tab("languages")
    settle(window.state)
    assert "NEXT" in tab.detail.title.text()
