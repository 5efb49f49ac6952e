"""A fine-tuning set in the Data tab, and its rows in Explore."""

import csv
import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from explorer.analysis.check.finding import RowPlace
from explorer.gui.tabs.data.exports import save_rows
from explorer.gui.tabs.data.source import Source
from explorer.gui.tabs.vocabulary.check import CheckView
from explorer.gui.widgets.panels import Panels

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture
def open_data(window, settle):
    def open_data(path):
        window.state.vocabularies.load(CASES / "models" / "masked")
        window.state.open_data([path])
        settle(window.state)
        return window.tabs.current

    return open_data


def test_findings_follow_the_limit_and_a_row_opens_with_its_mask(
    open_data, window, settle, qtbot, tmp_path
):
    tab = open_data(CASES / "data" / "long-prompt.jsonl")
    assert "Trained on: 119" in tab.overview.sentence.text() and not tab.groups.findings.found
    assert not tab.overview.caution.isVisible()
    tab.overview.toolbar.limit.setValue(32)
    assert "cuts off 104 of them. 1 row keeps none." in tab.overview.sentence.text()
    pane = tab.groups.show_panel("findings")
    assert [entry.cells[1] for entry in pane.faults.entries] == ["1", "2"]
    tab.overview.toolbar.limit.setValue(100)
    save_rows(tab.session, tab.session.stats, tmp_path / "out.csv", only_at_fault=True)
    qtbot.keyClick(pane.row_table, Qt.Key.Key_Return)
    settle(window.state)
    shown = window.explore.session
    assert (shown.input, len(shown.tokens.trained), shown.tokens.trained.sum()) == (
        "chat",
        123,
        105,
    )
    with (tmp_path / "out.csv").open(newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["line"], row["findings"], len(json.loads(row["messages"]))) == ("2", "cut-off", 2)


def test_a_tokenized_row_opens_in_ids_from_data_and_from_check(open_data, window, settle, tmp_path):
    path = tmp_path / "a.jsonl"
    rows = [{"input_ids": [359, n, 2], "labels": [-100, n, -100]} for n in (299, 355)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    tab = open_data(path)
    assert "Findings lists them" in tab.overview.caution.text()
    tab.groups.show_panel("findings").open.click()
    settle(window.state)
    shown = window.explore.session
    assert shown.input == "ids" and shown.tokens.labels == [-100, 299, -100]
    assert "EOS is masked" in shown.shown.notes[0].sentence
    window.state.tab_asked.emit("vocabulary")
    for panels in window.tabs.current.findChildren(Panels):
        if "check" in panels.titles:
            view = panels.show_panel("check")
    assert isinstance(view, CheckView)
    view.chooser.open([path])
    settle(window.state)
    view.open_row(RowPlace(path, 2))
    settle(window.state)
    assert shown.tokens.labels == [-100, 355, -100]


def test_several_columns_are_chosen_and_stored(open_data, window, settle):
    tab = open_data(CASES / "data" / "alpaca.json")
    assert tab.session.stats.all.figures[0].tokens == 38
    dialog = tab.session.chooser.ask_how_to_read()
    settle(window.state)
    for name in ("output", "instruction", "input"):
        dialog.toggle(name)
    dialog.accept()
    settle(window.state)
    assert tab.session.stats.all.figures[0].tokens == 24
    assert Source.restored(tab.session.stored()) == tab.session.source
