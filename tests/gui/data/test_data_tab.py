import csv
import json

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import tokenizers
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from explorer.gui.tabs.data import session as sessions
from explorer.gui.tabs.data.exports import save_rows
from explorer.gui.tabs.data.source import Source
from tests.gui.giving_data import drop, export

TEXTS = {"ta": "என் பணம் எங்கே? ", "hi": "मेरा पैसा कहाँ है? ", "<b>en</b>": "Where is it? "}
ROWS = [
    {"id": n, "language": language, "message": text * n}
    for n in range(1, 9)
    for language, text in TEXTS.items()
]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def table_of(tab):
    model = tab.groups.table.groups
    columns = range(model.columnCount())
    return [[model.cell(row, column) for column in columns] for row in range(model.rowCount())]


@pytest.fixture
def log(tmp_path):
    return write(tmp_path / "log.jsonl", [*ROWS, {"id": 0, "language": "ta", "message": ""}])


@pytest.fixture
def tab(window, settle, log):
    window.state.vocabularies.load("starter")
    window.state.open_data([log])
    settle(window.state)
    return window.tabs.current


def test_the_figures_are_the_references_and_a_row_opens_under_its_vocabulary(
    tab, window, settle, real, qtbot, tmp_path
):
    reference = tokenizers.Tokenizer.from_file(str(path := real("gpt2/tokenizer.json")))
    counts = [len(reference.encode(row["message"]).ids) for row in ROWS]
    window.state.vocabularies.compare_with(path)
    settle(window.state)
    table, stats = tab.groups.table, tab.session.stats
    table.setCurrentIndex(table.groups.index(1, 3))
    tab.overview.toolbar.limit.setValue(100)
    over = [count - 100 for count in counts if count > 100]
    name, rows, _starter, total, _median, p99, *beyond = table_of(tab)[0]
    assert (name, rows, total.lstrip("✓ "), p99) == (
        "All",
        "24",
        f"{sum(counts):,}",
        str(max(counts)),
    )
    assert beyond == [str(len(over)), f"{sum(over):,}"]
    assert tab.overview.headline.text().startswith(f"{len(over)} rows are over 100 tokens")
    assert "1 row was skipped" in tab.overview.caution.text()
    assert "“message”" in tab.groups.notes.toPlainText()
    assert tab.detail.place.text() == "log.jsonl, line 22" and "ta" in tab.detail.cells.text()

    save_rows(tab.session, stats, tmp_path / "rows.csv")
    qtbot.keyClick(tab.detail.tables["longest"], Qt.Key.Key_Return)
    settle(window.state)
    saved = list(csv.reader((tmp_path / "rows.csv").read_text("utf-8").splitlines()))
    assert [int(row[4]) for row in saved[1:]] == counts
    assert window.explore.isVisible() and window.explore.editor.toPlainText() == TEXTS["ta"] * 8
    assert window.state.tokenizer is stats.tokenizers[1]
    window.show_tab("data")
    assert tab.session.stats is stats and tab.session.focus == 1
    assert b"<svg" in tab.exports()[1].picture().svg()
    settle(window.state)
    tab.detail.kinds.turn_to("tokens")
    export(tab, "Top tokens", "Copy as ids")
    settle(window.state)
    assert set(map(int, QApplication.clipboard().text().split())) == {
        each
        for row in ROWS
        if row["language"] == "ta"
        for each in reference.encode(row["message"]).ids
    }


def test_no_export_of_rows_replaces_the_data(tab, window, settle, log):
    before = log.read_bytes()
    save_rows(tab.session, tab.session.stats, log)
    settle(window.state)
    assert log.read_bytes() == before and "log.jsonl" in window.messages.label.text()


def test_the_limit_moves_by_keys_and_by_mouse(tab, qtbot):
    chart, seen = tab.overview.chart, []
    for key in ("Right", "Left", "Left", "PageDown", "PageUp"):
        qtbot.keyClick(chart, getattr(Qt.Key, f"Key_{key}"))
        seen.append(tab.overview.toolbar.limit.value())
    assert seen == [1152, 1024, 960, 512, 1024]
    qtbot.mouseClick(
        chart.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(chart.width() // 2, 60)
    )
    assert 4 < tab.session.limit < tab.session.stats.all.figures[0].distribution.max


def test_columns_are_chosen_from_the_first_rows(tab, window, settle):
    (menu := tab.overview.toolbar.group_by.menu()).aboutToShow.emit()
    menu.actions()[0].trigger()
    settle(window.state)
    assert {row[0] for row in table_of(tab)} == {"All", "Tamil", "Devanagari", "Latin"}
    tab.session.change(sample=5)
    dialog = tab.session.chooser.ask_how_to_read()
    settle(window.state)
    assert dialog.rows.model().cell(2, 1) == "<b>en</b>"
    dialog.rows.horizontalHeader().sectionClicked.emit(0)
    dialog.accept()
    settle(window.state)
    assert "does not look like text" in tab.overview.caution.text()
    assert tab.session.stats.all.rows == 5 and table_of(tab)[0][1] == "25"


def test_files_arrive_by_open_and_by_drop(tab, window, settle, log, tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS[:3]), parquet := tmp_path / "a.parquet")
    window.state.show_explore()
    window.opener.open(parquet)
    settle(window.state)
    assert tab.isVisible() and tab.session.stats.all.rows == 3
    drop(tab, log, parquet)
    settle(window.state)
    assert tab.session.stats.all.rows == 27
    (tmp_path / "empty.csv").touch()
    window.opener.open(tmp_path / "empty.csv")
    settle(window.state)
    assert tab.overview.headline.text() == "empty.csv could not be counted" and not table_of(tab)
    assert tab.overview.reading.isVisible()


def test_a_hidden_tab_and_a_large_file_wait(tab, window, settle, monkeypatch, real):
    state, stored = window.state, json.loads(json.dumps(window.state.settings.snapshot()))
    state.show_explore()
    state.vocabularies.compare_with(real("gpt2/tokenizer.json"))
    settle(state)
    assert not (tab.session.stats or tab.session.running)
    monkeypatch.setattr(sessions, "_UNASKED_BYTES", 100)
    state.settings.load(stored)
    settle(state)
    assert tab.isVisible() and tab.session.source.group_by == "language" and not tab.session.stats
    tab.overview.count.click()
    settle(state)
    assert len(tab.session.stats.tokenizers) == 2
    assert Source.restored(stored["data/source"] | {"sample": "many"}) is None


def test_a_source_stored_without_a_sheet_or_a_header_opens(tab, window, settle, log):
    stored = {
        "paths": [str(log)],
        "field": "message",
        "group_by": "id",
        "encoding": "UTF-8",
        "text_rows": "auto",
        "sample": 1000,
        "add_special": True,
    }
    window.state.settings.load({"data/source": stored})
    settle(window.state)
    assert tab.session.stats.all.rows == 24 and tab.session.stats.group_by == "id"
    assert stored.items() <= window.state.settings.snapshot()["data/source"].items()


def test_cancel_keeps_partial_figures_and_ends_the_processes(tab, window, settle, qtbot, tmp_path):
    (path := tmp_path / "large.txt").write_text("Where is my refund? I paid twice.\n" * 1_000_000)
    before = set(psutil.Process().children())
    window.state.open_data([path])
    qtbot.waitUntil(lambda: bool(tab.session.stats and tab.session.stats.partial), timeout=30_000)
    window.tasks.cancel.click()
    settle(window.state)
    assert tab.overview.headline.text().startswith("Partial") and tab.overview.count.isVisible()
    assert 0 < tab.session.stats.all.rows < 1_000_000
    assert set(psutil.Process().children()) <= before


def test_messages_show_the_templates_share_and_the_rows_that_fail(window, settle, real, tmp_path):
    asked = [{"role": "user", "content": "Where is my refund?"}]
    rows = [{"messages": asked}, {"messages": [{"role": "user", "content": None}]}]
    window.state.vocabularies.load(real("SmolLM2-135M-Instruct/tokenizer.json").parent)
    window.state.open_data([write(tmp_path / "chat.jsonl", rows)])
    settle(window.state)
    tab = window.tabs.current
    assert [each.title for each in tab.groups.table.groups.columns[-2:]] == ["Template", "Failed"]
    assert tab.groups.failures.cell(0, 0) == "chat.jsonl, line 2"
    tab.detail.open.click()
    settle(window.state)
    shown = window.explore.session
    assert shown.input == "chat"
    assert shown.tokens.document.data.endswith(b"user\nWhere is my refund?<|im_end|>\n")
