import json
import random
from functools import cache

import pytest
import tokenizers

from explorer.analysis.check.run import CHECKS, run_checks
from explorer.analysis.vocabulary.index import Index
from explorer.cli.main import main
from explorer.progress import Cancelled, watching
from tests.real_files import real_path
from tests.references import ours

CHATML = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>{% endfor %}"


@pytest.fixture
def check(capsys):
    def check(vocabulary, *arguments):
        status = main(["check", *map(str, arguments), f"--vocab={vocabulary}", "--format=json"])
        out, check.notes = capsys.readouterr()
        results = {result["check"]: result for result in json.loads(out)}
        assert list(results) == [name for name in CHECKS if name in results]
        return status, results

    return check


def having(status, results):
    return {name for name, result in results.items() if result["status"] == status}


@cache
def small_file():
    file = json.loads(real_path("SmolLM2-135M-Instruct/tokenizer.json").read_bytes())
    bpe = file["model"]
    bpe["vocab"] = {text: id_ for text, id_ in bpe["vocab"].items() if id_ < 3000}
    bpe["merges"] = bpe["merges"][:3000]
    return json.dumps(file)


@pytest.fixture
def model(tmp_path):
    """Writes SmolLM2's first 3,000 tokens as a folder, with changes. Returns the reference."""

    def model(change=None, vocab_size=3000, **config):
        file = json.loads(small_file())
        bpe = file["model"]
        if change:
            change(file)
        pairs = (merge.split(" ") for merge in bpe["merges"])
        bpe["merges"] = [[a, b] for a, b in pairs if {a, b, a + b} <= bpe["vocab"].keys()]
        config = {"bos_token": "<|endoftext|>", "eos_token": "<|im_end|>"} | config
        files = {
            "tokenizer": file,
            "tokenizer_config": config,
            "config": {"vocab_size": vocab_size},
        }
        for name, content in files.items():
            (tmp_path / f"{name}.json").write_text(json.dumps(content))
        return tokenizers.Tokenizer.from_file(str(tmp_path / "tokenizer.json"))

    return model


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        ("gpt2", {"digits", "whitespace"}),
        ("bert-base-uncased", {"round-trip", "unknown", "unreachable", "digits", "whitespace"}),
        ("t5-small", {"round-trip", "unknown", "unreachable", "digits", "whitespace"}),
        ("bart-large-cnn", {"unreachable", "digits", "whitespace", "special-tokens"}),
        ("SmolLM2-135M-Instruct", {"unknown", "special-tokens", "transformers"}),
        ("mistral/tokenizer.model.v1", set()),
    ],
)
def test_what_is_normal_for_a_model_is_no_failure(check, name, warned):
    status, results = check(real_path(name))
    assert (status, having("failure", results), having("warning", results)) == (0, set(), warned)
    assert "needs data" in results["unused"]["message"]


def test_strict_fails_on_a_warning_and_text_names_every_check(capsys):
    assert main(["check", "--strict"]) == 3
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert {"round-trip", "unused", "chat-template"} <= {line[-1] for line in lines}
    accepted = [f"--accept={line[1]}" for line in lines if line[0] == "warning"]
    assert main(["check", "--strict", *accepted[1:]]) == 3
    assert main(["check", "--strict", *accepted]) == 0
    assert capsys.readouterr().out.count("(accepted)") == 2 * len(accepted) - 1
    assert main(["check", "--accept=digit"]) == 1
    assert "digits" in capsys.readouterr().err


@pytest.mark.parametrize("symbol", ["q", "Ċ", "ð", "½"])
def test_a_missing_byte_fails(check, model, tmp_path, symbol):
    reference = model(lambda file: file["model"]["vocab"].pop(symbol))
    status, results = check(tmp_path)
    assert (status, results["unknown"]["status"]) == (3, "failure")
    assert results["unknown"]["examples"]
    for text in results["unknown"]["examples"]:
        assert reference.decode(reference.encode(text).ids) != text


@pytest.mark.parametrize("decoder", [None, {"type": "Fuse"}, {"type": "BPEDecoder", "suffix": "Ġ"}])
def test_a_wrong_decoder_fails(check, model, tmp_path, decoder):
    reference = model(lambda file: file.update(decoder=decoder))
    status, results = check(tmp_path)
    assert (status, having("failure", results)) == (3, {"round-trip"})
    assert results["round-trip"]["examples"]
    for text in results["round-trip"]["examples"]:
        assert reference.decode(reference.encode(text).ids) != text


def test_a_missing_fallback_byte_fails_only_if_a_character_needs_it(check, tmp_path):
    for missing, status in (0x41, "ok"), (0xE4, "failure"):
        spellings = ["<unk>", "A", *(f"<0x{byte:02X}>" for byte in range(256) if byte != missing)]
        ids = {spelling: id_ for id_, spelling in enumerate(spellings)}
        bpe = tokenizers.models.BPE(ids, [], unk_token="<unk>", byte_fallback=True)
        (reference := tokenizers.Tokenizer(bpe)).save(str(path := tmp_path / "bytes.json"))
        result = check(path)[1]["unknown"]
        assert result["status"] == status
    assert reference.encode(result["examples"][0]).tokens == ["<unk>"]


@pytest.mark.parametrize("kind", ["BPE", "WordPiece"])
def test_text_that_is_dropped_or_refused_fails(check, tmp_path, kind):
    models, ids = tokenizers.models, {"a": 0, "b": 1}
    model = models.BPE(ids, []) if kind == "BPE" else models.WordPiece(ids)
    tokenizers.Tokenizer(model).save(str(path := tmp_path / "two.json"))
    status, results = check(path)
    assert (status, results["unknown"]["status"]) == (3, "failure")


def test_a_missing_merge_leaves_tokens_unreachable(check, model, tmp_path):
    reference = model(lambda file: file["model"]["merges"].remove("Ġt he"))
    result = check(tmp_path)[1]["unreachable"]
    assert reference.token_to_id("Ġthe") in result["ids"]
    for id_ in result["ids"]:
        assert id_ not in reference.encode(reference.decode([id_])).ids


def test_ids_beyond_the_model_fail(check, model, tmp_path):
    reference = model(vocab_size=2998)
    status, results = check(tmp_path)
    result = results["special-tokens"]
    assert (status, result["status"], result["ids"]) == (3, "failure", [2998, 2999])
    assert [max(reference.encode(text).ids) for text in result["examples"]] == [2998, 2999]


@pytest.mark.parametrize(
    ("template", "status", "words"),
    [
        (CHATML, "ok", "ends in EOS"),
        ("{{ raise_exception('No way') }}", "failure", "No way"),
        ("{% for %}", "failure", "cannot render"),
        (CHATML.replace("m.content", "m.content[0].text"), "warning", "list of parts"),
        ("{{ tools[0].type }}" + CHATML, "warning", "needs tools"),
        ("Hello", "failure", "leaves out"),
        (CHATML.replace("im_start", "start_header_id"), "failure", "<|start_header_id|>"),
        ("{{ bos_token * 2 }}" + CHATML, "failure", "twice"),
        (CHATML.replace("<|im_end|>", "\n"), "warning", "No EOS ends"),
        (CHATML.replace("im_end", "endoftext"), "warning", "not in EOS"),
        ("{{ messages | length }}" + CHATML, "warning", "changes earlier tokens"),
        (CHATML.replace("messages", "messages if m.role != 'system'"), "warning", "system message"),
    ],
)
def test_chat_templates(check, model, tmp_path, template, status, words):
    model(chat_template=template)
    result = check(tmp_path)[1]["chat-template"]
    assert result["status"] == status and words in result["message"]


def test_unused_tokens_are_those_that_the_reference_never_gives(check, model, tmp_path):
    reference, rng = model(), random.Random(0)
    text = "Start" + reference.decode(rng.choices(range(300, 2900), k=60_000))
    (path := tmp_path / "corpus.txt").write_bytes(text.encode())
    results = check(tmp_path, path, "--encoding=utf-8")[1]
    never = set(range(17, 3000)) - set(reference.encode(text).ids)  # 17 are special
    assert set(results["unused"]["ids"]) == never
    assert all(never & set(reference.encode(text).ids) for text in results["unused"]["examples"])


def test_unknown_text_in_a_table(check, tmp_path):
    rows = [{"body": "plain words"}, {"body": "a snowman ☃ here"}, {"other": "x"}]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    status, results = check(real_path("t5-small"), path, "--field=body")
    assert status == 0 and "in 1 of 2 rows" in results["unknown"]["message"]
    assert results["unknown"]["examples"][0] == "☃"
    assert "“body”" in check.notes and "skipped" in check.notes.lower()


def test_it_can_be_cancelled():
    def cancel(progress):
        if progress and progress.done:
            raise Cancelled

    index = Index.of(ours("gpt2/tokenizer.json"))
    with watching(cancel), pytest.raises(Cancelled):
        run_checks(index)
