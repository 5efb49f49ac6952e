"""After any series of edits, a document's encoding is that of its whole text."""

import os
import random

import pytest
import tokenizers
from hypothesis import given

import explorer
from explorer.corpus.corpus import Corpus
from explorer.engine.document import Document, Edit
from explorer.training.settings import Settings
from explorer.training.trainer import train
from explorer.training.trainer_table import TRAINERS
from tests.references import ours
from tests.small import some_sentencepiece, some_tokenizer_json
from tests.texts import FRAGMENTS, seeded_texts, tricky_text

ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))
RUNS = [" " * 40, "1" * 40, "\n" * 30, "A" * 30, "\u0301" * 30, " \n" * 20, "a " * 30, "\x07" * 30]
REAL = [
    *("gpt2/tokenizer.json", "roberta-base/tokenizer.json", "t5-small/tokenizer.json"),
    *("bert-base-uncased/tokenizer.json", "deepseek/tokenizer.json", "cl100k_base.tiktoken"),
    *("o200k_base.tiktoken", "mistral/tokenizer.model.v3", "t5-small/spiece.model"),
]


def assert_edits_hold(tokenizer, seed, edits):
    rng = random.Random(seed)
    options = rng.random() < 0.7, rng.random() < 0.5

    def fragments(count):
        return "".join(rng.choice(RUNS if rng.random() < 0.05 else FRAGMENTS) for _ in range(count))

    text, at = fragments(300), 0
    document = Document.of(tokenizer, text, *options)
    for _ in range(edits):
        at = rng.choice([0, len(text), min(at, len(text)), *rng.choices(range(len(text)), k=3)])
        removed, inserted = text[at : at + rng.choice([0, 0, 1, 1, 9])], fragments(rng.randrange(3))
        edit = Edit(len(text[:at].encode()), len(removed.encode()), inserted.encode())
        text = text[:at] + inserted + text[at + len(removed) :]
        document = document.edited(edit)
        whole, ids = tokenizer.encode(text, *options), document.encoding.ids
        assert document.exact and document.data == text.encode()
        assert (ids, document.encoding.spans) == (whole.ids, whole.spans)
        assert document.encoding.opens.tolist() == whole.opens.tolist()


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in REAL])
def test_real_vocabularies(name):
    for seed in range(2 * ROUNDS):
        assert_edits_hold(ours(name), seed, 20)


@pytest.mark.parametrize("seed", range(30 * ROUNDS))
def test_any_tokenizer_json(seed, tmp_path):
    assert_edits_hold(some_tokenizer_json(seed, tmp_path / "tokenizer.json")[1], seed, 15)


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_any_sentencepiece_model(seed, tmp_path):
    assert_edits_hold(some_sentencepiece(seed, tmp_path / "any.model"), seed, 15)


@pytest.mark.parametrize("split", [None, "whitespace"])
@pytest.mark.parametrize("model", TRAINERS)
def test_our_own_trained_models(model, split):
    corpus = Corpus("fragments", texts=tuple(seeded_texts(0, 200)))
    settings = Settings(700, model, None if model == "char" else split)
    tokenizer = train(corpus, settings).tokenizer()
    for seed in range(ROUNDS):
        assert_edits_hold(tokenizer, seed, 15)


@pytest.mark.parametrize("key", [0, 60, -1], ids=["first", "middle", "last"])
def test_a_key_completes_a_long_added_token(real, key):
    added = "<" + "a-" * 60 + ">"  # without one character, it is over a hundred pre-tokens
    reference = tokenizers.Tokenizer.from_file(str(real("gpt2/tokenizer.json")))
    reference.add_special_tokens([added])
    before, after, key = "some words " * 50, " and more" * 50, key % len(added)
    typed = before + added[:key] + added[key + 1 :] + after
    document = Document.of(explorer.load(reference), typed)
    document = document.edited(Edit(len(before) + key, 0, added[key].encode()))
    assert document.exact
    assert document.encoding.ids == reference.encode(before + added + after).ids


def test_an_edit_encodes_only_what_is_near_it(monkeypatch):
    tokenizer = ours("gpt2/tokenizer.json")
    document, sizes = Document.of(tokenizer, "one more line of text\n" * 5_000), []
    stages = type(tokenizer).stages

    def spy(self, texts, parse_special):
        sizes.append(len(texts[0]))
        return stages(self, texts, parse_special)

    monkeypatch.setattr(type(tokenizer), "stages", spy)
    document = document.edited(Edit(50_000, 0, b"x"))
    assert document.exact and sum(sizes) < 500


@pytest.mark.parametrize(
    ("name", "text"),
    [("t5-small/spiece.model", "some words " * 2_000), ("gpt2/tokenizer.json", "ab" * 10_000)],
    ids=["running sum", "one long pre-token"],
)
def test_an_unbounded_edit_is_provisional_until_settled(name, text):
    tokenizer = ours(name)
    document = Document.of(tokenizer, text).edited(Edit(10_001, 0, b"c"))
    document = document.edited(Edit(10_002, 1, b""))
    assert not document.exact and document.encoding.ends[-1] == len(text.rstrip())
    settled = document.settled()
    assert settled.exact
    assert settled.encoding.ids == tokenizer.encode(f"{text[:10_001]}c{text[10_002:]}").ids


@pytest.mark.parametrize("add_special", [False, True])
def test_provisional_tokens_run_forwards_and_keep_the_ends(add_special):
    rng, text = random.Random(0), "你好世界" * 2_000
    document = Document.of(ours("roberta-base/tokenizer.json"), text, add_special=add_special)
    for at in [0, len(text), *rng.choices(range(len(text)), k=20)]:
        old, edit = document.encoding.ids, Edit(len(text[:at].encode()), 0, "世".encode())
        text, document = f"{text[:at]}世{text[at:]}", document.edited(edit)
        ids, starts, ends, _ = (each.tolist() for each in document.encoding.arrays)
        assert (starts, ends) == (sorted(starts), sorted(ends)) and ends[-1] == len(text.encode())
        head, tail = document.kept
        assert ids[:head] + ids[len(ids) - tail :] == old[:head] + old[len(old) - tail :]
        assert not document.exact and head + tail > len(old) - 500


@given(tricky_text, tricky_text, tricky_text)
def test_the_edit_between_two_texts_is_whole_characters(shared, a, b):
    old, new = (shared + a + shared).encode(), (shared + b + shared).encode()
    at, removed, inserted = Edit.between(old, new)
    assert old[:at].decode() + inserted.decode() + old[at + removed :].decode() == new.decode()
    assert len(inserted) <= len(b.encode())
