import json

import numpy as np
import pytest
from safetensors.numpy import load_file

from explorer.adaptation.trimming.trimmed import trimmed
from explorer.errors import ExplorerError
from explorer.progress import Cancelled, watching
from explorer.storage.folders import data_folder
from explorer.vocabularies import network, weights
from explorer.vocabularies.sources import load
from tests.server import COMMIT
from tests.weights import BASE, NAME, SIZE, hub_files, model_folder, trained_rows

MODEL = "owner/model"
ROWS = trained_rows()
FILES = hub_files(ROWS)


def opened(server, files=FILES, source=MODEL):
    server.serve_model(MODEL, files)
    return load(source)


def kept_files():
    return [path for path in data_folder().glob("tables-v1/**/*") if path.is_file()]


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_only_the_table_is_kept_and_then_works_offline(server, takes_ranges, monkeypatch):
    tokenizer = opened(server)
    assert weights.local_folder(tokenizer) is None
    assert not [path for path in server.requests if "safetensors" in path]
    monkeypatch.setattr(network, "MAX_DOWNLOAD_BYTES", ROWS.nbytes - 1 if takes_ranges else 1 << 28)
    server.takes_ranges, server.sent, told = takes_ranges, 0, []
    folder = weights.fetch_table(tokenizer, told.append).rows.path.parent
    assert told == [f"Downloading the embedding table of {MODEL} ({1 if takes_ranges else 2} MB)"]
    assert server.sent < ROWS.nbytes + 2000 or not takes_ranges
    ((name, rows),) = load_file(folder / "model.safetensors").items()
    assert name == NAME and np.array_equal(rows, ROWS)
    server.stop()
    assert weights.fetch_table(load(MODEL), pytest.fail).rows.path.parent == folder


def test_shards_in_a_subfolder_come_from_the_vocabularys_commit(server):
    files = dict(FILES)
    files["part-2.safetensors"] = files.pop("model.safetensors")
    index = {"weight_map": {NAME: "part-2.safetensors", "lm_head.weight": "part-1.safetensors"}}
    files["model.safetensors.index.json"] = json.dumps(index).encode()
    files = {f"step-9/{name}": body for name, body in files.items()}
    tokenizer = opened(server, files, f"hf.co/{MODEL}/tree/main/step-9")
    server.serve_model(MODEL, FILES, commit="b" * 40)
    folder = weights.RemoteTable(tokenizer).download()
    assert np.array_equal(load_file(folder / "model.safetensors")[NAME], ROWS)


def test_weights_that_another_program_downloaded_are_used(server):
    tokenizer = opened(server)
    snapshot = tokenizer.files[0].parent
    (snapshot / "model.safetensors").write_bytes(FILES["model.safetensors"])
    assert weights.local_folder(tokenizer) == snapshot


@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_broken_or_cancelled_download_leaves_nothing(server, fault):
    def cancel(progress):
        if progress and progress.done:
            raise Cancelled

    tokenizer = opened(server)
    remote = weights.RemoteTable(tokenizer)
    path = f"/{MODEL}/resolve/{COMMIT}/model.safetensors"
    server.serve(path, FILES["model.safetensors"], fault=fault)
    if fault == "cut":
        with pytest.raises(ExplorerError, match="interrupted"):
            remote.download()
    else:
        with pytest.raises(Cancelled), watching(cancel):
            remote.download()
    assert (kept_files(), weights.local_folder(tokenizer)) == ([], None)


@pytest.mark.parametrize(
    ("rows", "cause"), [(ROWS.astype(np.uint8), "quantized"), (trained_rows(9), "does not fit")]
)
def test_a_table_that_cannot_be_used_is_refused_before_its_download(server, rows, cause):
    with pytest.raises(ExplorerError, match=cause):
        weights.RemoteTable(opened(server, hub_files(rows)))


@pytest.mark.parametrize("source", [BASE, "starter"])
def test_a_vocabulary_alone_has_no_table(source):
    with pytest.raises(ExplorerError, match="comes without weights"):
        weights.fetch_table(load(source), pytest.fail)


def test_a_trimmed_vocabulary_does_not_take_its_bases_table(tmp_path):
    base = load(model_folder(tmp_path, ROWS))
    assert weights.local_folder(base) == tmp_path
    assert weights.local_folder(trimmed(base, np.delete(np.arange(SIZE), -2))) is None
