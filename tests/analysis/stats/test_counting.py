import random

import pytest

from explorer.analysis.stats import counting
from explorer.analysis.stats.counting import TokenCounter
from explorer.engine.models.bpe import BPE
from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.stages.pre_tokenizers import ByteLevel, WhitespaceSplit
from explorer.engine.tokenizer import Tokenizer
from tests.references import ours, reference
from tests.texts import FRAGMENTS

KINDS = [
    *("gpt2/tokenizer.json", "SmolLM2-135M-Instruct/tokenizer.json", "cl100k_base.tiktoken"),
    "deepseek/tokenizer.json",
    *("bert-base-uncased/tokenizer.json", "t5-small/spiece.model", "mistral/tokenizer.model.v1"),
]


def rows(seed):
    chance, parts = random.Random(seed), [*FRAGMENTS, "<|endoftext|>", "[SEP]", "</s>"]
    return ["".join(chance.choices(parts, k=chance.randrange(12))) for _ in range(200)]


@pytest.mark.parametrize("name", KINDS)
def test_counts_equal_the_references_row_for_row(name, monkeypatch):
    monkeypatch.setattr(counting, "_CACHED_BYTES", 80_000)  # so that it fills up
    counter, theirs = TokenCounter(ours(name)), reference(name)
    for texts in map(rows, range(3)):
        counts, ids = counter.count(texts, theirs.parse_special), list(map(theirs.encode, texts))
        assert counts.tokens.tolist() == list(map(len, ids))
        assert counts.unknown.tolist() == [each.count(ours(name).model.unk_id) for each in ids]


def test_lost_characters_are_unknown_or_dropped_but_never_white_space():
    counter = TokenCounter(ours("bert-base-uncased/tokenizer.json"))
    counts = counter.count(["a  b", "a 🙂🙂 b", "a \u200b b", "", "[UNK]", "Café", "\0"])
    assert counts.lost.tolist() == [0, 2, 1, 0, 0, 0, 1]


def test_a_byte_level_vocabulary_that_lacks_bytes_loses_them():
    tokenizer = Tokenizer(BPE.from_merges({"a": 0}, []), pre_tokenizers=(ByteLevel(),))
    counts = TokenCounter(tokenizer).count(["aa", "aéa"])
    assert (counts.tokens.tolist(), counts.lost.tolist()) == ([2, 2], [0, 1])


def test_a_row_that_cannot_be_encoded_fails_alone():
    tokenizer = Tokenizer(WordLevel({"a": 0}, "?"), pre_tokenizers=(WhitespaceSplit(),))
    counts = TokenCounter(tokenizer).count(["a a", "b", "a", "a c", "a a a"])
    assert (counts.tokens.tolist(), list(counts.failures)) == ([2, 0, 1, 0, 3], [1, 3])
