"""Fine-tuning sets. The counts are those of transformers, or of tiktoken for OpenAI's rule."""

import csv
import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from transformers import AutoTokenizer

import explorer
from explorer.cli.main import main
from explorer.errors import ExplorerError
from tests.real_files import real_path
from tests.references import reference

CASES = Path(__file__).parents[2] / "cases"
DATA, MODELS = CASES / "data", CASES / "models"
ASKS, ANSWERS = "When does the ferry leave?", "The ferry leaves at nine."
USER, ASSISTANT = {"role": "user", "content": ASKS}, {"role": "assistant", "content": ANSWERS}


@pytest.fixture
def run(capsys):
    def run(command, data, *options, model="base"):
        status = main([command, str(DATA / data), "--vocab", str(MODELS / model), *options])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def counted(run):
    def counted(data, *options, model="base"):
        status, out, notes = run("stats", data, "--format=json", *options, model=model)
        assert status == 0, notes
        return json.loads(out)[0], notes

    return counted


def saved(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(
    ("data", "options", "figures", "note"),
    [
        ("alpaca.json", "", (1, 38, 38), "Alpaca"),
        ("alpaca.json", "--field=instruction --field=input --field=output", (1, 24, 24), "“input”"),
        ("alpaca.json", "--field=output", (1, 13, 13), "“instruction”, “input” are left out"),
        ("prompt-completion.jsonl", "", (1, 32, 32), "completion"),
        ("dpo.jsonl", "", (1, 54, 32), "preference pair"),
        ("system-column.jsonl", "", (1, 80, 80), "“system”"),
        ("batch.jsonl", "", (1, 17, 17), "generation prompt"),
        ("batch.jsonl", "--field=body.messages", (1, 11, 11), "body.messages"),
        ("batch.jsonl", "--field=body.messages --generation-prompt", (1, 17, 17), ""),
        ("tokenized.jsonl", "", (1, 13, 13), "tokenized"),
        ("turns.jsonl", "--field=turns", (1, 19, 19), "“turns”"),
        ("squad.json", "--field=paragraphs.*.context", (2, 39, 26), "paragraphs.*.context"),
        ("parts.jsonl", "", (1, 92, 92), "printed a list of content parts"),
    ],
)
def test_each_shape_is_counted_and_named(counted, data, options, figures, note):
    record, notes = counted(data, *options.split())
    assert (record["rows"], record["tokens"], record["max"]) == figures and note in notes
    assert ("left out" in notes) == ("left out" in note) or data == "squad.json"


@pytest.mark.parametrize("data", ["turns.jsonl", "squad.json"])
def test_a_suggested_column_is_read(run, counted, data):
    status, _out, refusal = run("stats", data)
    suggested = refusal.partition("It may be “")[2].partition("”")[0]
    assert status == 1 and counted(data, "--field", suggested)[0]["skipped"] == 0


@pytest.mark.parametrize("data", ["alpaca.json", "system-column.jsonl", "batch.jsonl"])
def test_encode_reads_a_row_as_stats_does(counted, capsys, data):
    row = (DATA / data).read_text().strip().removeprefix("[").removesuffix("]")
    options = ["--chat", "--no-generation-prompt", "--format=ids", "--text", row]
    main(["encode", "--vocab", str(MODELS / "base"), *options])
    assert len(capsys.readouterr().out.split()) == counted(data)[0]["tokens"]


def test_the_shapes_of_a_preference_pair_agree():
    no = {"role": "assistant", "content": "No."}
    rows = [
        {"prompt": [USER], "chosen": [ASSISTANT], "rejected": [no]},
        {"prompt": ASKS, "chosen": [USER, ASSISTANT], "rejected": [USER, no], "messages": [USER]},
        {"chosen": [USER, ASSISTANT], "rejected": [USER, no]},
        {"question": ASKS, "chosen": ANSWERS, "rejected": "No."},
    ]
    theirs = AutoTokenizer.from_pretrained(MODELS / "base")
    sizes = [len(theirs.apply_chat_template([USER, each])["input_ids"]) for each in (ASSISTANT, no)]
    for row in rows:
        record = explorer.stats([row], MODELS / "base", limit=20)[0]
        assert (record["tokens"], record["max"]) == (sum(sizes), sizes[0])
        assert (record["over_limit"], record["tokens_over_limit"]) == (1, sum(sizes) - 40)


def test_strings_are_joined_and_padding_is_left_out():
    theirs = AutoTokenizer.from_pretrained(MODELS / "base")
    record = explorer.stats([{"prompt": ASKS, "completion": f" {ANSWERS}"}], theirs)[0]
    assert record["tokens"] == len(theirs.encode(f"{ASKS} {ANSWERS}")) and record["estimated"]
    assert record["trained_tokens"] == len(theirs.encode(f" {ANSWERS}"))
    padded = {"input_ids": [0, 7, 8, 9], "attention_mask": [0, 1, 1, 1]}
    for mask in ("assistant_masks", "completion_mask"):
        record = explorer.stats([padded | {mask: [0, 0, 1, 1]}], theirs, limit=2)[0]
        keys = "tokens", "trained_tokens", "trained_tokens_over_limit", "estimated"
        assert [record[key] for key in keys] == [3, 2, 1, False]
    assert explorer.stats([ASKS], theirs)[0]["trained_tokens"] is None


def test_without_a_template_messages_are_an_estimate():
    openai = real_path("o200k_base.tiktoken")
    record = explorer.stats(DATA / "chat.jsonl", openai)[0]
    assert (record["tokens"], record["estimated"]) == (30, True)
    with pytest.warns(UserWarning, match="leaves out “tools”"):
        named = explorer.stats([{"messages": [USER | {"name": "Ada"}], "tools": [{}]}], openai)[0]
    size = sum(len(reference("o200k_base.tiktoken").encode(text)) for text in ("user", ASKS, "Ada"))
    assert named["tokens"] == 3 + size + 1 + 3
    alone = explorer.stats([[USER, ASSISTANT]], real_path("gpt2"))[0]
    assert alone["tokens"] == sum(
        len(reference("gpt2/tokenizer.json").encode(text)) for text in (ASKS, ANSWERS)
    )


def test_the_templates_notes_are_summed_up(counted, tmp_path):
    row = json.loads((DATA / "tool-rows.jsonl").read_text())
    path = saved(tmp_path / "a.jsonl", [{"messages": [USER, ASSISTANT]}, row, row, row])
    notes = counted(path, model="drops-tool")[1]
    for key in ("tools", "tool_calls", "content"):
        assert (
            f"In 3 rows the template used nothing of “{key}” (the first is a.jsonl, line 2" in notes
        )


def test_a_set_whose_every_row_fails_is_an_error(run, tmp_path):
    path = saved(tmp_path / "a.jsonl", [{"messages": [USER], "tools": "none"}] * 2)
    status, out, message = run("stats", path)
    assert (status, out) == (1, "") and "“tools” must be a list" in message


def test_trained_tokens_equal_transformers_mask():
    rng, theirs = random.Random(0), AutoTokenizer.from_pretrained(MODELS / "masked")
    words = [*ASKS.split(), "नमस्ते", "\n", "你好"]
    rows = [
        [
            {"role": ("user", "assistant")[n % 2], "content": " ".join(rng.choices(words, k=size))}
            for n, size in enumerate(rng.choices(range(1, 12), k=rng.randint(1, 6)))
        ]
        for _row in range(200)
    ]
    masks = theirs.apply_chat_template(rows, return_assistant_tokens_mask=True)["assistant_masks"]
    expected = {
        "tokens": sum(map(len, masks)),
        "trained_tokens": sum(map(sum, masks)),
        "trained_tokens_over_limit": sum(sum(mask[40:]) for mask in masks),
        "rows_without_trained": sum(not any(mask[:40]) for mask in masks),
    }
    with ThreadPoolExecutor(2) as executor:
        for model, estimated in (("masked", False), ("base", True)):
            record = explorer.stats(rows, MODELS / model, limit=40, executor=executor)[0]
            assert record.items() >= (expected | {"estimated": estimated}).items()


def test_rows_are_exported_with_their_own_columns(counted, tmp_path):
    rows = [json.loads(line) for line in (DATA / "long-prompt.jsonl").read_text().splitlines()]
    rows.append({"messages": [USER, ASSISTANT]})
    names = ["=1+1", "two\rlines\n", -7]
    path = saved(tmp_path / "a.jsonl", [row | {"id": names[n]} for n, row in enumerate(rows)])
    out = tmp_path / "out.csv"
    record = counted(path, "--limit=32", f"--rows={out}", "--with=ID", model="masked")[0]
    assert (record["trained_tokens_over_limit"], record["rows_without_trained"]) == (14 + 90, 1)
    with out.open(newline="") as file:
        assert [(row["id"], row["findings"]) for row in csv.DictReader(file)] == [
            ("'=1+1", "nothing-within-limit cut-off"),
            ("two\rlines\n", "cut-off"),
            ("-7", ""),
        ]


@pytest.mark.parametrize(
    ("run_of", "name"),
    [
        ("data:image/png;base64," + "iVBORw0KGgoAAAANSUhEUg" * 40, "base64"),
        (
            "iVBORw0KGgoAAAANSUhEUg/+iVBORw0KGgoAAAANSUhEUg/+iVBORw0KGgoAAAANSUhEUg/+Ab12\n" * 9,
            "base64",
        ),
        ("https://example.com/?" + "q=%E4%BD%A0&" * 50, "a URL"),
        (" \t" * 400, "white space"),
        (f"{ANSWERS} " * 100, None),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_costly_run_is_named(counted, tmp_path, run_of, name):
    notes = counted(saved(tmp_path / "a.jsonl", [{"text": f"{ASKS} {run_of} {ANSWERS}"}]))[1]
    assert f"in one run: {name}" in notes if name else "one run" not in notes


def test_diff_compares_every_part_and_train_refuses_ids(tmp_path, capsys):
    rows = [{"chosen": [USER, ASSISTANT], "rejected": [USER, {"role": "tool", "content": "No"}]}]
    assert explorer.diff(MODELS / "base", MODELS / "drops-tool", rows)["data"]["differing"] == 1
    with pytest.raises(ExplorerError, match="hold ids"):
        explorer.diff(MODELS / "base", MODELS / "base", DATA / "tokenized.jsonl")
    assert (
        main(["train", str(DATA / "tokenized.jsonl"), "--vocab-size=300", f"-o{tmp_path}/a.json"])
        == 1
    )
    assert "hold ids" in capsys.readouterr().err


def test_the_templates_share_is_what_the_texts_alone_do_not_have():
    rng, folder = random.Random(1), real_path("SmolLM2-135M-Instruct")
    theirs, words = (
        reference("SmolLM2-135M-Instruct/tokenizer.json"),
        ["a", "user", " ", "\n", ".", "你", "12"],
    )
    texts = ["".join(rng.choices(words, k=rng.randint(1, 5))) for _text in range(300)]
    rows = [[USER | {"content": text}, ASSISTANT] for text in texts]
    record = explorer.stats(rows, folder)[0]
    own = sum(len(theirs.encode(text)) + len(theirs.encode(ANSWERS)) for text in texts)
    assert record["template_tokens"] == record["tokens"] - own
