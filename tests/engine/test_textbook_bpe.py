"""The encoder that a student reads gives the tokens of the real ones, and of tokenizers."""

import json
import random

import numpy as np
import pytest
import tokenizers

from explorer.engine.arrays import lengths, offsets
from explorer.engine.models import textbook_bpe
from explorer.engine.models.bpe import BPE
from explorer.engine.models.lockstep import merge_words
from explorer.engine.models.merges import Merges
from explorer.engine.models.model import joined
from tests.references import ours
from tests.texts import seeded_texts


def some_merges(rng):
    """Few letters, so that pairs repeat and overlap. Two merges may make the same token."""
    tokens, merges = list("abc"), []
    while len(merges) < 25:
        pair = tuple(rng.choices(tokens, [4 / len(each) ** 2 for each in tokens], k=2))
        if pair not in merges:
            merges.append(pair)
            tokens.append("".join(pair))
    return {token: id_ for id_, token in enumerate(dict.fromkeys(tokens))}, merges


def some_words(rng):
    mixed = ["".join(rng.choices("aabc", k=rng.randrange(1, 30))) for _ in range(40)]
    return mixed + [unit * rng.randrange(2, 40) for unit in ("a", "b", "ab", "aab", "abc")]


def assert_real_encoders_agree(model, ranks, words):
    expected = [[model.ids[each] for each in textbook_bpe.encode(word, ranks)] for word in words]
    symbols = list(map(model.symbols, words))
    assert [[token[0] for token in model.merges.apply(each)] for each in symbols] == expected
    together, _ = merge_words(model.merges, joined(words, symbols), offsets(lengths(symbols)))
    assert together.ids.tolist() == [id_ for ids in expected for id_ in ids]
    return expected


@pytest.mark.parametrize("in_order", [True, False], ids=["as learned", "in any order"])
@pytest.mark.parametrize("seed", range(20))
def test_a_list_of_merges(seed, in_order):
    rng = random.Random(seed)
    (ids, merges), words = some_merges(rng), some_words(rng)
    if not in_order:
        rng.shuffle(merges)
    ranks = {pair: rank for rank, pair in enumerate(merges)}
    found = assert_real_encoders_agree(BPE.from_merges(ids, merges), ranks, words)
    reference = tokenizers.models.BPE(ids, merges)
    assert found == [[token.id for token in reference.tokenize(word)] for word in words]


@pytest.mark.parametrize("seed", range(20))
def test_different_pairs_that_tie(seed):
    """As with SentencePiece's scores: any pair that spells a token joins, at that token's rank."""
    rng = random.Random(seed)
    ids, _ = some_merges(rng)
    priority = {token: rng.randrange(3) for token in ids}
    ranks = {(a, b): priority[a + b] for a in ids for b in ids if a + b in ids}
    merges = Merges.implied(list(ids), np.arange(len(ids)), np.array(list(priority.values())))
    assert_real_encoders_agree(BPE(ids, merges), ranks, some_words(rng))


def test_gpt2(real):
    merges = json.loads(real("gpt2/tokenizer.json").read_bytes())["model"]["merges"]
    ranks = {tuple(merge.split(" ")): rank for rank, merge in enumerate(merges)}
    tokenizer = ours("gpt2/tokenizer.json")
    assert_real_encoders_agree(tokenizer.model, ranks, tokenizer.pre_tokenize(seeded_texts(1, 100)))
