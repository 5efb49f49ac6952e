import pytest

from explorer.corpus.rows import RowStream
from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.widgets.keyed import choose
from tests.gui.giving_data import write_workbook


@pytest.fixture
def chooser(state, qtbot):
    qtbot.addWidget(chooser := DataChooser(state, "Data"))
    chooser.show()
    return chooser


@pytest.fixture
def dialog_for(chooser, state, settle):
    def dialog_for(path):
        chooser.open([path])
        settle(state)
        dialog = chooser.ask_how_to_read()
        settle(state)
        return dialog

    return dialog_for


def pick(choice, name):
    choose(choice.combo, name)
    choice.combo.activated.emit(choice.combo.currentIndex())


def texts(chooser):
    return [row.text for row in RowStream(chooser.data)]


def test_a_clean_file_needs_no_dialog(chooser, state, settle, tmp_path):
    (table := tmp_path / "a.csv").write_text("id,Q&A\n1,Where is it?\n2,It is here.\n")
    chooser.open([table])
    settle(state)
    assert texts(chooser) == ["Where is it?", "It is here."] and chooser.text() == "a.csv · Q&&A"
    table.write_text("id,text\n1,In a table\n")
    (plain := tmp_path / "b.txt").write_text("Beside it\n")
    chooser.open([table, plain])
    settle(state)
    assert texts(chooser) == ["In a table", "Beside it"]
    chooser.menu().aboutToShow.emit()
    chooser.menu().actions()[-1].trigger()
    assert (chooser.data, chooser.text()) == (None, "Data")


def test_the_sheet_the_header_and_the_column(chooser, dialog_for, state, settle, tmp_path):
    pairs = [["Good morning to you", "おはよう"], ["Thank you very much", "ありがとう"]]
    notes = [["note"], *[["Read me first"]] * 9]
    write_workbook(path := tmp_path / "a.xlsx", Notes=notes, Pairs=pairs)
    dialog = dialog_for(path)
    pick(dialog.sheet, "Pairs")
    dialog.header.click()
    settle(state)
    assert dialog.rows.model().cell(0, 1) == "おはよう"
    dialog.rows.horizontalHeader().sectionClicked.emit(1)
    dialog.accept()
    settle(state)
    assert texts(chooser) == ["おはよう", "ありがとう"]


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.csv", "text\n")])
def test_an_encoding_that_fails_can_be_changed(
    chooser, dialog_for, state, settle, tmp_path, name, header
):
    (path := tmp_path / name).write_bytes(f"{header}Привет мир\n".encode("koi8-r"))
    dialog = dialog_for(path)
    pick(dialog.encoding, "UTF-8")
    settle(state)
    assert dialog.problem.isVisible() and name in dialog.problem.text()
    dialog.accept()
    settle(state)
    dialog = chooser.ask_how_to_read()
    pick(dialog.encoding, "KOI8-R")
    settle(state)
    assert dialog.rows.model().cell(0, 0) == "Привет мир" and not dialog.problem.isVisible()
    dialog.accept()
    settle(state)
    assert texts(chooser) == ["Привет мир"]
