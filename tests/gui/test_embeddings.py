import numpy as np
import pytest

from explorer.gui import embeddings
from tests.weights import hub_files, model_folder, shrunk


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
