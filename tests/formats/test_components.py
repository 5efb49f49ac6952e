"""Components and options that no real test vocabulary uses, on tokenizers built by the oracle."""

import os
import random

import pytest
import tokenizers
from tokenizers import models, pre_tokenizers

from explorer.engine.segments import Segments
from explorer.engine.stages.normalizers import Replace
from explorer.engine.stages.patterns import Pattern
from explorer.engine.vocabulary import Kind
from explorer.formats import sentencepiece_model
from explorer.formats.export import tokenizer_json
from explorer.formats.recognise import read_vocabulary
from tests.references import of_sentencepiece
from tests.references import ours as real_ours
from tests.small import PATTERNS, some_sentencepiece, some_tokenizer_json
from tests.texts import seeded_texts

ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))  # raise it for a longer search


@pytest.mark.parametrize("source", [*PATTERNS, r"(?<!\n)^"])
def test_a_pattern_matches_as_in_oniguruma(source):
    texts = [text for text in seeded_texts(0, 60) if text]
    pieces = Replace(Pattern(source), "<>").apply(Segments.of(texts))
    theirs = tokenizers.normalizers.Replace(tokenizers.Regex(source), "<>")
    assert pieces.by_stretch(len(texts)) == list(map(theirs.normalize_str, texts))


@pytest.mark.parametrize("seed", range(120 * ROUNDS))
def test_any_tokenizer_json(seed, tmp_path):
    theirs, ours = some_tokenizer_json(seed, tmp_path / "tokenizer.json")
    theirs.encode_special_tokens = seed % 4 == 0
    texts = seeded_texts(seed, 40)
    for text, encoding in zip(texts, ours.encode_batch(texts, seed % 4 != 0, True), strict=True):
        ids = theirs.encode(text).ids
        assert encoding.ids == ids, ascii(text)
        assert ours.decode(ids) == theirs.decode(ids, skip_special_tokens=False)


@pytest.mark.parametrize("seed", range(25 * ROUNDS))
def test_a_written_tokenizer_json_gives_the_same_ids(seed, tmp_path):
    theirs, ours = some_tokenizer_json(seed, tmp_path / "tokenizer.json")
    rewritten = tokenizers.Tokenizer.from_str(tokenizer_json(ours))
    for text in seeded_texts(seed, 20):
        assert rewritten.encode(text).ids == theirs.encode(text).ids


def assert_as_sentencepiece(ours, path, seed):
    theirs, texts = of_sentencepiece(path), seeded_texts(seed + 1, 150, longest=12)
    for text, encoding in zip(texts, ours.encode_batch(texts, parse_special=False), strict=True):
        assert encoding.ids == theirs.encode(text), ascii(text)
        assert ours.decode(encoding.ids) == theirs.decode(encoding.ids), ascii(text)


@pytest.mark.parametrize("seed", range(12 * ROUNDS))
def test_any_sentencepiece_model(seed, tmp_path):
    path = tmp_path / "any.model"
    assert_as_sentencepiece(some_sentencepiece(seed, path), path, seed)


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_sentencepiece_with_unused_and_missing_pieces(seed, tmp_path):
    path, rng = tmp_path / "edited.model", random.Random(seed)
    vocabulary = some_sentencepiece(seed, path).vocabulary
    proto = sentencepiece_model._parse(path.read_bytes())
    for id_ in rng.sample(
        [i for i in range(len(vocabulary)) if vocabulary.kind(i) == Kind.NORMAL], 60
    ):
        if len(proto.pieces[id_].text) > 1:
            proto.pieces[id_].type = 5
        else:
            proto.pieces[id_].text = f"gone{id_}"
    path.write_bytes(proto.SerializeToString())
    assert_as_sentencepiece(read_vocabulary(path), path, seed)


@pytest.mark.parametrize("style", ["llama", "gemma"])
def test_an_unsplit_tokenizer_json_gets_words_and_keeps_its_ids(style, tmp_path):
    source = real_ours("mistral/tokenizer.model.v1").model
    model = models.BPE(source.ids, source.merge_list(), unk_token="<unk>", byte_fallback=True)
    theirs = tokenizers.Tokenizer(model)
    if style == "llama":
        theirs.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
    else:
        theirs.normalizer = tokenizers.normalizers.Replace(" ", "▁")
        theirs.pre_tokenizer = pre_tokenizers.Split(" ", "merged_with_previous")
    theirs.save(str(tmp_path / "tokenizer.json"))
    ours, texts = read_vocabulary(tmp_path), seeded_texts(8, 300)
    assert ours.local and len(ours.pre_tokenize(["one two three"])) == 3
    assert [e.ids for e in ours.encode_batch(texts)] == [e.ids for e in theirs.encode_batch(texts)]
