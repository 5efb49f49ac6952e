import json

import numpy as np
import pytest
import tokenizers

from explorer.cli.main import main
from tests.weights import BASE, REFERENCE, SIZE, hub_files, model_folder, shrunk, trained_rows

START, END, CITY, TIDE, BOAT = map(
    REFERENCE.token_to_id, ["<|im_start|>", "<|im_end|>", "Ġcity", "Ġtide", "Ġboat"]
)


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        ended = main(list(map(str, arguments)))
        assert status is None or ended == status
        out, run.notes = capsys.readouterr()
        return out

    return run


@pytest.fixture
def check(run, tmp_path):
    def check(rows, *arguments, status=0):
        folder = model_folder(tmp_path / "model", rows)
        out = run(
            "check", *arguments, "--vocab", folder, "--weights", "--format=json", status=status
        )
        return next(each for each in json.loads(out) if each["check"] == "weights")

    return check


def test_a_pattern_gives_the_ids_for_logit_bias_on_one_line(run, real):
    reference = tokenizers.Tokenizer.from_file(str(real("gpt2/tokenizer.json")))
    ids = sorted(map(reference.token_to_id, ["sorry", "Sorry", "Ġsorry", "ĠSorry"]))
    out = run("tokens", "/(?i)^ ?sorry$/", "--vocab", real("gpt2"), "--format=ids")
    assert out == " ".join(map(str, ids)) + "\n"


def test_the_formats(run):
    record = {"id": CITY, "text": " city", "spelling": "Ġcity", "bytes": "20 63 69 74 79"}
    assert json.loads(run("tokens", "city", "--vocab", BASE, "--format=json")) == [record]
    assert run("tokens", "city", "--vocab", BASE).splitlines() == [
        "Id   Text   Ġ form  Bytes",
        f"{CITY}  ␣city  Ġcity   20 63 69 74 79",
    ]
    assert len(json.loads(run("tokens", "--vocab", BASE, "--format=json"))) == SIZE
    assert json.loads(run("tokens", "zebra", "--vocab", BASE, "--format=json")) == []
    assert "No token matches" in run.notes


@pytest.mark.parametrize("text", [" city", "␣city", "Ġcity"])
def test_near_takes_a_text_or_a_spelling(run, tmp_path, text):
    rows = trained_rows()
    rows[TIDE] = rows[CITY] + 0.2 * rows[5]
    options = "--vocab", model_folder(tmp_path, rows), "--near", text, "--format=json"
    found = json.loads(run("tokens", *options))
    assert (len(found), found[0]["id"]) == (20, TIDE)
    assert found[0]["similarity"] > 0.9 > found[1]["similarity"]
    assert [each["id"] for each in json.loads(run("tokens", "boat", *options))] == [BOAT]


def test_near_refuses_several_tokens_before_any_download(run, server):
    server.serve_model("owner/model", hub_files(trained_rows()))
    run("tokens", "--vocab=owner/model", "--near= cold city", status=1)
    assert "is not one token: it gives [␣cold, ␣city]" in run.notes
    run("tokens", "--vocab=owner/model", "city")
    assert not [path for path in server.requests if "safetensors" in path]


def test_untrained_downloads_once_and_lists_the_clearest_first(run, server):
    rows = shrunk(CITY, BOAT)
    rows[BOAT] = 0
    server.serve_model("owner/model", hub_files(rows))
    found = json.loads(run("tokens", "--vocab=owner/model", "--untrained", "--format=json"))
    assert [each["id"] for each in found] == [BOAT, CITY] and found[0]["distance"] == 0
    assert "(1 MB)" in run.notes and "evidence, not proof" in run.notes
    server.stop()
    assert run("tokens", "cit", "--vocab=owner/model", "--untrained", "--format=ids") == f"{CITY}\n"


def test_check_passes_untrained_tokens_that_nothing_uses(check):
    assert check(shrunk(CITY))["status"] == "ok"


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda rows: rows[START] * 0.01, "look untrained: “<|im_start|>”."),
        (lambda rows: np.delete(rows, START, 0).mean(0), "look untrained: “<|im_start|>”."),
        (lambda rows: 0, "are zero: “<|im_start|>”."),
        (lambda rows: rows[END], "are copies of another's: “<|im_start|>”, “<|im_end|>”."),
    ],
)
def test_check_warns_of_the_templates_tokens(check, spoil, said):
    rows = trained_rows()
    rows[START] = spoil(rows)
    result = check(rows)
    assert (result["status"], result["ids"][0]) == ("warning", START)
    assert f"The chat template uses tokens whose rows {said}" in result["message"]


@pytest.mark.parametrize(
    "row",
    [
        {"text": "the city<|endoftext|>"},
        {"messages": [{"role": "user", "content": "the city<|endoftext|>"}]},
        {"input_ids": [CITY, 0, SIZE + 9]},
    ],
)
def test_check_names_the_rows_that_use_untrained_tokens(check, tmp_path, row):
    rows = [{"text": "a boat"}] * 300 + [row]
    (data := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = check(shrunk(0, CITY, TIDE), data, status=None)
    assert (result["status"], result["ids"]) == ("warning", [0, CITY])
    assert result["rows"] == [{"file": str(data), "line": 301}]


def test_check_fails_tokens_that_have_no_row(check):
    result = check(trained_rows(SIZE - 2), status=3)
    assert (result["status"], result["ids"]) == ("failure", [SIZE - 2, SIZE - 1])


def test_check_does_not_pass_without_the_weights_that_it_was_asked_to_read(run):
    run("check", "--vocab", BASE, "--weights", status=1)
    assert "comes without weights" in run.notes
