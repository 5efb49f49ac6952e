import pytest
import tiktoken.load

from explorer.errors import ExplorerError
from explorer.progress import Cancelled, watching
from explorer.storage.folders import downloads_folder
from explorer.vocabularies import hub, network, openai
from tests.server import COMMIT

MODEL = "owner/model"
WANTED = {
    "tokenizer.json": b"vocabulary" * 1000,
    "tokenizer_config.json": b"{}",
    "chat_template.jinja": b"chat",
    "additional_chat_templates/tool_use.jinja": b"tools",
}
UNWANTED = dict.fromkeys(["model.safetensors", "onnx/tokenizer.json", "vocab.txt", "a.py"], b"x")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def share(tmp_path, files):
    """Leaves files in the Hub's cache, as transformers would."""
    model = tmp_path / "hub" / "models--owner--model"
    snapshot = {f"snapshots/{COMMIT}/{name}": body for name, body in files.items()}
    for name, body in {"refs/main": COMMIT.encode(), **snapshot}.items():
        (model / name).parent.mkdir(parents=True, exist_ok=True)
        (model / name).write_bytes(body)


def test_only_tokenizer_files_are_fetched_and_then_work_offline(server):
    server.serve_model(MODEL, WANTED | UNWANTED)
    assert contents(hub.fetch(MODEL)) == WANTED
    server.requests.clear()
    assert contents(hub.fetch(MODEL)) == WANTED
    assert (server.requests, hub.downloaded()) == ([], [MODEL])


@pytest.mark.parametrize("names", [["spiece.model"], ["vocab.json", "merges.txt"], ["vocab.txt"]])
def test_older_formats_are_fetched_where_there_is_no_other(server, names):
    server.serve_model(MODEL, dict.fromkeys([*names, "pytorch_model.bin", "../up.model"], b"x"))
    assert sorted(contents(hub.fetch(MODEL))) == sorted(names)


def test_the_hubs_cache_is_reused(server, tmp_path):
    share(tmp_path, WANTED)
    assert (contents(hub.fetch(MODEL)), server.requests) == (WANTED, [])


def test_a_partial_cache_is_completed(server, tmp_path):
    share(tmp_path, {"tokenizer.json": WANTED["tokenizer.json"]})
    server.serve_model(MODEL, WANTED)
    assert contents(hub.fetch(MODEL)) == WANTED
    assert not [path for path in server.requests if path.endswith("/tokenizer.json")]


def test_offline_a_partial_cache_will_do(server, tmp_path):
    server.stop()
    with pytest.raises(ExplorerError, match="offline"):
        hub.fetch(MODEL)
    share(tmp_path, {"tokenizer.json": b"x"})
    assert contents(hub.fetch(MODEL)) == {"tokenizer.json": b"x"}


@pytest.mark.parametrize(
    ("files", "how", "message"),
    [
        (None, {}, "not found"),
        (WANTED, {"status": 401, "code": "GatedRepo"}, "is gated"),
        (WANTED, {"status": 503}, "HTTP 503"),
        (WANTED, {"fault": "cut"}, "interrupted"),
        ({"model.gguf": b"x"}, {}, "no tokenizer files"),
    ],
)
def test_each_failure_has_its_message_and_leaves_nothing(server, files, how, message):
    if files:
        server.serve_model(MODEL, files, **how)
    with pytest.raises(ExplorerError, match=message):
        hub.fetch(MODEL)
    assert not list(downloads_folder().glob("*"))


def test_a_file_that_is_too_large_is_refused(server, monkeypatch):
    monkeypatch.setattr(network, "MAX_DOWNLOAD_BYTES", 100)
    server.serve_model(MODEL, WANTED)
    with pytest.raises(ExplorerError, match="is over"):
        hub.fetch(MODEL)


def test_a_stalled_download_shows_progress_and_can_be_cancelled(server):
    server.serve_model(MODEL, WANTED, fault="stall")

    def cancel_halfway(progress):
        if progress and (progress.done, progress.total) == (5000, 10_000):
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel_halfway):
        hub.fetch(MODEL)
    assert hub.local_copy(MODEL) is None


def test_openais_file_is_checked_and_kept(server, real):
    genuine = real("r50k_base.tiktoken").read_bytes()
    server.serve("/r50k_base.tiktoken", b"<html>Sign in to this network</html>")
    with pytest.raises(ExplorerError, match="SHA-256"):
        openai.fetch("r50k_base")
    assert not openai.is_here("r50k_base")
    server.serve("/r50k_base.tiktoken", genuine)
    openai.fetch("r50k_base").write_bytes(b"damaged since")
    assert openai.fetch("r50k_base").read_bytes() == genuine
    server.stop()
    assert openai.fetch("r50k_base").read_bytes() == genuine


def test_tiktokens_cache_is_reused(server, real):
    genuine = real("r50k_base.tiktoken").read_bytes()
    server.serve("/r50k_base.tiktoken", genuine)
    tiktoken.load.read_file_cached(f"{server.url}/r50k_base.tiktoken")
    server.stop()
    assert openai.fetch("r50k_base").read_bytes() == genuine
