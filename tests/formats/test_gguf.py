"""GGUF files against llama.cpp: its test suites, and the names and flags in its source."""

import re

import pytest

from explorer.engine.bytemap import BYTE_CHARS, from_g_form
from explorer.errors import UnsupportedError
from explorer.formats.gguf.splits import SPLITS
from explorer.formats.recognise import read_vocabulary
from tests.formats.gguf_writer import gguf_bytes
from tests.real_files import real_path

MODELS = real_path("llama.cpp/models")
SOURCE = real_path("llama.cpp/llama-vocab.cpp").read_text("utf-8")
# Beyond the suites: a text, and its ids with special tokens read and added.
MORE = {"gemma-4": ("Hello world", [2, 9259, 1902]), "qwen2": ("a</s>b", [64, 128247, 65])}
SEPARATOR = "\n__ggml_vocab_test__\n"
NORMAL, CONTROL, USER_DEFINED = 1, 3, 4


@pytest.fixture
def gguf(tmp_path):
    """Reads a GGUF file: by default byte-level, with `more` tokens from the id 256 on."""

    def read(*more, **keys):
        usual = {"model": "gpt2", "pre": "gpt-2", "tokens": [*BYTE_CHARS, "he", *more]}
        (tmp_path / "a.gguf").write_bytes(gguf_bytes(**usual | {"merges": ["h e"]} | keys))
        return read_vocabulary(tmp_path / "a.gguf")

    return read


def spelled(tokenizer, text, **switches):
    return [tokenizer.vocabulary.spelling(id_) for id_ in tokenizer.encode(text, **switches).ids]


@pytest.mark.parametrize("path", sorted(MODELS.glob("*.gguf")), ids=lambda path: path.stem)
def test_llama_cpp_suite(path):
    tokenizer = read_vocabulary(path)
    assert tokenizer.decode(tokenizer.encode("hello world").ids) == "hello world"
    if more := MORE.get(path.stem.removeprefix("ggml-vocab-")):
        assert tokenizer.encode(more[0], add_special=True).ids == more[1]
    if (inputs := path.with_suffix(".gguf.inp")).exists():
        texts = inputs.read_bytes().decode().removesuffix(SEPARATOR).split(SEPARATOR)
        lines = path.with_suffix(".gguf.out").read_text().splitlines()
        assert len(texts) >= 46
        for text, line in zip(texts, lines, strict=True):
            ids = tokenizer.encode(text, parse_special=False).ids
            assert ids == list(map(int, line.split())), text


def test_all_suites_are_there():
    assert len(list(MODELS.glob("*.gguf.out"))) == 15


def test_every_pre_name_has_the_flags_of_llama_cpp():
    chain = SOURCE[SOURCE.index("tokenizer_pre.empty()") : SOURCE.index("unknown pre-tokenizer")]
    patterns_of_type, seen = {}, set()
    for branch in chain.split("} else if")[1:]:
        kind = re.search(r"pre_type = (\w+)", branch)[1]
        for name in re.findall(r'tokenizer_pre == "(.+?)"', branch):
            splits = SPLITS[name]
            seen.add(name)
            assert splits.ignore_merges == ("ignore_merges = true" in branch), name
            assert splits.adds_bos == ("add_bos = true" in branch), name
            assert splits.marks_spaces == ("escape_whitespaces = true" in branch), name
            assert splits.default_bos == ("special_bos_id" not in branch), name
            assert patterns_of_type.setdefault(kind, splits.patterns) == splits.patterns, name
    assert seen == SPLITS.keys()


def test_every_tokenizer_model_opens_or_is_refused_by_name(gguf):
    refused = set()
    for model in set(re.findall(r'tokenizer_model == "(.+?)"', SOURCE)):
        try:
            assert gguf(model=model).encode("he").ids
        except UnsupportedError as error:
            assert f"“{model}”" in str(error)
            refused.add(model)
    assert refused == {"rwkv", "plamo2", "hybriddna", "test", "none", "no_vocab"}


def test_every_text_that_llama_cpp_knows_is_cut_out(gguf):
    texts = sorted(set(re.findall(r't\.first == "(.+?)"', SOURCE)))
    assert len(texts) > 50
    for text in texts:
        assert gguf(text).encode(f"h{text}").ids[1:] == [257], text


def test_control_tokens_by_text_have_their_exceptions(gguf):
    assert spelled(gguf("</s>", "<|tool_response>"), "</s>") == list("</s>")
    assert spelled(gguf("<PRE>", "<x>", fim_pre_token_id=258), "<PRE>") == list("<PRE>")
    assert "<PRE>, <fim_prefix>" in gguf("<PRE>", "<fim_prefix>").notes[0]
    typed = gguf("<eos>", token_type=[NORMAL] * 257 + [USER_DEFINED])
    assert spelled(typed, "<eos>", parse_special=False) == list("<eos>")
    frame = ["<|start|>", "<|end|>", "<|call|>", "<|return|>"]
    harmony = gguf(*frame, token_type=[NORMAL] * 257 + [CONTROL] * 4)
    assert spelled(harmony, "".join(frame[:3]), parse_special=False) == [*frame[:2], *"<|call|>"]


@pytest.mark.parametrize(
    ("pre", "cut"),
    [
        ("kimi-k2", "你好¦McDonald's¦ ¦世界¦ ¦123¦4"),
        ("tiny_aya", "McDonald's¦ ¦1¦234¦567¦ हिन्दी"),
        ("superbpe", "to be ¦12¦345¦ or not"),
        ("afmoe", "a¦ ¦1¦234¦ ¦かな"),
        ("jais-2", "a¦        ¦  ¦ b"),
        ("exaone-moe", "to be or¦ ¦1¦.\n¦\n"),
        ("seed-coder", "a¦.¦\n¦b"),
        ("ufakzeka", "Ankara¦'da"),
        ("viking", "a-b¦,¦ c¦1¦2"),
        ("deepseek-v3", "a¦ ~+¦ b"),
    ],
)
def test_splits_without_a_suite(gguf, pre, cut):
    """The cuts are model-labelled, from llama.cpp's source."""
    words = gguf(pre=pre).pre_tokenize([cut.replace("¦", "")])
    assert [from_g_form(word).decode() for word in words] == cut.split("¦")


def test_glm4_takes_a_token_whole(gguf):
    assert spelled(gguf("hex", pre="glm4"), "hex") == ["hex"]
    assert spelled(gguf("hex", pre="chatglm-bpe"), "hex") == ["he", "x"]


@pytest.mark.parametrize(
    ("keys", "word"),
    [
        ({}, "▁ek"),
        ({"lowercase": False}, "▁Ékि"),
        ({"strip_accents": False}, "▁ékि"),
        ({"lowercase": False, "strip_accents": True}, "▁Ek"),
    ],
)
def test_berts_case_and_marks(gguf, keys, word):
    keys = {f"tokenizer.ggml.normalizer.{key}": value for key, value in keys.items()}
    assert gguf(model="bert", unknown_token_id=0, **keys).pre_tokenize(["Ékि"]) == [word]


def test_the_whitespace_model_drops_spaces_and_merges_across_no_gap(gguf):
    keys = {"model": "whitespace", "pre": "whitespace", "tokens": ["h", "e", "he", "H"]}
    assert spelled(gguf(**keys), "he h☃e He") == ["he", "h", "e", "H", "e"]
    assert spelled(gguf(**keys, **{"tokenizer.ggml.normalizer.lowercase": True}), "He") == ["he"]


def test_whole_number_scores_and_roles(gguf):
    tokens = ["<unk>", "<s>", "</s>", "▁", "a", "b", "c", "ab", "bc"]
    size = {"general.architecture": "llama", "llama.vocab_size": 16}
    tokenizer = gguf(model="llama", tokens=tokens, scores=[0] * 8 + [5], padding_token_id=2, **size)
    assert spelled(tokenizer, "abc") == ["▁", "a", "bc"]
    assert tokenizer.role_ids == {"unk": 0, "bos": 1, "eos": 2, "pad": 2}
    assert tokenizer.model_vocab_size == 16


def test_the_default_pre_tokenizer_has_a_note(gguf):
    assert "did not recognise" in gguf(pre="default").notes[0]
    assert not gguf().notes and not gguf(model="llama", pre="default").notes
