"""Each key of real folders' config files is changed in turn, with transformers as the judge.

TEST_ROUNDS=2 tries every change, in every folder and with its whole vocabulary.
"""

import json
import os
import random
import shutil

import pytest
from transformers import AutoTokenizer, GenerationConfig

import explorer
from tests.real_files import MODEL_FOLDERS, real_path

THOROUGH = int(os.environ.get("TEST_ROUNDS", "1")) > 1
MODELS = list(MODEL_FOLDERS) if THOROUGH else ["SmolLM2-135M-Instruct", "all-MiniLM-L6-v2"]
SMALL, SAMPLED = 1_200, 30  # tokens, and changes to tokenizer_config.json
TEXTS = [
    "Steps:\n\n1. Mix  12345 eggs , don't stop . Café 你好 ",
    " Hello <s> a</s>b <mask> [MASK] x[SEP]y <|im_end|> z<|endoftext|> <extra_id_1> <new> <unk>",
    "word " * 600,
]
# Keys that a folder may lack, with values to try.
MORE = {
    "tokenizer_config.json": {
        **dict.fromkeys(("split_special_tokens", "clean_up_tokenization_spaces"), (True, False)),
        **dict.fromkeys(("add_prefix_space", "add_bos_token", "add_eos_token"), (True, False)),
        **dict.fromkeys(("do_lower_case", "strip_accents", "legacy"), (True, False)),
        **dict.fromkeys(("padding_side", "truncation_side"), ("left", "right")),
        **dict.fromkeys(("eos_token", "pad_token", "sep_token"), ("<new>", "a")),
        "additional_special_tokens": (["<new>"],),
        "tokenizer_class": [
            f"{name}Tokenizer" for name in ("GPT2", "Qwen2", "Roberta", "Bert", "T5", "Gemma")
        ]
        + ["PreTrainedTokenizerFast", "AlbertTokenizer"],
    },
    "config.json": {"model_type": ("qwen2", "mistral", "gpt2"), "eos_token_id": (5, [2, 5])},
    "generation_config.json": {"eos_token_id": (5, [2, 5]), "stop_strings": (["\n\n"],)},
    "special_tokens_map.json": {"additional_special_tokens": (["<new>"],)},
}
ABSENT = object()


def copied(model, folder):
    shutil.copytree(real_path(model), folder, ignore=shutil.ignore_patterns(".cache"))
    if not THOROUGH:
        file = json.loads((folder / "tokenizer.json").read_bytes())
        model = file["model"]
        vocab = model["vocab"] = {text: n for text, n in model["vocab"].items() if n < SMALL}
        if "merges" in model:
            model["merges"] = [m for m in model["merges"][:SMALL] if m.replace(" ", "") in vocab]
        (folder / "tokenizer.json").write_text(json.dumps(file))
    return folder


def others(value):
    """Values to try in this one's place."""
    match value:
        case bool():
            yield not value
        case int() | float():
            yield value + 1
        case str():
            yield "<new>"
        case list() if value:
            yield value[:-1]
        case dict():
            for key in list(value)[-1:] if "content" not in value else value:
                yield from (value | {key: each} for each in others(value[key]))


def changes(name, values):
    for key, value in values.items():
        if name != "config.json" or "token" in key or key == "model_type":
            yield from ((key, each) for each in (ABSENT, None, *others(value)) if each != value)
    for key, tried in MORE[name].items():
        yield from ((key, each) for each in tried if each != values.get(key))


def stops(folder):
    """As a model's from_pretrained reads them."""
    name = "generation_config.json"
    name = name if (folder / name).exists() else "config.json"
    config = GenerationConfig.from_pretrained(folder, config_file_name=name)
    ids = config.eos_token_id
    return set(ids) if isinstance(ids, list) else {ids} - {None}, config.stop_strings


def behaviour(tokenizer):
    ids = tokenizer(TEXTS)["input_ids"]
    decoded = tokenizer.batch_decode(ids), tokenizer.batch_decode(ids, skip_special_tokens=True)
    cut = tokenizer(TEXTS, truncation=True, max_length=9)["input_ids"]
    padded = tokenizer.pad_token and tokenizer(TEXTS[:2], padding=True)["input_ids"]
    return ids, decoded, cut, padded


def wrong_examples(found, references):
    for example in found["examples"]:
        if example["library"] == "transformers" and example["parse_special"]:
            options = {"add_special_tokens": example["add_special"]}
            ids = [each.encode(example["text"], **options) for each in references]
            decoded = tuple(each.decode(own) for each, own in zip(references, ids, strict=True))
            if ids != [example["a"], example["b"]] or example["decoded"] not in (None, decoded):
                yield example, ids, decoded


@pytest.mark.parametrize("name", MORE)
@pytest.mark.parametrize("model", MODELS)
def test_whatever_changes_transformers_is_a_difference(model, name, tmp_path):
    a, b = copied(model, tmp_path / "a"), copied(model, tmp_path / "b")
    values = json.loads((a / name).read_bytes()) if (a / name).exists() else {}
    original, ours = AutoTokenizer.from_pretrained(a), explorer.load(a)
    expected, missed = (behaviour(original), stops(a)), []
    tried = list(changes(name, values))
    if not THOROUGH:
        tried = random.Random(0).sample(tried, min(len(tried), SAMPLED))
    for key, value in tried:
        changed = {k: v for k, v in (values | {key: value}).items() if v is not ABSENT}
        (b / name).write_text(json.dumps(changed))
        try:
            mutant = original if name.startswith("generation") else AutoTokenizer.from_pretrained(b)
            if (behaviour(mutant), stops(b)) == expected:
                continue
        except Exception:  # transformers refuses the folder
            continue
        found = explorer.diff(ours, b)
        missed += [(key, value, each) for each in wrong_examples(found, (original, mutant))]
        if found["same"]:
            missed.append((key, value))
    assert not missed, "\n".join(map(str, missed))
