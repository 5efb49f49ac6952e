"""An export replaces no file that is open as an input."""

import os
import shutil

import pytest

from explorer.gui.export import delivery


@pytest.fixture
def export(window, settle):
    """export(path) writes there, and returns what the window says."""
    said = []
    window.state.message_shown.connect(said.append)

    def write(path, data=b"exported"):
        delivery.write(window.state, path, lambda: data)
        settle(window.state)
        return said[-1].text

    return write


def test_the_open_vocabularies_are_not_replaced(window, settle, export, real, tmp_path):
    paths = [tmp_path / "current.json", tmp_path / "compared.json"]
    for path in paths:
        shutil.copy(real("bert-base-uncased/tokenizer.json"), path)
    before = paths[0].read_bytes()
    window.state.vocabularies.load(paths[0])
    window.state.vocabularies.compare_with(paths[1])
    settle(window.state)
    for path in paths:
        assert "vocabulary in use" in export(path) and path.read_bytes() == before


def test_what_a_view_reads_is_not_replaced_while_it_is_open(window, export, tmp_path):
    (tmp_path / "data").mkdir()
    (data := tmp_path / "data/a.csv").write_text("text")
    os.link(data, link := tmp_path / "link.csv")
    opened = [data.parent]
    window.state.reads(lambda: opened)
    assert "in use" in export(data) and "in use" in export(link)
    assert data.read_text() == link.read_text() == "text"
    opened.clear()
    assert export(data).startswith("Saved") and data.read_text() == "exported"


def test_an_export_into_an_open_folder_can_be_repeated(window, export, tmp_path):
    opened, path = [tmp_path], tmp_path / "table.csv"
    window.state.reads(lambda: opened)
    assert export(path).startswith("Saved") and export(path, b"again").startswith("Saved")
    opened.append(path)
    assert "in use" in export(path) and path.read_text() == "again"
    opened.pop()
    os.utime(path, (0, 0))  # as if another program had changed it
    assert "in use" in export(path)
