"""A text that is encoded in blocks has the tokens of one whole pass."""

import random
import tracemalloc

import pytest

from explorer.analysis.explain.stages import traces_of
from explorer.engine import blocks
from explorer.engine.document import Document
from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import Metaspace, Split
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import trace_all
from tests.engine.test_document import REAL, ROUNDS, RUNS
from tests.references import ours, reference
from tests.small import some_sentencepiece, some_tokenizer_json
from tests.texts import FRAGMENTS


def some_text(tokenizer, seed, count):
    chance = random.Random(seed)
    parts = FRAGMENTS + [token.content for token in tokenizer.added_tokens[:5]]
    runs = [run * 30 for run in RUNS] + [part * 200 for part in chance.sample(parts, 8)]
    return "".join(chance.choice(runs if chance.random() < 0.004 else parts) for _ in range(count))


def in_blocks(tokenizer, text, size, *options):
    """The encoding, which is held against that of one pass, and the number of blocks."""
    whole = tokenizer.encode(text, *options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK_BYTES", size)
        encoding = tokenizer.encode(text, *options)
        count = sum(1 for _ in tokenizer.by_block(text.encode(), *options[:1]))
    assert [each.tolist() for each in encoding.arrays] == [each.tolist() for each in whole.arrays]
    return encoding, count


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in REAL])
def test_real_vocabularies(name):
    tokenizer, theirs = ours(name), reference(name)
    for seed in range(ROUNDS):
        text = some_text(tokenizer, seed, 6_000)
        encoding, count = in_blocks(tokenizer, text, 3_000, theirs.parse_special)
        assert encoding.ids == theirs.encode(text)
        assert count > 2


@pytest.mark.parametrize("seed", range(10 * ROUNDS))
def test_any_tokenizer_json(seed, tmp_path):
    tokenizer = some_tokenizer_json(seed, tmp_path / "tokenizer.json")[1]
    in_blocks(tokenizer, some_text(tokenizer, seed, 1_500), 900, seed % 3 > 0, seed % 2 > 0)


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
def test_any_sentencepiece_model(seed, tmp_path):
    tokenizer = some_sentencepiece(seed, tmp_path / "any.model")
    in_blocks(tokenizer, some_text(tokenizer, seed, 1_500), 900, seed % 3 > 0, seed % 2 > 0)


@pytest.mark.parametrize("name", ["gpt2/tokenizer.json", "mistral/tokenizer.model.v3"])
def test_a_text_without_white_space_is_cut_too(name):
    text = "".join(random.Random(0).choices(["你好", "語", "の", "。", "ab", "🙂"], k=5_000))
    encoding, count = in_blocks(ours(name), text, 3_000)
    assert encoding.ids == reference(name).encode(text) and count > 5


def test_sentencepieces_running_sum_goes_on_from_block_to_block():
    """Runs of one sign tie but for the sum's rounding, and the sum restarts at 100,000."""
    name, chance = "t5-small/spiece.model", random.Random(0)
    text = " ".join(chance.choice("0.-x!") * chance.randrange(1, 12) for _ in range(6_000))
    encoding, count = in_blocks(ours(name), text, 3_000)
    assert encoding.ids == reference(name).encode(text) and count > 10


def test_an_added_token_strips_more_white_space_than_a_block_holds():
    tokenizer = Tokenizer(
        WordLevel({"?": 0}, "?"),
        pre_tokenizers=(Metaspace(),),
        added_tokens=(AddedToken("<m>", 1, lstrip=True),),
    )
    assert in_blocks(tokenizer, "a" + " " * 5_000 + "<m>", 500)[0].ids == [0, 1]


def test_a_pattern_of_unknown_reach_sees_the_whole_text():
    tokenizer = Tokenizer(WordLevel({"?": 0}, "?"), pre_tokenizers=(Split(Pattern("<.*>|.")),))
    encoding, count = in_blocks(tokenizer, "<" + "a b" * 2_000 + ">", 500)
    assert (len(encoding), count) == (1, 1)


def test_memory_is_that_of_the_result_and_a_block(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 10_000)
    tokenizer, text = ours("gpt2/tokenizer.json").prepared(), "one more line of text\n" * 20_000
    tracemalloc.start()
    tokenizer.encode(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * len(text)


@pytest.mark.parametrize("name", ["roberta-base/tokenizer.json", "mistral/tokenizer.model.v3"])
def test_tracing_all_pre_tokens_equals_tracing_each(name, monkeypatch):
    document = Document.of(ours(name), some_text(ours(name), 0, 100) + "語の" * 400, True, True)
    each = list(traces_of(document, range(len(document.encoding))))
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1_000)
    assert list(trace_all(document)) == each
