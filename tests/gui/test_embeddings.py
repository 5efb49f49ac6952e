import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLabel

from explorer.gui import embeddings
from explorer.gui.theme import theme
from tests.weights import REFERENCE, SIZE, hub_files, model_folder, shrunk

CITY, TIDE, BOAT = map(REFERENCE.token_to_id, ["Ġcity", "Ġtide", "Ġboat"])


def test_the_table_follows_the_vocabulary(state, settle, tmp_path):
    state.vocabularies.load(model_folder(tmp_path / "good", shrunk(7)))
    settle(state)
    assert state.embeddings.table.untrained_ids().tolist() == [7]
    state.vocabularies.load(model_folder(tmp_path / "small", shrunk().astype(np.int8)))
    settle(state)
    assert state.embeddings.table is None and "quantized" in state.embeddings.problem
    state.vocabularies.load("starter")
    settle(state)
    assert not (state.embeddings.table or state.embeddings.problem or state.embeddings.downloadable)


@pytest.mark.parametrize("agrees", [True, False])
def test_a_download_tells_its_size_and_waits_for_a_yes(state, settle, server, monkeypatch, agrees):
    asked = []
    monkeypatch.setattr(embeddings, "confirm", lambda _, text, __: asked.append(text) or agrees)
    server.serve_model("owner/model", hub_files(shrunk(7)))
    state.vocabularies.load("owner/model")
    settle(state)
    assert state.embeddings.downloadable
    assert not [path for path in server.requests if "safetensors" in path]
    state.embeddings.offer(None)
    settle(state)
    assert "It is 1 MB" in asked[0]
    assert (bool(state.embeddings.table), state.embeddings.downloadable) == (agrees, not agrees)


@pytest.fixture
def model(window, settle, tmp_path):
    """The window on a model in which " city" is untrained, and " tide" is nearest to " boat"."""
    rows = shrunk(CITY)
    rows[TIDE] = rows[BOAT] + 0.2 * rows[5]
    window.state.vocabularies.load(model_folder(tmp_path, rows))
    settle(window.state)
    return window


def warning_pixels(widget):
    image, colour = widget.grab().toImage(), theme.colors.warning.rgb()
    return int((np.frombuffer(image.constBits(), np.uint32) == colour).sum())


def test_a_text_is_marked_when_the_table_arrives_and_as_it_is_typed(
    window, settle, qtbot, server, monkeypatch
):
    monkeypatch.setattr(embeddings, "confirm", lambda *_: True)
    server.serve_model("owner/model", hub_files(shrunk(CITY)))
    window.state.vocabularies.load("owner/model")
    tab = window.explore
    tab.editor.setPlainText(" cold city")
    qtbot.waitUntil(lambda: tab.inspector.offer.link.isVisible() and tab.session.settled)
    views = tab.editor.viewport(), tab.views.tiles
    assert list(map(warning_pixels, views)) == [0, 0]
    tab.inspector.offer.link.click()
    qtbot.waitUntil(lambda: tab.inputs.badge.text() == "⚠ 1 untrained token")
    assert not tab.inspector.offer.link.isVisible()
    assert "␣city" in tab.inputs.badge.notes[0].sentence
    assert all(map(warning_pixels, views))
    tab.session.select(1)
    qtbot.waitUntil(lambda: "looks untrained" in tab.inspector.remark.text())
    tab.editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClick(tab.editor, Qt.Key.Key_Backspace)
    qtbot.waitUntil(tab.inputs.badge.isHidden)
    assert list(map(warning_pixels, views)) == [0, 0]


def test_a_nearest_token_leads_to_the_vocabulary_and_leaves_the_text(model, qtbot, settle):
    model.editor.setPlainText(" boat")
    chip = model.explore.inspector.nearest.chips[0]
    qtbot.waitUntil(lambda: chip.text().endswith("␣tide"))
    chip.click()
    settle(model.state)
    tab = model.tabs.current
    assert tab.details.large_token.text == "␣tide"
    assert tab.browser.table.id_at(tab.browser.table.currentIndex()) == TIDE
    tab.details.nearest.chips[0].click()
    settle(model.state)
    assert (tab.details.large_token.text, model.editor.toPlainText()) == ("␣boat", " boat")


def test_vocabulary_lists_charts_and_checks_the_untrained(model, settle):
    tab = model.show_tab("vocabulary")
    settle(model.state)
    tab.overview.untrained.click()
    settle(model.state)
    assert tab.browser.table.tokens.ids.tolist() == [CITY]
    assert [(bar.label, bar.value) for bar in tab.overview.scripts.bars] == [("Latin", 1)]
    counts = [int(bar.figure) for bar in tab.overview.distances.bars]
    assert (counts[:2], sum(counts)) == ([1, 0], SIZE)
    assert "evidence, not proof" in tab.overview.sentence.text()
    check = tab.panels.show_panel("check")
    settle(model.state)
    assert "Every token has a row" in " ".join(each.text() for each in check.findChildren(QLabel))
    model.state.vocabularies.load("starter")
    tab.panels.show_panel("tokens")
    settle(model.state)
    assert "embedding table, which is not here" in tab.browser.problem.text()
    assert not (tab.overview.distances.isVisible() or tab.details.nearest.title.isVisible())
