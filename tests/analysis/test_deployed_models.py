"""Check and Diff on model folders with one fault each, and on sound ones in other forms."""

import json
import os
import shutil
from pathlib import Path

import pytest
import tokenizers
from transformers import AutoTokenizer

import explorer
from explorer.analysis.chat.ending import end_ids
from explorer.analysis.chat.notes import notes_on
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.check.run import run_checks
from explorer.analysis.vocabulary.index import Index
from explorer.cli.main import main
from explorer.engine.stages.patterns import NAMED
from explorer.vocabularies.hub_files import mark_if_absent
from tests.formats.gguf_writer import gguf_bytes
from tests.real_files import MODEL_FOLDERS, real_path

BASE = Path(__file__).parents[1] / "cases/models/base"
CHATML = (BASE / "chat_template.jinja").read_text()
MASKED = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{% if m.role == 'assistant' %}"
    "{% generation %}{{ m.content }}<|im_end|>{% endgeneration %}"
    "{% else %}{{ m.content }}<|im_end|>{% endif %}{{ '\n' }}{% endfor %}"
)
UNMASKED = MASKED.replace("<|im_end|>{% endgeneration %}", "{% endgeneration %}<|im_end|>")
TRUNCATION = {"direction": "Right", "max_length": 8, "strategy": "LongestFirst", "stride": 0}
PADDING = {
    **{"strategy": {"Fixed": 9}, "direction": "Left", "pad_to_multiple_of": 4},
    **{"pad_id": 0, "pad_type_id": 0, "pad_token": "<|endoftext|>"},
}
CONVERSATION = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
THOROUGH = int(os.environ.get("TEST_ROUNDS", "1")) > 1


@pytest.fixture
def changed(tmp_path):
    """A copy of a folder. Each keyword is a JSON file with keys to set, or None to delete it."""

    def changed(source=BASE, template=None, **files):
        folder = shutil.copytree(source, tmp_path / str(len(list(tmp_path.iterdir()))))
        if template:
            (folder / "chat_template.jinja").write_text(template)
        for name, keys in files.items():
            path = folder / f"{name}.json"
            if keys is None:
                path.unlink()
            else:
                path.write_text(json.dumps(json.loads(path.read_bytes()) | keys))
        return folder

    return changed


def checked(source):
    report = run_checks(Index.of(explorer.load(source)))
    return {result.check: result.record() for result in report.results}


def worse(source):
    """The checks whose status is not the base folder's."""
    usual = checked(BASE)
    return {n: r["status"] for n, r in checked(source).items() if r["status"] != usual[n]["status"]}


def kinds(a, b):
    return [each["kind"] for each in explorer.diff(a, b)["differences"]]


def gguf_of(folder, path, pre="gpt-2", **keys):
    file = json.loads((folder / "tokenizer.json").read_bytes())
    reference = AutoTokenizer.from_pretrained(folder)
    tokens = reference.convert_ids_to_tokens(range(len(reference)))
    special = {token["id"] for token in file["added_tokens"]}
    merges = file["model"]["merges"]
    roles = {"bos": "bos", "eos": "eos", "padding": "pad"}
    ids = {f"{key}_token_id": getattr(reference, f"{role}_token_id") for key, role in roles.items()}
    given = {key: id_ for key, id_ in ids.items() if id_ is not None} | keys
    given["tokenizer.chat_template"] = reference.chat_template
    path.write_bytes(
        gguf_bytes(
            model="gpt2",
            pre=pre,
            tokens=tokens,
            token_type=[3 if id_ in special else 1 for id_ in range(len(tokens))],
            merges=[merge if isinstance(merge, str) else " ".join(merge) for merge in merges],
            **given,
        )
    )
    return path


@pytest.mark.parametrize("stop", [0, [0, 1], None])
def test_a_turn_that_does_not_stop_generation(changed, stop):
    folder = changed(generation_config={"eos_token_id": stop})
    assert worse(folder) == {"stop-tokens": "failure"}
    assert "ends in EOS" not in checked(folder)["chat-template"]["message"]
    assert kinds(BASE, folder) == ["stop-tokens"]
    assert main(["check", f"--vocab={folder}", "--accept=stop-tokens"]) == 3


@pytest.mark.parametrize(
    "files",
    [
        {"tokenizer_config": {"eos_token": "<|endoftext|>"}},
        {"generation_config": {"eos_token_id": [0, 2]}},
        {"generation_config": {"eos_token_id": 0, "stop_strings": "<|im_end|>"}},
        {"config": {"eos_token_id": 0}},
    ],
)
def test_a_turn_that_stops_generation_whatever_eos_is(changed, files):
    assert worse(changed(**files)) == {}


@pytest.mark.parametrize(("stop", "runs_on"), [(0, True), (2, False)])
def test_a_chat_request_warns_where_check_fails(changed, capsys, stop, runs_on):
    folder = changed(generation_config={"eos_token_id": stop})
    request = '[{"role": "user", "content": "Hi"}]'
    assert main(["encode", f"--vocab={folder}", "--chat", f"--text={request}"]) == 0
    assert ("the model runs on" in capsys.readouterr().err) == runs_on


def test_the_token_that_ends_every_turn_counts_not_one_after_the_last(changed):
    closed = CHATML + "{% if not add_generation_prompt %}<|endoftext|>{% endif %}"
    folder = changed(template=closed, generation_config={"eos_token_id": 0})
    assert checked(folder)["stop-tokens"]["status"] == "failure"


def test_a_turn_that_ends_in_an_unusual_token(changed):
    folder = changed(template=CHATML.replace("im_end", "im_start"))
    assert end_ids(explorer.load(folder)) == {0, 1, 2}
    assert checked(folder)["stop-tokens"]["ids"] == [1]


def test_config_json_counts_only_without_generation_config(changed):
    wrong = {"eos_token_id": None, "text_config": {"eos_token_id": 0}}
    assert kinds(BASE, changed(config=wrong)) == []
    folder = changed(config=wrong, generation_config=None)
    assert (worse(folder), kinds(BASE, folder)) == ({"stop-tokens": "failure"}, ["stop-tokens"])


def test_a_download_without_generation_config_says_what_was_not_checked(changed, tmp_path):
    snapshot = tmp_path / "models--a--b/snapshots/c0ffee"
    shutil.copytree(changed(config={"eos_token_id": 0}, generation_config=None), snapshot)
    result, found = checked(snapshot)["stop-tokens"], explorer.diff(BASE, snapshot)
    assert (result["status"], result["ran"], found["same"]) == ("ok", False, True)
    assert "no generation_config.json" in result["message"]
    assert "no generation_config.json in B" in " ".join(found["scope"])
    mark_if_absent(snapshot / "generation_config.json")
    assert checked(snapshot)["stop-tokens"]["status"] == "failure"


def test_sampling_settings_and_the_spelling_of_stops_are_no_difference(changed):
    sampled = {"eos_token_id": [2, 2], "temperature": 0.1, "do_sample": True, "top_p": 0.5}
    assert explorer.diff(BASE, changed(generation_config=sampled))["same"]


@pytest.mark.parametrize("name", ["generation_config", "tokenizer_config", "config"])
def test_a_damaged_file_is_no_all_clear(changed, name):
    folder = changed()
    (folder / f"{name}.json").write_text('{"eos_token_id": ')
    assert checked(folder)["transformers"]["status"] == "failure"
    assert "files" in kinds(BASE, folder)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("truncation", TRUNCATION),
        ("truncation", TRUNCATION | {"direction": "Left"}),
        ("padding", PADDING),
    ],
)
def test_saved_truncation_and_padding(changed, key, value):
    folder = changed(tokenizer={key: value})
    assert worse(folder) == {"truncation": "warning"}
    pair = [tokenizers.Tokenizer.from_file(str(each / "tokenizer.json")) for each in (BASE, folder)]
    found = explorer.diff(BASE, folder)
    (example,) = found["examples"]
    assert [each.encode(example["text"]).ids for each in pair] == [example["a"], example["b"]]
    assert (found["verdict"], kinds(*pair)) == ("other-ids", [key])


def test_a_call_that_resets_an_objects_truncation_is_no_difference(changed):
    folder = changed(tokenizer={"truncation": TRUNCATION})
    live = AutoTokenizer.from_pretrained(folder)
    assert kinds(BASE, live) == ["truncation"]
    live("Hello")
    assert kinds(folder, live) == []


def test_a_lost_decoder(changed, tmp_path):
    folder = changed(tokenizer={"decoder": None})
    (example,) = explorer.diff(BASE, folder)["examples"]
    pair = map(AutoTokenizer.from_pretrained, (BASE, folder))
    assert [each.decode(example["a"]) for each in pair] == list(example["decoded"])
    assert kinds(gguf_of(BASE, tmp_path / "base.gguf"), folder) == ["decoder"]


def test_added_tokens_that_decode_to_rubbish(changed):
    reference, words = (
        AutoTokenizer.from_pretrained(BASE),
        ["đường", "đem", "čaj", "Größe", "plain"],
    )
    reference.add_tokens(words)
    reference.save_pretrained(folder := changed())
    ids = reference.convert_tokens_to_ids(words)
    broken = [id_ for id_, word in zip(ids, words, strict=True) if reference.decode([id_]) != word]
    assert worse(folder) == {"round-trip": "failure"}
    assert checked(folder)["round-trip"]["ids"] == broken


def test_split_special_tokens(changed):
    folder = changed(tokenizer_config={"split_special_tokens": True})
    pair = [AutoTokenizer.from_pretrained(each) for each in (BASE, folder)]
    for a, b in (BASE, folder), pair:
        assert checked(b)["chat-template"]["status"] == "failure"
        (example,) = explorer.diff(a, b)["examples"]
        assert [each.encode(example["text"]) for each in pair] == [example["a"], example["b"]]


def test_another_class(changed):
    source = real_path("SmolLM2-135M-Instruct")
    folder = changed(source, tokenizer_config={"tokenizer_class": "PreTrainedTokenizerFast"})
    found = explorer.diff(source, folder)
    assert [each["kind"] for each in found["differences"]] == ["tokenizer-class"]
    (example,), pair = found["examples"], map(AutoTokenizer.from_pretrained, (source, folder))
    assert [each.encode(example["text"]) for each in pair] == [example["a"], example["b"]]


def test_a_role_that_only_config_json_still_names(changed):
    folder = changed(tokenizer_config={"eos_token": None})
    assert AutoTokenizer.from_pretrained(folder).eos_token is None
    assert kinds(BASE, folder) == ["roles"]


def test_a_role_that_only_an_ignored_special_tokens_map_names(changed):
    pair = [changed(tokenizer_config={"added_tokens_decoder": {}}) for _side in "AB"]
    for folder in pair:
        (folder / "special_tokens_map.json").write_text('{"pad_token": "<|endoftext|>"}')
    config = json.loads((path := pair[1] / "tokenizer_config.json").read_bytes())
    del config["pad_token"]
    path.write_text(json.dumps(config))
    assert AutoTokenizer.from_pretrained(pair[1]).pad_token is None
    assert kinds(*pair) == ["roles"]


def test_a_token_without_text_takes_no_role(changed):
    model = json.loads((BASE / "tokenizer.json").read_bytes())["model"]
    model["vocab"][""] = 375  # as Whisper has
    folder = changed(tokenizer={"model": model})
    assert kinds(folder, AutoTokenizer.from_pretrained(folder)) == []


def test_a_class_that_cannot_encode_fails(changed):
    folder = changed(tokenizer_config={"tokenizer_class": "GemmaTokenizer"})
    reference = AutoTokenizer.from_pretrained(folder)
    with pytest.raises(Exception, match="Unk token"):
        reference.encode("a b")
    assert checked(folder)["transformers"]["status"] == "failure"


def test_a_prompt_that_is_no_prefix_of_a_trained_turn(changed):
    folder = changed(template=CHATML.replace("assistant\n", "assistant\n<think>\n"))
    assert worse(folder) == {"chat-template": "warning"}
    assert "<think>" in checked(folder)["chat-template"]["message"]


@pytest.mark.parametrize("template", [MASKED, UNMASKED])
def test_an_end_outside_the_mask(changed, template):
    folder = changed(template=template)
    given = AutoTokenizer.from_pretrained(folder).apply_chat_template(
        CONVERSATION, return_dict=True, return_assistant_tokens_mask=True
    )
    trained = (2, 1) in zip(given["input_ids"], given["assistant_masks"], strict=True)
    assert worse(folder) == ({} if trained else {"chat-template": "warning"})
    chat = render_chat(explorer.load(folder), template, {"messages": CONVERSATION}, False)
    assert any("learn to stop" in note for note in notes_on(chat)) != trained


def test_gguf_stops_by_id_and_by_spelling(changed, tmp_path):
    faithful = gguf_of(BASE, tmp_path / "a.gguf")
    assert kinds(changed(generation_config={"eos_token_id": [2, 0]}), faithful) == []
    assert kinds(changed(generation_config={"eos_token_id": [2, 1]}), faithful) == ["stop-tokens"]
    assert kinds(faithful, gguf_of(BASE, tmp_path / "b.gguf", eot_token_id=1)) == ["stop-tokens"]
    other_eos = gguf_of(BASE, tmp_path / "c.gguf", eos_token_id=0)
    assert checked(other_eos)["stop-tokens"]["status"] == "ok"


def test_a_faithful_gguf_of_a_published_folder(tmp_path):
    folder = real_path("SmolLM2-135M-Instruct")
    file = gguf_of(folder, tmp_path / "model.gguf", pre="smollm")
    assert kinds(folder, file) == []
    assert "failure" not in {result["status"] for result in checked(file).values()}


@pytest.mark.parametrize("model", MODEL_FOLDERS if THOROUGH else ["all-MiniLM-L6-v2"])
def test_published_folders_get_no_false_alarm(model, tmp_path):
    folder = real_path(model)
    assert "failure" not in {result["status"] for result in checked(folder).values()}
    assert kinds(folder, folder) == []
    live = AutoTokenizer.from_pretrained(folder)
    live.save_pretrained(tmp_path)
    for copy in tmp_path, live:
        if explorer.load(folder).deployment.transformers.departures:
            assert not {"tokenizer-class", "decoder", "stop-tokens"} & set(kinds(folder, copy))
        else:
            assert kinds(folder, copy) == []


def test_a_split_pattern_is_not_blamed_on_a_model_that_looks_up_whole_words(changed):
    def split_by(name):
        split = {"type": "Split", "pattern": {"Regex": NAMED[name]}, "behavior": "Isolated"}
        level = {"type": "ByteLevel", "add_prefix_space": False, "use_regex": False}
        stages = {"type": "Sequence", "pretokenizers": [split | {"invert": False}, level]}
        return changed(tokenizer={"pre_tokenizer": stages, "model": model})

    model = json.loads((BASE / "tokenizer.json").read_bytes())["model"] | {"ignore_merges": True}
    model["vocab"] |= {"XML": 375, "Case": 376}  # no merge leads to them
    assert kinds(split_by("llama3"), split_by("tekken")) == ["pre-tokenizer"]


def test_texts_that_look_alike_are_shown_with_code_points(changed):
    folder = changed(tokenizer={"normalizer": {"type": "NFC"}})
    message = checked(folder)["round-trip"]["message"]
    assert "(U+0065 U+0301)" in message and "(U+00E9)" in message
    assert "U+0301" in " ".join(explorer.diff(BASE, folder)["differences"][0]["details"])
