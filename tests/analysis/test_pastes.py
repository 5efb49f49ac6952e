"""Lists as programs print them. The pastes are model-written, after those programs' output."""

import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import sentencepiece
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.analysis.ids.decoding import decode
from explorer.analysis.ids.fit import better_fit
from explorer.analysis.ids.pasted import read_pasted
from explorer.cli import options
from explorer.cli.main import main
from explorer.errors import ExplorerError
from tests.analysis.test_ids import BERT, GPT2, MISTRAL, ROBERTA, decoded, ids_of, load, reference
from tests.real_files import real_path

LINES = (Path(__file__).parents[1] / "cases/pastes.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
A, B = [464, 26450], [1364, 1903]  # "The ferry", " left early"

ONE = [
    "Array([[  464, 26450]], dtype=int32)",
    "(1, 2) [[  464 26450]]",
    "shape: (1, 2), values: [464, 26450]",
    "tf.Tensor(\n[[  464 26450]], shape=(1, 2), dtype=int32)",
    "[tensor(464, device='cuda:0'), tensor(26450, device='cuda:0')]",
    "[<tf.Tensor: shape=(), dtype=int32, numpy=464>, <tf.Tensor: shape=(), numpy=26450>]",
    "Traced<ShapedArray(int32[1,2])> with val = Array([[464, 26450]], dtype=int32)",
    "SequenceData(prompt_token_ids=array('l', [464, 26450]), cumulative_logprob=0.0)",
    "464\t'The'\n26450\t' ferry'",
    "The -> 464\nĠferry -> 26450",
    "{'The': 464, 'Ġferry': 26450}",
    "{464: 'The', 26450: ' ferry'}",
    "[1700000000] tokens: [ 'The':464, ' ferry':26450, ]",
    "[ 'The':464,\n ' ferry':26450 ]",
    '{"token": "The", "logprob": -0.1}\n{"token": " ferry", "logprob": -0.1}',
    "tensor([464, 26450]) tensor([-100, 26450])",
    "(array([464, 26450]),)",
    "(tensor([[464, 26450]]), tensor([[1, 1]]))",
    "[464, 26450]\n[1, 1]\n[(0, 3), (3, 9)]",
    "input_ids torch.Size([1, 2]) tensor([[464, 26450]])",
    "x: torch.Size([2]) tensor([464, 26450])\nposition_ids: torch.Size([2]) tensor([4, 5])",
    "shape torch.Size([2]) tensor([464, 26450])",
    "BatchEncoding(data={'input_ids': [464, 26450], 'offset_mapping': [(0, 3), (3, 9)]})",
    "Input IDs: [464, 26450]\nToken type IDs: [0, 5]\nPosition IDs: [0, 1]",
    "Tokens (2): [464, 26450]\nword_ids: [None, 0, 1]",
    ">>> enc.ids\n[464, 26450]\n>>> enc.type_ids\n[3, 3]",
    "In [3]: batch['position_ids']\nOut[3]: [5, 6]\nIn [4]: x\nOut[4]: tensor([464, 26450])",
    "I don't get it:\n```python\n[464, 26450]\n```\nIt's odd (see [1]).",
    "Mine are\n```\n464 26450\n```",
    "`464, 26450`",
    "ids = [464, 26450]  # GPT-2's",
    "[rank0]: tensor([[  464,\n[rank0]:  26450]], device='cuda:0')",
    "\x1b[1;36m(APIServer pid=7)\x1b[0;0m INFO 01-02 10:00:00 [logger.py:43] Received request "
    "chatcmpl-1f: prompt: 'ids: [1, 2]', params: SamplingParams(n=1, temperature=0.7, stop=['x'], "
    "bad_words=[], stop_token_ids=[]), prompt_token_ids: [464, 26450], lora_request: None.",
    "[2026-01-02 10:00:00,123] [4711] [INFO] got [464, 26450]",
    '{"level": "info", "request_ids": [7, 8], "msg": "encoded input_ids=[464, 26450]"}',
    '{"model":"m","created_at":"2026-01-02T10:00:00Z","context":[464,26450],"eval_count":2}',
    '{"tokenIds": ["464", "26450"]}',
    '{"count": 2, "max_model_len": 1024, "tokens": [464, 26450], "token_strs": null}',
    '{"tokens": [{"id": 464, "piece": "The"}, {"id": 26450, "piece": [32, 102]}]}',
    "main: prompt: 'a [1, 2]'\nmain: number of tokens in prompt = 2\n"
    "0.00.1 I    464 -> 'The'\n0.00.2 I  26450 -> ' ferry'\n\nsampler seed: 1",
    "slot update_slots: id  0 | task 0 | prompt token   0:    464 'The'\n"
    "slot update_slots: id  0 | task 0 | prompt token   1:  26450 ' ferry'",
    "ChoiceLogprobs(content=[ChatCompletionTokenLogprob(token='The', bytes=[84, 104, 101], "
    "logprob=-0.1, top_logprobs=[TopLogprob(token='A', bytes=[65], logprob=-2.0)]), "
    "ChatCompletionTokenLogprob(token=' ferry', bytes=None, logprob=-1e-05, top_logprobs=[])])",
    "[{464: Logprob(logprob=-0.1, rank=2, decoded_token='The'), 32: Logprob(logprob=-0.1)}, "
    "{26450: Logprob(logprob=-3.0, rank=1, decoded_token=' ferry')}]",
    'data: {"choices":[{"logprobs":{"content":[{"token":"The","logprob":-1}]}}]}\n\n'
    'data: {"choices":[{"logprobs":{"content":[{"token":" ferry","logprob":-1}]}}]}\n\n'
    "data: [DONE]",
    "{ input_ids: Tensor { dims: [ 1, 2 ], data: BigInt64Array(2) [ 464n, 26450n ], size: 2 },\n"
    "  attention_mask: Tensor { dims: [ 1, 2 ], data: BigInt64Array(2) [ 1n, 1n ] } }",
    "[('The', 464), ('Ġferry', 26450)]",
    "array(['The', 'Ġferry'], dtype='<U6')",
    "tokens: The Ġferry",
    "'The', ' ferry'",
    "INFO:tensorflow:input_ids: 464 26450\nINFO:tensorflow:input_mask: 1 1\nINFO:x:label: 0",
    "The ids are [464, 26450].",
]
TWO = [
    "[[464, 26450], [1364, 1903]]",
    "[464, 26450]\n[1364, 1903]",
    "{input_ids: Tensor {dims: [2, 2], data: BigInt64Array(4) [464n, 26450n, 1364n, 1903n]}}",
    "<tf.RaggedTensor [[464, 26450], [1364, 1903]]>",
    "[['The', 'Ġferry'], ['Ġleft', 'Ġearly']]",
    '{"input_ids": [464, 26450], "labels": [-100, 26450]}\n{"input_ids": [1364, 1903]}',
    "[{'input_ids': [464, 26450], 'length': [2]}, {'input_ids': [1364, 1903], 'length': [2]}]",
    "10:00:01 prompt_token_ids: [464, 26450\n10:00:02 prompt_token_ids: [1364, 1903]",
    "eval: [ 'The':464, '''':26450 ]\neval: [ ']':1364, ''s':1903 ]",
]


def read(written, name=GPT2, **how):
    return read_pasted(written, load(name).vocabulary, **how)


def sequences(written, name=GPT2, **how):
    return [row.ids for row in read(written, name, **how).sequences]


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(options, "vocabulary", lambda *arguments: load(GPT2))  # loaded once

    def run(*arguments):
        status = main(["decode", *arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(case):
    assert sequences(case["paste"], case["vocab"]) == case["sequences"]


@pytest.mark.parametrize("written", ONE + TWO)
def test_the_ids_are_found_among_other_lists(written):
    assert sequences(written) == ([A] if written in ONE else [A, B])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Encoding(num_tokens=2, attributes=[ids, type_ids, tokens])", r"Print its \.ids"),
        ("{'attention_mask': [1, 1]}", "The paste has: attention_mask"),
        ("stop_token_ids=[50256], prompt_token_ids: None", "No list here"),
        ("torch.Size([1, 4])", "torch.Size"),
        ("input_ids: [464, 2.5, 7] other: [1, 2]", "“2.5” is not an id"),
        ("input_ids: tensor([464., 7.])", "“464.” is not an id"),
        ("ids: 464 x7 12", "“x7” is not an id"),
        ("Traceback (most recent call last): KeyError: 'input_ids'", "No ids"),
        ("server[12] [3] started", "No list here"),
        ('{"prompt_tokens": 4, "total_tokens": 9}', "not an id"),
        ("['The ferry left', 'It was early']", "is a text"),
        ("यह हिंदी है", "No ids"),
        ("[" * 200 + "a", "brackets"),
    ],
)
def test_what_is_not_understood_is_refused(written, cause):
    with pytest.raises(ExplorerError, match=cause):
        read(written)


@pytest.mark.parametrize(
    ("written", "note"),
    [
        (repr(np.arange(3000).reshape(3, 1000)), "left ids out"),
        (str(np.arange(3000).reshape(1000, 3)), "left ids out"),
        ("[ 464, 26450, ... 12 more items ]", "left ids out"),
        ("ids: [464, 264...", "left ids out"),
        ("ids: [464, 264", "cut off"),
        ("[None, {464: Logprob(logprob=-1.0)}]", "first token is missing"),
        ("[' a', '\ufffd']", "hides its bytes"),
        ("['c', 'af', 'é']", "read as decoded text"),
        ("{'input_ids': [464, 7], 'labels': [7]}", "not as long"),
    ],
)
def test_what_is_missing_or_guessed_is_said(written, note):
    assert note in " ".join(decoded(written).notes)


def test_decoded_strings_of_sentencepiece_keep_their_text():
    model = sentencepiece.SentencePieceProcessor(model_file=str(real_path(MISTRAL)))
    written = "[' Hello', ' world', '\\n']"
    assert sequences(written, MISTRAL) == [model.encode("Hello world\n")]
    assert decoded(written, MISTRAL).text == " Hello world\n"


def test_bare_tokens_may_hold_brackets():
    assert sequences("a Ġ[ 1 , 2 ]") == [ids_of(GPT2, "a [1,2]")]
    assert sequences("[CLS] hello [SEP]", BERT) == [ids_of(BERT, "hello", add=True)]
    assert decoded("▁x ▁= ▁[ 1 , 2 ]").text == " x = [1,2]"


def test_ids_are_traced_to_the_vocabulary_that_made_them():
    text = "The ferry left early, so we walked along the harbour and waited for the evening boat."
    tokenizers = [load(name) for name in (GPT2, ROBERTA, BERT)]
    for name in (GPT2, ROBERTA):
        for current in tokenizers:
            fit = better_fit(ids_of(name, text, add=True), text, current, tokenizers)
            assert (fit and fit.tokenizer) is (None if current is load(name) else load(name))
    gpt2, roberta, bert = tokenizers
    assert "BOS" in better_fit(ids_of(BERT, text, add=True), "", gpt2, tokenizers).reason
    assert better_fit(ids_of(GPT2, text + " Minecraft gazed"), "", bert, [gpt2]).tokenizer is gpt2
    assert "re-encode" in better_fit(ids_of(GPT2, "渡轮提前开走了" * 2), "", roberta, [gpt2]).reason
    assert better_fit([64, 220, 6894], "", gpt2, tokenizers) is None


def test_the_command_says_what_it_used_and_takes_another_list(run):
    written = f"input_ids={[A, B]} attention_mask=[[1, 1], [1, 0]] stop_token_ids=[13]"
    status, out, err = run(written)
    assert (status, out) == (0, "The ferry left early\n")
    assert "Used: input_ids. Left out: attention_mask, stop_token_ids." in err and "--list" in err
    assert json.loads(run(written, "--format", "json")[1]) == {
        "sequences": [{"ids": A, "text": "The ferry"}, {"ids": B, "text": " left early"}]
    }
    assert run(written, "--list", "stop_token_ids")[1] == run(written, "--list", "3")[1] == ".\n"
    status, out, err = run(written, "--list", "labels")
    assert (status, out) == (1, "") and "It has: input_ids, attention_mask" in err


@pytest.mark.parametrize(
    ("labels", "summary", "warning"),
    [
        ([-100, 26450, 50256, -100], "2 of 4 tokens: #1–2", ""),
        ([464, 26450, -100, -100], "2 of 4 tokens: #0–1", "EOS is masked: <|endoftext|> at #2"),
        ([-100] * 4, "none", "nothing is left"),
        ([26450, 50256, -100, -100], "2 of 4", "shifted by one"),
        ([-100, 7, -100, -100], "1 of 4 tokens: #1", "label at #1 is 7"),
    ],
)
def test_labels_are_a_mask_over_their_ids(run, labels, summary, warning):
    written = str({"input_ids": [[*A, 50256, 50256]], "labels": [labels]})
    mask = decoded(written).mask
    assert summary in mask.summary and len(mask.warnings) == bool(warning)
    status, _, err = run(written)
    assert status == 0 and summary in err and warning in err and "Left out" not in err


@settings(max_examples=15)
@given(st.integers(1, 4), st.integers(1, 24), st.integers())
def test_a_batch_is_read_however_it_is_printed(height, width, seed):
    rng = random.Random(seed)
    ids = np.array([[rng.randrange(50257) for _ in range(width)] for _ in range(height)])
    for show in (repr, str, lambda array: json.dumps(array.tolist(), indent=2)):
        fields = [("input_ids", ids), ("attention_mask", ids % 2), ("labels", ids * 0 - 100)]
        rng.shuffle(fields)
        for line in ("{}: {}", "10:00:01,5 INFO [a.py:1] {}={}", "'{}': {},"):
            written = "\n".join(line.format(name, show(array)) for name, array in fields)
            assert sequences(written) == ids.tolist()


@given(st.text(min_size=1, max_size=20))
def test_the_references_tokens_give_its_ids_in_every_shape(text):
    encoding, vocabulary = reference(GPT2).encode(text), load(GPT2).vocabulary
    data = [vocabulary.bytes_of(id) for id in encoding.ids]
    logprobs = [{"token": part.decode(errors="replace"), "bytes": list(part)} for part in data]
    for written in (f"tokens: {encoding.tokens}", str(data), json.dumps({"content": logprobs})):
        assert sequences(written) == [encoding.ids]


def test_a_damaged_paste_gives_a_text_or_a_message():
    rng, pastes = random.Random(0), [case["paste"] for case in CASES] + ONE + TWO
    for _ in range(800):
        written = rng.choice(pastes)
        for _ in range(rng.randint(1, 4)):
            at, other = rng.randrange(len(written) + 1), rng.choice(pastes)
            start = rng.randrange(len(other))
            new = rng.choice([other[start : start + 12], *"[](){}'\"\\:=,\n-.²\0", "9" * 30, ""])
            written = written[:at] + new + written[at + rng.choice([0, 1, 8]) :]
        with suppress(ExplorerError):
            pasted = read(written, form=rng.choice([None, None, "ids", "tokens"]))
            assert isinstance(decode(pasted, load(GPT2)).text, str)
