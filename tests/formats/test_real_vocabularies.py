"""No id differs from the reference libraries' on any real vocabulary."""

import hashlib
import random

import pytest
import tokenizers
from hypothesis import given

from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError
from explorer.formats.recognise import read_vocabulary
from tests.references import ALL, SENTENCEPIECE, TOKENIZER_JSON, openai_settings, ours, reference
from tests.texts import DATA, case_text, cases, needs_data, seeded_texts, tricky_text


def on_one_worker(names):
    """Tests of one vocabulary share a process, which then loads it once."""
    return [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in names]


every_vocabulary = pytest.mark.parametrize("name", on_one_worker(ALL))


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(c, marks=pytest.mark.xdist_group(c["vocab"]), id=c["kind"])
        for c in cases("ids")
    ],
)
def test_case(case):
    name = case["vocab"]
    ids = ours(name).encode(case_text(case), reference(name).parse_special).ids
    if "ids" in case:
        assert ids == case["ids"]
    else:
        assert len(ids) == case["count"]
        assert hashlib.sha256(" ".join(map(str, ids)).encode()).hexdigest() == case["sha256"]


@every_vocabulary
@given(text=tricky_text)
def test_any_text(name, text):
    theirs = reference(name)
    ids = ours(name).encode(text, theirs.parse_special).ids
    assert ids == theirs.encode(text)
    assert ours(name).decode(ids) == theirs.decode(ids)


@every_vocabulary
def test_a_batch_of_tricky_texts(name):
    theirs, texts = reference(name), seeded_texts(1, 600)
    for text, encoding in zip(
        texts, ours(name).encode_batch(texts, theirs.parse_special), strict=True
    ):
        assert encoding.ids == theirs.encode(text), ascii(text)


@needs_data
@every_vocabulary
def test_flores(name):
    theirs = reference(name)
    files = sorted(DATA.glob("flores200/dev/*"))
    text = "".join(path.read_text("utf-8")[:25_000] for path in files)
    assert ours(name).encode(text, theirs.parse_special).ids == theirs.encode(text)


@every_vocabulary
def test_decoding_any_ids(name):
    vocabulary, rng = ours(name).vocabulary, random.Random(2)
    kept = reference(name).parse_special
    usable = [i for i in range(len(vocabulary)) if i in vocabulary]
    usable = usable if kept else [i for i in usable if vocabulary.kinds[i] != Kind.SPECIAL]
    for _ in range(200):
        ids = rng.choices(rng.choice([usable, usable[:300], usable[-300:]]), k=rng.randrange(6))
        assert ours(name).decode(ids) == reference(name).decode(ids), ids


@every_vocabulary
def test_spans_run_forwards_within_the_text(name):
    texts = seeded_texts(3, 200)
    for text, encoding in zip(texts, ours(name).encode_batch(texts, add_special=True), strict=True):
        starts, ends = encoding.starts.tolist(), encoding.ends.tolist()
        assert starts == sorted(starts) and ends == sorted(ends)
        assert all(0 <= start <= end <= len(text.encode()) for start, end in encoding.spans)


@pytest.mark.parametrize("name", on_one_worker(TOKENIZER_JSON))
def test_the_two_switches(name, real):
    theirs = tokenizers.Tokenizer.from_file(str(real(name)))
    theirs.encode_special_tokens = True
    for text in seeded_texts(4, 50):
        ids = ours(name).encode(text, parse_special=False, add_special=True).ids
        assert ids == theirs.encode(text).ids


@pytest.mark.parametrize("name", on_one_worker(SENTENCEPIECE))
def test_sentencepiece_reads_and_keeps_control_tokens(name):
    ids = ours(name).encode("one</s>two").ids
    eos = ours(name).vocabulary.id_of("</s>")
    assert ids == [*reference(name).encode("one"), eos, *reference(name).encode("two")]
    assert ours(name).decode(ids) == "one</s>two"


@pytest.mark.parametrize(
    ("file", "variant"), [("o200k_base", "o200k_harmony"), ("p50k_base", "p50k_edit")]
)
def test_variants_have_tiktokens_special_tokens(real, file, variant):
    path = real(f"{file}.tiktoken")
    expected = openai_settings(variant, path)["special_tokens"]
    assert read_vocabulary(path, variant).encode("".join(expected)).ids == list(expected.values())


def test_llama_special_tokens():
    llama3, llama4 = ours("llama3/tokenizer.model"), ours("llama4/tokenizer.model")
    assert (len(llama3.vocabulary), len(llama4.vocabulary)) == (128_256, 202_048)
    assert llama3.encode("<|eot_id|>", add_special=True).ids == [128_000, 128_009]
    assert llama4.encode("<|image_start|><|reasoning_thinking_start|>").ids == [200_080, 201_142]


@pytest.mark.parametrize(
    "case", [case for case in cases("behaviour") if case["kind"].startswith("decode")], ids=str
)
def test_decoding_case(case):
    tokenizer, ids = ours(case["vocab"]), [int(id_) for id_ in case["text"].split()]
    if case["kind"] == "decode-unknown-id":
        with pytest.raises(ExplorerError, match=str(ids[1])):
            tokenizer.decode(ids)
    else:
        assert case["expect"].startswith(f"decodes to {tokenizer.decode(ids)!a}")
