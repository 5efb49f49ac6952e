import json
from ast import literal_eval
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
import sentencepiece
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.analysis.ids.decoding import decode
from explorer.analysis.ids.difference import compare
from explorer.analysis.ids.pasted import read_pasted
from explorer.cli.main import main
from explorer.errors import ExplorerError
from tests.real_files import real_path

GPT2, MISTRAL = "gpt2/tokenizer.json", "mistral/tokenizer.model.v1"
BERT, ROBERTA = "bert-base-uncased/tokenizer.json", "roberta-base/tokenizer.json"
LINES = (Path(__file__).parents[1] / "cases/behaviour.jsonl").read_text("utf-8").splitlines()


@cache
def load(name):
    return explorer.load(real_path(name))


@cache
def reference(name):
    return tokenizers.Tokenizer.from_file(str(real_path(name)))


def ids_of(name, text, add=False, parse=True):
    reference(name).encode_special_tokens = not parse
    return reference(name).encode(text, add_special_tokens=add).ids


def decoded(written, name=GPT2, form=None):
    return decode(read_pasted(written, load(name).vocabulary, form), load(name))


@pytest.mark.parametrize(
    "written",
    [
        "15496 995",
        "15496,995,\n",
        "(15496,\r\n 995)",
        "[[15496], [995]]",
        "ids: 15496 995",
        "tensor([[15496,   995]], device='cuda:0')",
        "array([15496,   995], dtype=int32)",
        "[np.int64(15496), np.int64(995)]",
        "tf.Tensor([[15496   995]], shape=(1, 2), dtype=int32)",
        "{'input_ids': tensor([[15496, 995]]), 'token_type_ids': [0, 0], 'attention_mask': [1, 1]}",
        '{"tokens":[15496,995]}',
        "INFO 03-01 12:00:01 [engine.py:42] prompt_token_ids: [15496, 995], lora: None",
        "[12:00:01] got [15496, 995] in 3 ms",
        "Hello Ġworld",
        "['Hello', 'Ġworld']",
        "[Hello, Ġworld]",
        '["Hello", "\\u0120world"]',
    ],
)
def test_ids_and_tokens_as_logs_print_them(written):
    assert read_pasted(written, load(GPT2).vocabulary).ids == ids_of(GPT2, "Hello world")


@pytest.mark.parametrize(
    ("written", "name", "text"),
    [
        ("E4 BD A0", GPT2, "你"),
        ("e4bda0", GPT2, "你"),
        ("E4 BD | A0", GPT2, "你"),
        ("0x48, 0x69", GPT2, "Hi"),
        (r"b'\xe4\xbd\xa0'", GPT2, "你"),
        (r"[b'a', b' \xe4\xbd', b'\xa0']", GPT2, "a 你"),
        ("HelloĠworldĊ", GPT2, "Hello world\n"),
        ("ä½ ł", GPT2, "你"),
        ("▁Hello ▁world", GPT2, " Hello world"),
        ("▁Hello ▁world <0x0A>", MISTRAL, "Hello world\n"),
        ("Hello Ġworld", MISTRAL, "Hello world"),
        ("token ##izer", BERT, "tokenizer"),
    ],
)
def test_hex_and_spellings(written, name, text):
    assert decoded(written, name).text == text


def test_digits_are_ids_unless_hex_is_asked_for(capsys):
    assert decoded("48 69").text == reference(GPT2).decode([48, 69])
    assert main(["decode", "48", "69", "--as", "hex"]) == 0
    assert capsys.readouterr().out == "Hi\n"


@pytest.mark.parametrize("case", [c for c in map(json.loads, LINES) if "decode-" in c["kind"]])
def test_cases(case):
    result = decoded(case["text"], case["vocab"])
    if case["expect"].startswith("decodes"):
        assert result.text == literal_eval("'" + case["expect"].split("'")[1] + "'")
    else:
        assert result.text == "ab" and f"id {case['text'].split()[1]}." in result.unknown


def test_what_is_odd_is_said():
    result = decoded("tensor([-100, 64, 19526, ..., 65])")
    assert result.text == "a�b" and "id -100" in result.unknown
    shortened, invalid, unstable = result.notes
    assert "left ids out" in shortened and "would not re-encode" in unstable
    assert "E4 BD, from id 19526 at #2" in invalid
    assert "from #1, their text gives 995 in place of 220, 6894" in decoded("64 220 6894").notes[0]
    assert "E4 BD, at byte 1" in decoded("41 E4 BD").notes[0]


@pytest.mark.parametrize("name", [GPT2, ROBERTA, BERT])
def test_the_tokenizers_own_ids_raise_no_note(name):
    assert decoded(str(ids_of(name, "Hello, 你好 world", add=True)), name).notes == ()


@given(st.text("0123456789abxĠ▁#'\"\\[](),.- \n<>|:=", max_size=30))
def test_anything_pasted_gives_a_text_or_a_message(written):
    with suppress(ExplorerError):
        assert isinstance(decoded(written).text, str)


@given(st.text(max_size=20))
def test_the_references_ids_and_tokens_decode_to_their_text(text):
    encoding = reference(GPT2).encode(text)
    for written in (str(encoding.ids), str(encoding.tokens), json.dumps(encoding.tokens)):
        assert decoded(written).text == text


@pytest.mark.parametrize(
    ("name", "pasted", "own", "at", "causes"),
    [
        (ROBERTA, ("<s>Hi there", True), ("Hi there", True), 1, ["doubled BOS", "same"]),
        (ROBERTA, ("<s>Hi there",), ("Hi there",), 0, ["start token", "same"]),
        (ROBERTA, ("<s> Hi there",), ("Hi there",), 0, ["start token", "leading space"]),
        (BERT, ("hi", True), ("hi",), 0, ["start token", "end token"]),
        (ROBERTA, ("<pad><pad><pad>a",), ("a",), 0, ["Padding", "same"]),
        (GPT2, ("a<|endoftext|>b", False, False), ("a<|endoftext|>b",), 1, ["read as text"]),
        (GPT2, ("a. <|endoftext|>",), ("a. <|endoftext|>", False, False), 2, ["read as text"]),
        (BERT, ("a [MASK] b", False, False), ("a [MASK] b",), 1, ["read as text"]),
        (GPT2, (" Hello world",), ("Hello world",), 0, ["leading space: only the pasted"]),
        (GPT2, ("<|endoftext|>Hi",), ("<|endoftext|> Hi",), 1, ["leading space: only the text"]),
        (GPT2, ("Hi there\n",), ("Hi there",), 2, ["Trailing white space"]),
        (GPT2, ("Hi",), ("Hi there you",), 1, ["Truncation"]),
        (GPT2, ("a\r\nb",), ("a\nb",), 1, ["Line ends"]),
        (GPT2, ("a cafe\u0301",), ("a café",), 1, ["decomposed"]),
        (GPT2, ("a cat",), ("a dog",), 1, []),
        (GPT2, (" cat",), ("dog",), 0, []),
    ],
)
def test_the_cause_of_a_difference(name, pasted, own, at, causes):
    difference = compare(ids_of(name, *pasted), ids_of(name, *own), load(name))
    assert difference.at == at
    assert all(word in cause for word, cause in zip(causes, difference.causes, strict=True))


def test_differences_with_sentencepiece():
    encode = sentencepiece.SentencePieceProcessor(model_file=str(real_path(MISTRAL))).encode
    hello, tokenizer = encode("Hello"), load(MISTRAL)
    assert compare(hello, hello, tokenizer) is None
    assert "leading space" in compare(encode(" Hello"), hello, tokenizer).causes[0]
    assert "read as text" in compare(encode("<s>Hello"), [1, *hello], tokenizer).causes[0]
    assert "doubled BOS" in compare([1, 1, *hello], [1, *hello], tokenizer).causes[0]
    assert "-100 is not an id" in compare([-100], hello, tokenizer).causes[0]
