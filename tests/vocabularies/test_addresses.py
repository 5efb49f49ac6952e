"""Addresses on Hugging Face keep their revision, subfolder and file."""

import json

import huggingface_hub
import pytest

import explorer
from explorer.errors import ExplorerError
from explorer.gui.chooser.choices import ON_THIS_COMPUTER, all_choices, search
from explorer.vocabularies import hub
from explorer.vocabularies.address import Address, parse
from tests.server import COMMIT
from tests.vocabularies.test_downloads import MODEL, WANTED, contents, share

SITE = f"https://huggingface.co/{MODEL}"


def giving(id_):
    """A tokenizer.json in which "a" has this id."""
    model = {"type": "BPE", "vocab": {"a": id_}, "merges": []}
    return json.dumps({"added_tokens": [], "model": model}).encode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"hf.co/{MODEL}/", Address(MODEL)),
        (f" HTTP://www.huggingface.co/{MODEL}?library=transformers#usage ", Address(MODEL)),
        (f"{SITE}#how/to", Address(MODEL)),
        (f"{SITE}/discussions/3", Address(MODEL)),
        (f"{SITE}/tree/v2", Address(MODEL, "v2")),
        (f"{SITE}/commit/{COMMIT}", Address(MODEL, COMMIT)),
        (f"{SITE}/tree/refs%2Fpr%2F7/a%20b/c", Address(MODEL, "refs/pr/7", "a b/c")),
        (f"{SITE}/tree/refs/pr/7", Address(MODEL, "refs/pr/7")),
        (f"{SITE}/discussions/7/files", Address(MODEL, "refs/pr/7")),
        (f"{SITE}/resolve/main/t/x.json?download=true", Address(MODEL, "main", "t/x.json", True)),
        ("distilgpt2", Address("distilgpt2")),
        ("hf.co/anything/tree/v2", Address("anything", "v2")),
        ("hf.co/anything", Address("anything")),
        ("my-model", None),
        ("out/tokenizer.json", None),
        ("hf.co/datasets/owner/name", None),
        (f"{SITE}/tree/%2E%2E/x", None),
        (f"https://example.org/{MODEL}", None),
    ],
)
def test_what_a_text_names(text, expected):
    assert parse(text) == expected
    assert expected is None or parse(str(expected)) == expected


def test_each_address_opens_its_own_vocabulary_and_again_offline(server):
    root = {"tokenizer.json": giving(1), "two/tokenizer.json": giving(2), "b.json": giving(3)}
    root |= {"config.json": b"{}", "two/added_tokens.json": b'{"<new>": 3}'}
    revisions = {"main": root, "v2": {"tokenizer.json": giving(4)}}
    revisions["refs/pr/7"] = {"tokenizer/tokenizer.json": giving(5)}
    cases = {
        "/tree/main/two": ("main", 2),
        "/blob/main/two/tokenizer.json": ("main", 2),
        "/blob/main/b.json": ("main", 3),
        "/blob/main/config.json": ("main", 1),
        "": ("main", 1),
        "/tree/v2": ("v2", 4),
        "/tree/refs%2Fpr%2F7": ("refs/pr/7", 5),
    }
    for ending, (revision, id_) in cases.items():
        commit = str(list(revisions).index(revision)) * 40
        server.serve_model(MODEL, revisions[revision], commit, revision=revision)
        offered = search(all_choices(), SITE + ending)[0]
        assert offered.needs_download
        assert explorer.load(offered.source).encode("a").ids == [id_]
    server.requests.clear()
    for ending, (_revision, id_) in cases.items():
        assert search(all_choices(), SITE + ending)[0].status == ON_THIS_COMPUTER
        assert explorer.load(SITE + ending).encode("a").ids == [id_]
    assert explorer.load(f"{SITE}/tree/v2").name == "model (v2)"
    assert (server.requests, len(hub.downloaded())) == ([], len(cases))


def test_a_named_file_brings_the_other_files_of_its_format(server):
    pair = {"vocab.json": b"v", "merges.txt": b"m"}
    server.serve_model(MODEL, pair | {"tokenizer.json": b"t"})
    path = hub.fetch(f"{SITE}/blob/main/vocab.json")
    assert (path.name, contents(path.parent)) == ("vocab.json", pair)


@pytest.mark.parametrize(
    ("ending", "message"),
    [("tree/main/no", "at “no”"), ("blob/main/no.json", "at “no.json”"), ("tree/v9", "no such br")],
)
def test_a_place_that_is_not_there_never_becomes_the_root(server, ending, message):
    server.serve_model(MODEL, WANTED)
    server.serve(f"/api/models/{MODEL}/revision/v9", status=404, code="RevisionNotFound")
    with pytest.raises(ExplorerError, match=message):
        explorer.load(f"{SITE}/{ending}")


def test_an_id_without_an_owner(server):
    server.serve_model("distilgpt2", {"tokenizer.json": giving(1)})
    assert explorer.load("distilgpt2").encode("a").ids == [1]
    assert hub.downloaded() == ["distilgpt2"]
    with pytest.raises(ExplorerError, match="Did you mean bert-base-uncased"):
        explorer.load("bert-base-uncsed")
    assert search(all_choices(), "bert-base")[0].title == "BERT"


def test_mistrals_versioned_file_is_fetched(server):
    server.serve_model(MODEL, {"tokenizer.model.v3": b"x", "consolidated.safetensors": b"w"})
    assert contents(hub.fetch(MODEL)) == {"tokenizer.model.v3": b"x"}


def test_only_byt5_needs_no_file_but_its_config(server):
    server.serve_model(MODEL, {"tokenizer_config.json": b'{"tokenizer_class": "ByT5Tokenizer"}'})
    assert explorer.load(MODEL).encode("a").ids == [ord("a") + 3]
    server.serve_model("owner/other", {"tokenizer_config.json": b"{}"})
    with pytest.raises(ExplorerError, match="no tokenizer files"):
        hub.fetch("owner/other")
    assert hub.downloaded() == [MODEL]


def test_a_cache_without_the_chat_template_is_completed(server, tmp_path):
    partial = {name: body for name, body in WANTED.items() if not name.endswith(".jinja")}
    share(tmp_path, partial)
    server.serve(f"/api/models/{MODEL}", status=401, code="GatedRepo")
    assert contents(hub.fetch(MODEL)) == partial
    server.serve_model(MODEL, WANTED)
    assert contents(hub.fetch(MODEL)) == WANTED


def test_a_busy_server_is_asked_again(server):
    server.serve_model(MODEL, WANTED)
    server.busy = 1000
    with pytest.raises(ExplorerError, match="too many requests"):
        hub.fetch(MODEL)
    server.busy = 2
    assert contents(hub.fetch(MODEL)) == WANTED


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_socks_proxy_that_fails_is_named(server, monkeypatch, request, scheme):
    server.stop()  # its port stands for a proxy that is not running
    for name in ("no_proxy", "http_proxy", "all_proxy"):
        value = "" if name == "no_proxy" else server.url.replace("http", scheme)
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)
    huggingface_hub.close_session()
    request.addfinalizer(huggingface_hub.close_session)
    with pytest.raises(ExplorerError, match="through your proxy"):
        hub.fetch(MODEL)
