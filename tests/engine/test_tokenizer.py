"""Known values, and the meaning of spans."""

from itertools import pairwise

import pytest
import tokenizers
from hypothesis import given

from explorer.engine.bytemap import from_g_form, hex_form, to_g_form
from explorer.engine.models.model import Model
from explorer.engine.segments import Segments
from tests.references import ours, reference
from tests.texts import seeded_texts, tricky_text

GPT2, MISTRAL = "gpt2/tokenizer.json", "mistral/tokenizer.model.v1"
BERT, XLMR = "bert-base-uncased/tokenizer.json", "xlm-roberta-base/tokenizer.json"


def typed(name, text, **options):
    """The typed bytes under each token."""
    return [text.encode()[start:end] for start, end in ours(name).encode(text, **options).spans]


def test_the_byte_map():
    assert to_g_form(b" a\n\x00\xad") == "ĠaĊĀŃ"
    assert set(to_g_form(bytes(range(256)))) == set(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    assert from_g_form(to_g_form(bytes(range(256)))) == bytes(range(256))
    assert from_g_form("你") is None


def test_gpt2s_known_values():
    assert (len(ours(GPT2).vocabulary), len(ours(GPT2).model.merges)) == (50_257, 50_000)
    assert typed(GPT2, "ChatGPT") == [b"Chat", b"G", b"PT"]
    assert ours(GPT2).encode("你").ids == [19526, 254]
    assert list(map(hex_form, typed(GPT2, "你"))) == ["E4 BD", "A0"]
    assert list(map(hex_form, typed(GPT2, "🚀"))) == ["F0 9F", "9A", "80"]
    assert len(ours(GPT2).encode("hello!")) == len(ours(GPT2).encode("New York")) == 2


@given(tricky_text)
def test_gpt2s_tokens_are_the_texts_bytes(text):
    gpt2 = ours(GPT2)
    ids = gpt2.encode(text).ids
    assert typed(GPT2, text) == [gpt2.vocabulary.bytes_of(id_) for id_ in ids]
    assert gpt2.decode(ids) == text


def test_spans_lie_on_the_typed_text():
    assert typed(BERT, "  Café\u200b İSTANBUL") == ["Café".encode(), "İSTANBUL".encode()]
    assert typed(XLMR, "ﬁne  day") == ["ﬁne".encode(), b"day"]
    assert typed(MISTRAL, "a 🦦") == [b"a", b" ", b"\xf0", b"\x9f", b"\xa6", b"\xa6"]
    assert typed("roberta-base/tokenizer.json", "a <mask>") == [b"a", b" <mask>"]


def test_tokens_share_a_character_that_became_several():
    assert ours(BERT).encode("한").spans == [(0, 3)] * 3


def test_inserted_tokens_have_empty_spans_where_they_stand():
    assert ours(BERT).encode("hi ", add_special=True).spans == [(0, 0), (0, 2), (3, 3)]
    assert ours(BERT).encode("", add_special=True).spans == [(0, 0), (0, 0)]
    assert ours(MISTRAL).encode("1").spans == [(0, 0), (0, 1)]


def test_a_dropped_byte_is_a_gap():
    spans = ours("SmolLM2-135M-Instruct/tokenizer.json").encode("ab\x04cd").spans
    assert [(a[1], b[0]) for a, b in pairwise(spans) if a[1] != b[0]] == [(2, 3)]


@pytest.mark.parametrize("name", [GPT2, MISTRAL, "llama3/tokenizer.model"])
def test_merging_in_lockstep_equals_merging_word_by_word(name):
    model, words = ours(name).model, ours(name).pre_tokenize(seeded_texts(7, 400))
    words += [char * count for char in "a=" for count in range(1, 140)]
    words += [unit * 1_500 + "b" + unit * 777 for unit in ("a", "=", "Ġ", "▁", "the", "-=", "00")]
    for fast, plain in zip(
        model.tokenize_words(words), Model.tokenize_words(model, words), strict=True
    ):
        assert fast.tolist() == plain.tolist()


def test_a_long_text_keeps_sentencepieces_rounding():
    name = "t5-small/spiece.model"
    text = "well ooooo ------- 0000000 " * 3_000
    assert ours(name).encode(text).ids == reference(name).encode(text)


def test_a_run_too_long_for_tiktoken_is_encoded():
    tokenizer = ours("o200k_base.tiktoken")
    assert tokenizer.decode(tokenizer.encode(" " * 1_000_000).ids) == " " * 1_000_000


@pytest.mark.parametrize("base", [1, 0x2545F4914F6CDD1D], ids=["colliding", "usual"])
def test_distinct_words_are_exact_whatever_the_hash(base, monkeypatch):
    monkeypatch.setattr("explorer.engine.segments._HASH_BASE", base)
    texts = ["ab", "ba", "\0", "\0\0", "你"] * 300
    words, choice = Segments.of(texts).distinct_words()
    assert len(words) == 5 and [words[n] for n in choice] == texts
