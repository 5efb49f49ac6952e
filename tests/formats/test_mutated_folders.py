"""A damaged tokenizer.json 2.0, or any damaged config file, loads or gives our own error."""

import copy
import json
import os
import random
from contextlib import suppress

import pytest

from explorer.errors import ExplorerError
from explorer.formats.recognise import read_vocabulary
from explorer.formats.transformers.classes import CLASSES
from tests.formats.test_files import BYTES, TEXT, mutated_bytes, mutated_json, small_json
from tests.small import some_sentencepiece, some_version_2

ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))
TOKEN = {"content": "<s>", "lstrip": False, "rstrip": True, "normalized": False, "special": True}
CONFIGS = {
    "tokenizer_config.json": {
        **{"bos_token": TOKEN, "eos_token": "</s>", "unk_token": "<unk>", "pad_token": None},
        **{"add_bos_token": True, "add_eos_token": False, "add_prefix_space": False},
        **{"legacy": False, "do_lower_case": True, "strip_accents": None, "extra_ids": 2},
        **{"tokenize_chinese_chars": True, "split_special_tokens": False, "model_max_length": 9},
        **{"language": "en", "task": "transcribe", "auto_map": {"AutoTokenizer": ["a.B", None]}},
        "added_tokens_decoder": {"900": TOKEN},
        "additional_special_tokens": ["<x>", TOKEN],
        "extra_special_tokens": {"image_token": "<image>"},
        "chat_template": [{"name": "default", "template": "{{ bos_token }}"}],
    },
    "special_tokens_map.json": {"mask_token": TOKEN, "additional_special_tokens": ["<y>"]},
    "added_tokens.json": {"<z>": 901},
    "config.json": {
        **{"model_type": "llama", "vocab_size": 260, "text_config": {"vocab_size": 260}},
        **{"bos_token_id": 900, "eos_token_id": [901, 2], "tokenizer_class": None},
    },
    "chat_template.json": {"chat_template": "{{ messages }}"},
}


def mutated(value, rng):
    """The JSON file with one value changed, one key renamed, or some bytes damaged."""
    how, value = rng.random(), copy.deepcopy(value)
    if how < 0.8:
        return json.dumps(mutated_json(value, rng)).encode()
    data = json.dumps(value).encode()
    if how < 0.9:
        parts = data.split(b'": ')
        parts[rng.randrange(len(parts))] += rng.choice([b"x", b"\\ud800", b"9" * 30])
        return b'": '.join(parts)
    return mutated_bytes(data, rng)


def loads(path):
    """Whether it loads. Then it must also be of use, with text that can be shown."""
    try:
        tokenizer = read_vocabulary(path)
    except ExplorerError:
        return False
    with suppress(ExplorerError):
        ids = tokenizer.encode(f"{TEXT}<s> <x><z>", add_special=True).ids
        tokenizer.decode(ids)
        for id_ in [*ids, *tokenizer.role_ids.values()]:
            assert isinstance(tokenizer.vocabulary.bytes_of(id_), bytes)
    return True


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_tokenizer_json_2(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "tokenizer.json"
    some_version_2(seed, path)
    valid = json.loads(path.read_bytes())
    assert loads(path)
    for _ in range(15):
        path.write_bytes(mutated(valid, rng))
        loads(path)


def write_vocabulary(folder, seed):
    match seed % 5:
        case 0:
            (folder / "tokenizer.json").write_bytes(small_json())
        case 1:
            some_sentencepiece(seed, folder / "tokenizer.model")
        case 2:
            (folder / "vocab.json").write_text(json.dumps(BYTES | {"he": 256}))
            (folder / "merges.txt").write_text("#version: 0.2\nh e\n")
        case 3:
            (folder / "vocab.txt").write_text(
                "\n".join(["[UNK]", "<unk>", "[CLS]", *BYTES]), "utf-8"
            )
        case 4:
            (folder / "tokenizer.json").write_bytes(small_json(version="2.0"))


@pytest.mark.parametrize("seed", range(5 * ROUNDS))
def test_the_config_files_of_a_folder(tmp_path, seed):
    rng, folder = random.Random(seed), tmp_path / "model"
    folder.mkdir()
    write_vocabulary(folder, seed)
    loaded = 0
    for _ in range(15):
        files = copy.deepcopy(CONFIGS)
        config = files["tokenizer_config.json"]
        kind = rng.choice(["Bert", "Llama", rng.choice(list(CLASSES))])
        config["tokenizer_class"] = rng.choice([None, f"{kind}Tokenizer", f"{kind}TokenizerFast"])
        if rng.random() < 0.5:
            del config["added_tokens_decoder"]
        for name, value in files.items():
            (folder / name).write_text(json.dumps(value))
        name = rng.choice([*files, *["tokenizer_config.json"] * 5])
        (folder / name).write_bytes(mutated(files[name], rng))
        loaded += loads(folder)
    assert loaded
