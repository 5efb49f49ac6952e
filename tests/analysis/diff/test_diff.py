import json
from dataclasses import replace

import pytest

import explorer
from explorer.analysis.diff.run import compare
from explorer.cli.main import main
from explorer.corpus.rows import RowStream
from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.tokenizer import ChatFormat, Tokenizer
from explorer.progress import Cancelled, watching
from tests.references import ours, reference

V1, V3 = "mistral/tokenizer.model.v1", "mistral/tokenizer.model.v3"
TEMPLATE = "{% for m in messages %}<{{ m.role }}>{{ m.content }}{% endfor %}"


@pytest.fixture(scope="module")
def starter():
    return explorer.load("starter")


@pytest.mark.parametrize(
    "other", ["gpt2/merges.txt", "r50k_base.tiktoken", "llama.cpp/models/ggml-vocab-gpt-2.gguf"]
)
def test_the_formats_of_one_vocabulary_do_not_differ(other):
    found = compare(ours("gpt2/tokenizer.json"), ours(other)).as_dict()
    assert (found["same"], found["differences"], found["examples"]) == (True, [], [])


def test_the_command_tells_a_constant_shift_once(real, tmp_path, capsys):
    (data := tmp_path / "rows.csv").write_text("id;body\n1;Hello\n2;你好\n", encoding="utf-8")
    command = ["diff", str(real(V1)), str(real(V3)), str(data), "--field", "body"]
    assert main([*command, "--format", "json"]) == 3
    found = json.loads(capsys.readouterr().out)
    assert found["verdict"] == "other-ids"
    assert found["differences"][0]["message"] == "31,997 tokens are renumbered, each by +768."
    example = found["examples"][0]
    assert [example["a"], example["b"]] == [reference(v).encode(example["text"]) for v in (V1, V3)]
    assert found["data"]["first"][1] == {"place": "rows.csv, line 3", "text": "你好"}


def test_the_text_leads_with_the_verdict(tmp_path, capsys):
    for name, words in ("a", "low lower"), ("b", "lower low"):
        (tmp_path / name).mkdir()
        tokens = ["[UNK]", "[CLS]", "[SEP]", *words.split()]
        (tmp_path / name / "vocab.txt").write_text("\n".join(tokens))
    assert main(["diff", str(tmp_path / "a"), str(tmp_path / "b")]) == 3
    output = capsys.readouterr().out
    assert output.startswith("The same cuts with other ids.")
    assert "Example: “lower”\n    A: lower  [4]\n    B: lower  [3]" in output


def test_the_command_passes_equal_tokenizers(capsys):
    assert main(["diff", "starter", "starter"]) == 0
    assert capsys.readouterr().out.startswith("No difference was found.")


def test_roles(starter):
    a = replace(starter, role_ids={"eos": 5})
    for roles in {"eos": 6}, {"eos": 5, "pad": 5}:
        found = compare(a, replace(a, role_ids=roles))
        assert [each.topic for each in found.differences] == ["roles"]
        assert not found.same
    assert compare(a, replace(a, role_ids={})).same


def test_templates_and_the_rows_that_they_change(starter):
    sources = TEMPLATE, TEMPLATE.replace("m.role", "m.role[:4]")
    a, b = (replace(starter, chat=ChatFormat({"default": each})) for each in sources)
    rows = [{"messages": [{"role": role, "content": "Hi"}]} for role in ("user", "system", "user")]
    found = compare(a, b, RowStream.of(rows))
    assert found.differences[0].details[0] == "The prompts with a system message differ:"
    assert (found.data.rows, found.data.differing) == (3, 1)
    assert found.data.first == [("row 2", "<system>Hi")]
    assert compare(a, replace(a, chat=ChatFormat({"default": TEMPLATE + "\n"}))).same


def test_vocabularies_that_refuse_most_texts():
    a, b = Tokenizer(WordLevel({"x": 0, "y": 1})), Tokenizer(WordLevel({"x": 1, "y": 0}))
    found = compare(a, b, RowStream.of(["x", "z"]))
    assert found.differences[0].examples[0].text == "x"
    assert found.data.differing == 1
    assert "not tried" in found.unproven[-1].message


def test_it_reports_progress_and_can_be_cancelled(starter):
    def cancel(progress):
        if progress and progress.done:
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel):
        compare(starter, starter)
