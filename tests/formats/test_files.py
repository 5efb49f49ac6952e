"""Files as people have them: renamed, re-saved, in folders, cut off or not vocabularies at all."""

import base64
import json
import os
import random
import shutil

import pytest
import tiktoken
import tokenizers

from explorer.engine.bytemap import BYTE_CHARS
from explorer.errors import ExplorerError, FileError, PatternNeeded, UnsupportedError
from explorer.formats import sentencepiece_model
from explorer.formats.recognise import read_vocabulary
from tests.formats.gguf_writer import gguf_bytes
from tests.references import LLAMA3_PATTERN, ranks_of, reference
from tests.small import some_sentencepiece, some_tokenizer_json
from tests.texts import seeded_texts

TEXT = "Hello, wörld! 你好 12345\r\n<|endoftext|>"
BYTES = {char: id_ for id_, char in enumerate(BYTE_CHARS)}
RANKS = [*(bytes([byte]) for byte in range(256)), b"he", b"ll", b"hell"]
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}


def small_json(**parts):
    model = {"type": "BPE", "vocab": BYTES | {"he": 256}, "merges": ["h e"]} | parts.pop(
        "model", {}
    )
    return json.dumps({"pre_tokenizer": BYTE_LEVEL, "model": model} | parts).encode()


def small_ranks():
    return b"".join(b"%s %d\n" % (base64.b64encode(token), n) for n, token in enumerate(RANKS))


def small_tekken():
    vocab = [{"rank": n, "token_bytes": base64.b64encode(t).decode()} for n, t in enumerate(RANKS)]
    config = {"pattern": LLAMA3_PATTERN, "default_vocab_size": 261, "default_num_special_tokens": 3}
    return json.dumps({"config": config, "vocab": vocab}).encode()


def small_gguf(**keys):
    return gguf_bytes(
        **{"model": "gpt2", "pre": "gpt-2", "tokens": [*BYTES, "he"], "merges": ["h e"]} | keys
    )


def read_data(folder, data, pattern=None):
    (folder / "some.file").write_bytes(data)
    return read_vocabulary(folder / "some.file", pattern)


@pytest.mark.parametrize("source", ["gpt2", "gpt2/vocab.json", "gpt2/merges.txt"])
def test_gpt2_opens_from_either_file_or_the_folder(real, source):
    gpt2 = read_vocabulary(real(source))
    assert gpt2.encode(TEXT).ids == reference("gpt2/tokenizer.json").encode(TEXT)
    assert (gpt2.name, len(gpt2.vocabulary), gpt2.notes) == ("gpt2", 50_257, ())


@pytest.mark.parametrize("model", ["roberta-base", "whisper-tiny", "SmolLM2-135M-Instruct"])
def test_vocab_and_merges_take_their_special_tokens_from_the_files_beside_them(real, model):
    text = "<s>Bees <mask> <|en|><|im_start|>user<|endoftext|>"
    ids = read_vocabulary(real(f"{model}/vocab.json")).encode(text).ids
    assert ids == reference(f"{model}/tokenizer.json").encode(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "name",
    ["gpt2/tokenizer.json", "r50k_base.tiktoken", "gpt2/merges.txt", "bert-base-uncased/vocab.txt"],
)
def test_a_renamed_file_saved_on_windows(real, tmp_path, name, encoding):
    shutil.copy(real("gpt2/vocab.json"), tmp_path)
    data = real(name).read_bytes().decode().replace("\n", "\r\n").encode(encoding)
    assert read_data(tmp_path, data).encode(TEXT).ids == reference(name).encode(TEXT)


def test_casing_comes_from_the_config_or_is_an_announced_guess(real, tmp_path):
    path = shutil.copy(real("bert-base-multilingual-cased/vocab.txt"), tmp_path)
    assert "cased: it has capitals" in read_vocabulary(path).notes[0]
    (tmp_path / "tokenizer_config.json").write_text('{"do_lower_case": true}')
    ours = read_vocabulary(path)
    theirs = tokenizers.implementations.BertWordPieceTokenizer(str(path), lowercase=True)
    assert ours.encode(TEXT, add_special=True).ids == theirs.encode(TEXT).ids and not ours.notes


@pytest.mark.parametrize("pattern", ["llama3", r"\p{L}{1,3}+|\d"])
def test_an_unknown_rank_file_needs_its_pattern(tmp_path, pattern):
    with pytest.raises(PatternNeeded):
        read_data(tmp_path, small_ranks())
    ours, ranks = read_data(tmp_path, small_ranks(), pattern), ranks_of(tmp_path / "some.file")
    source = LLAMA3_PATTERN if pattern == "llama3" else pattern
    theirs = tiktoken.Encoding("", pat_str=source, mergeable_ranks=ranks, special_tokens={})
    texts = seeded_texts(0, 50)
    assert [e.ids for e in ours.encode_batch(texts)] == theirs.encode_ordinary_batch(texts)
    assert pattern in ours.notes[0]


def test_truncation_padding_and_dropout_are_reported_and_not_applied(tmp_path):
    data = small_json(
        truncation={"max_length": 2}, padding={"strategy": {"Fixed": 9}}, model={"dropout": 1.0}
    )
    tokenizer = read_data(tmp_path, data)
    assert tokenizer.encode("hehehe").ids == [256] * 3
    assert all(
        w in n for w, n in zip(["truncation", "padding", "dropout"], tokenizer.notes, strict=True)
    )


def test_only_the_head_of_a_huge_gguf_is_read(tmp_path):
    path = tmp_path / "model.bin"
    path.write_bytes(small_gguf(**{"tokenizer.chat_template": "{{ messages }}"}))
    os.truncate(path, 40 * 2**30)  # sparse
    tokenizer = read_vocabulary(path)
    path.unlink()
    assert tokenizer.encode("he").ids == [256]
    assert tokenizer.chat.templates == {"default": "{{ messages }}"}


def test_a_unigram_gguf_agrees_with_sentencepiece(real, tmp_path):
    proto = sentencepiece_model._parse(real("t5-small/spiece.model").read_bytes())
    data = gguf_bytes(
        model="t5",
        tokens=[piece.text for piece in proto.pieces],
        scores=[piece.score for piece in proto.pieces],
        token_type=[piece.type for piece in proto.pieces],
        precompiled_charsmap=list(proto.normalizer.charsmap),
        add_space_prefix=True,
        remove_extra_whitespaces=True,
    )
    assert read_data(tmp_path, data).encode(TEXT).ids == reference("t5-small/spiece.model").encode(
        TEXT
    )


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (small_json(normalizer={"type": "Rot13"}), "Rot13"),
        (
            small_json(pre_tokenizer={"type": "Sequence", "pretokenizers": [{"type": "Mecab"}]}),
            "Mecab",
        ),
        (small_json(post_processor={"type": "Shuffle"}), "Shuffle"),
        (small_json(decoder={"type": "Morse"}), "Morse"),
        (small_json(model={"type": "Greedy"}), "Greedy"),
        (small_json(pre_tokenizer={"type": "Split", "pattern": {"Regex": r"(a)\1"}}), r"\1"),
        (
            small_json(normalizer={"type": "Replace", "pattern": {"Regex": "(a{9999}){9999}"}}),
            "repeat",
        ),
        (small_json(normalizer={"type": "Sequence", "normalizers": [BYTE_LEVEL] * 90}), "as long"),
        (small_json(added_tokens=[{"content": "a" * 10**6}]), "limit"),
        (small_gguf(model="rwkv"), "rwkv"),
        (small_gguf(pre="tomorrow"), "tomorrow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unsupported_is_refused_by_name(tmp_path, data, name):
    with pytest.raises(UnsupportedError) as error:
        read_data(tmp_path, data)
    assert name in str(error.value) and "some.file" in str(error.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS"),
        (b"\n<!DOCTYPE html>\n<html><body>Sign in</body></html>", "HTML"),
        (small_json()[:-40], "cut off"),
        (small_gguf()[:-9], "cut off"),
        (small_ranks()[:-6], "cut off"),
        (
            small_json(model={"merges": ["h e", "he zz"]}),
            "Merge 2 ('he' + 'zz') needs the token 'zz'",
        ),
        (small_json(model={"vocab": {"a": 10**12}}), "limit"),
        (b'{"a":' * 100_000, "nested"),
        (b"GGUF\3\0\0\0" + b"\xff" * 16, "claims"),
        (b"#version: 0.2\nh e\n", "vocab.json is missing"),
        (b"Dear diary,\nnothing happened.", "not a vocabulary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    with pytest.raises(FileError) as error:
        read_data(tmp_path, data)
    assert (
        cause in error.value.cause and error.value.path.name == "some.file" and error.value.remedy
    )


@pytest.mark.parametrize(
    "name", ["mistral/tokenizer.model.v1", "gpt2/merges.txt", "bert-base-uncased/vocab.txt"]
)
def test_a_real_file_that_is_cut_off(real, tmp_path, name):
    folder = shutil.copytree(
        real(name).parent, tmp_path / "model", ignore=lambda *_: ["tekken.json"]
    )
    data = real(name).read_bytes()
    with pytest.raises(FileError, match="cut off"):
        read_data(folder, data[: data.rindex(b"\n", 0, len(data) // 2) + 1])


def test_a_pattern_that_backtracks_without_end_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.engine.stages.patterns._SECONDS", 0.1)
    split = {"type": "Split", "pattern": {"Regex": "(x|xx|x+y?)+z(?<!xz)"}, "behavior": "Isolated"}
    with pytest.raises(ExplorerError, match="backtracks"):
        read_data(tmp_path, small_json(pre_tokenizer=split)).encode("x" * 5_000 + "z")


def mutated_json(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.8:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mutated_json(value[key], rng)
        return value
    return rng.choice(
        [None, -1, 0, 2**70, 1e999, "", "\ud800", "(", "[a-", [], [[]], {}, True, "Sequence"]
    )


def mutated_bytes(data, rng):
    at = rng.randrange(rng.choice([len(data), 200]))
    at = len(data) - at - 1 if rng.random() < 0.3 else at
    return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.choice([0, 1, 2, 10**9]) :]


@pytest.mark.parametrize("seed", range(14 * int(os.environ.get("TEST_ROUNDS", "1"))))
def test_a_mutated_file_loads_or_gives_our_error(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "valid"

    def made_by(maker):
        maker(seed, path)
        return path.read_bytes()

    pieces = {
        "tokens": ["<unk>", "<s>", "</s>", "▁", "h", "e", "he"] * 9,
        "token_type": [2, 3, 3, 1, 1, 4, 1] * 9,
    }
    valid = [
        lambda: made_by(some_tokenizer_json),
        lambda: made_by(some_sentencepiece),
        lambda: small_gguf(model=rng.choice(["llama", "bert", "t5"]), **pieces),
        lambda: "\n".join(["[UNK]", "[CLS]", *BYTES]).encode(),
        *(small_gguf, small_ranks, small_tekken),
    ][seed % 7]()
    loaded = 0
    for attempt in range(20):
        if attempt == 0:
            data = valid
        elif valid.startswith(b"{") and attempt % 4:
            data = json.dumps(mutated_json(json.loads(valid), rng)).encode()
        else:
            data = mutated_bytes(valid, rng)
        try:
            tokenizer = read_data(tmp_path, data, "gpt2")
            loaded += 1
            ids = tokenizer.encode(TEXT, add_special=True).ids
            tokenizer.decode(ids)
            assert all(isinstance(tokenizer.vocabulary.bytes_of(id_), bytes) for id_ in ids)
        except ExplorerError:
            pass
    assert loaded


def test_a_sentencepiece_file_whose_model_shifts_the_ids_says_so(real):
    assert "shifted" in read_vocabulary(real("xlm-roberta-base/sentencepiece.bpe.model")).notes[0]


def test_the_shifted_ids_of_a_models_config_name_no_role(real):
    tokenizer = read_vocabulary(real("xlm-roberta-base/sentencepiece.bpe.model"))
    assert "pad" not in tokenizer.role_ids  # the config's 1 is <s> in this file
