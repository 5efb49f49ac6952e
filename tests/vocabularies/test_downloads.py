import shutil

import huggingface_hub
import pytest
import tiktoken.load

import explorer
from explorer.errors import ExplorerError
from explorer.gui.chooser.choices import ON_THIS_COMPUTER, all_choices
from explorer.progress import Cancelled, watching
from explorer.storage.folders import downloads_folder
from explorer.vocabularies import hub, network, openai
from tests.references import reference
from tests.server import COMMIT

MODEL = "owner/model"
WANTED = {
    "tokenizer.json": b"v" * 2 * hub.CHUNK_BYTES,
    "tokenizer_config.json": b"{}",
    "chat_template.jinja": b"chat",
    "additional_chat_templates/tool_use.jinja": b"tools",
}
UNWANTED = dict.fromkeys(["model.safetensors", "onnx/tokenizer.json", "vocab.txt", "a.py"], b"x")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def share(tmp_path, files, commit=COMMIT):
    """Leaves files in the Hub's cache, as transformers would."""
    model = tmp_path / "hub" / "models--owner--model"
    snapshot = {f"snapshots/{commit}/{name}": body for name, body in files.items()}
    for name, body in {"refs/main": commit.encode(), **snapshot}.items():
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
    assert (hub.local_copy(MODEL), hub.downloaded()) == (None, [])


@pytest.mark.parametrize("sizes", [True, False])
def test_a_file_that_is_too_large_is_refused(server, monkeypatch, sizes):
    monkeypatch.setattr(network, "MAX_DOWNLOAD_BYTES", 100)
    server.serve_model(MODEL, WANTED, sizes=sizes)
    with pytest.raises(ExplorerError, match="is over"):
        hub.fetch(MODEL)
    server.serve("/large", WANTED["tokenizer.json"])
    with pytest.raises(ExplorerError, match="is over"):
        network.download(f"{server.url}/large", "large")


def test_a_download_that_always_breaks_off_ends(server):
    server.serve_model(MODEL, {"tokenizer.json": WANTED["tokenizer.json"]}, fault="cut")
    with pytest.raises(ExplorerError, match="interrupted"):
        hub.fetch(MODEL)


def test_a_cache_that_cannot_be_written_is_named(server, tmp_path):
    (tmp_path / "hub").write_text("a file in the folder's place")
    server.serve_model(MODEL, WANTED)
    with pytest.raises(ExplorerError, match="cannot be kept"):
        hub.fetch(MODEL)


def test_a_download_is_in_the_hubs_cache_and_outlasts_a_newer_commit_there(server, tmp_path):
    server.serve_model(MODEL, WANTED)
    folder = hub.fetch(MODEL)
    cached = huggingface_hub.try_to_load_from_cache(MODEL, "tokenizer.json")
    assert cached == str(folder / "tokenizer.json")
    share(tmp_path, dict.fromkeys(WANTED, b"newer"), "b" * 40)
    server.requests.clear()
    assert (contents(hub.fetch(MODEL)), server.requests) == (WANTED, [])


def test_another_programs_older_commit_stays_its_main(server, tmp_path):
    share(tmp_path, {"model.safetensors": b"weights"}, "b" * 40)
    server.serve_model(MODEL, WANTED)
    assert contents(hub.fetch(MODEL)) == WANTED
    assert huggingface_hub.try_to_load_from_cache(MODEL, "model.safetensors")


def test_what_was_deleted_from_the_cache_is_downloaded_again(server):
    server.serve_model(MODEL, WANTED)
    (hub.fetch(MODEL) / "tokenizer.json").unlink()
    assert hub.downloaded() == []
    assert contents(hub.fetch(MODEL)) == WANTED


def test_what_is_in_downloads_v1_is_listed_and_opens_offline(server, real):
    stored = {
        MODEL: ("owner--model/tokenizer.json", "gpt2/tokenizer.json"),
        "openai-community/gpt2": ("openai-community--gpt2/tokenizer.json", "gpt2/tokenizer.json"),
        "r50k_base": ("r50k_base.tiktoken", "r50k_base.tiktoken"),
    }
    for source, (place, name) in stored.items():
        path = downloads_folder().with_name("downloads-v1") / place
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(real(name), path)
        assert [c.status for c in all_choices() if c.source == source] == [ON_THIS_COMPUTER]
        assert explorer.load(source).encode("Hello 你好").ids == reference(name).encode(
            "Hello 你好"
        )
    assert server.requests == []


def test_a_stalled_download_shows_progress_and_can_be_cancelled(server):
    server.serve_model(MODEL, WANTED)
    server.serve(
        f"/{MODEL}/resolve/{COMMIT}/tokenizer.json", WANTED["tokenizer.json"], fault="stall"
    )

    def cancel_halfway(progress):
        if progress and (progress.done, progress.total) == (hub.CHUNK_BYTES, 2 * hub.CHUNK_BYTES):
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
