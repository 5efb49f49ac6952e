import json
import random
import re
from pathlib import Path

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.errors import ExplorerError
from explorer.formats.export import tokenizer_json
from explorer.progress import Cancelled, watching
from explorer.training.settings import Settings
from explorer.training.trainer import prepare, train

CASES = Path(__file__).parents[1] / "cases" / "behaviour.jsonl"
ROWS = [json.loads(line) for line in CASES.read_text("utf-8").split("\n") if '"train-' in line]
PROSE = samples.corpus("english").text[:3000] + samples.corpus("multilingual").text[::3]


def trained(text, size, *arguments, **settings):
    return train(Corpus("test", (text,)), Settings(size, *arguments, **settings))


def merges(run):
    return ["+".join(pair) for pair in run.tokenizer().model.merge_list()]


def spelled(token):
    return token.spelling


def test_low_merges_l_and_o_then_w():
    assert merges(trained("low\n" * 100, 300)) == ["l+o", "lo+w"]


@pytest.mark.parametrize("row", [r for r in ROWS if "merges asked" in r["expect"]])
def test_the_shared_cases(row):
    asked, listed = re.search(
        r"(\d+) merges asked.*tokenizers gives (\[.*?\])", row["expect"]
    ).groups()
    expected = [merge.replace("_", "Ġ") for merge in re.findall(r"'(.*?)'", listed)]
    assert merges(trained(row["text"], 256 + int(asked), min_frequency=1)) == expected


@pytest.mark.parametrize("model", ["byte-bpe", "char-bpe", "sp-bpe"])
@pytest.mark.parametrize("row", [r for r in ROWS if r["kind"] == "train-save-spaces"])
def test_merges_with_spaces_and_hashes_survive_saving(row, model):
    ours = trained(row["text"], 300, model, "none", 1).tokenizer()
    saved = tokenizers.Tokenizer.from_str(tokenizer_json(ours))
    assert saved.encode(row["text"]).ids == list(ours.encode(row["text"]).ids)
    assert len(ours.encode(row["text"])) == 1


def assert_equals_tokenizers(documents, settings):
    ours = json.loads(tokenizer_json(train(Corpus("test", documents), settings).tokenizer()))
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE())
    theirs.pre_tokenizer = tokenizers.Tokenizer.from_str(json.dumps(ours)).pre_tokenizer
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=settings.vocab_size,
        min_frequency=settings.min_frequency,
        special_tokens=list(settings.special),
        initial_alphabet=tokenizers.pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    theirs.train_from_iterator(documents, trainer)
    expected = json.loads(theirs.to_str())["model"]
    assert ours["model"]["merges"] == expected["merges"]
    assert ours["model"]["vocab"] == expected["vocab"]


@pytest.mark.parametrize("split", ["gpt2", "gpt4", "o200k", "whitespace", "none", r"\p{L}{1,5}"])
def test_merges_and_ids_equal_those_of_tokenizers(split):
    documents = (PROSE, samples.corpus("code").text)
    assert_equals_tokenizers(documents, Settings(1500, split=split, special=("<|end|>",)))


@given(st.lists(st.text("aab \n你é🚀", max_size=60), max_size=4), st.integers(1, 3))
def test_generated_corpora_train_as_in_tokenizers(documents, min_frequency):
    assert_equals_tokenizers(tuple(documents), Settings(300, min_frequency=min_frequency))


def test_the_classroom_tie():
    text = samples.corpus("hello").text
    run = trained(text, 30, "char-bpe", tie_break="first-seen")
    assert "The alphabet is d e h i l o r w." in run.scene(0, spelled).explanation
    first = run.scene(1, spelled)
    assert first.headline == "l + l → ll"
    assert "10 times, a 5-way tie. It wins because it comes first" in first.explanation
    assert [bar.value for bar in first.bars] == [10] * 5 + [7] * 3
    assert [row.label for row in first.rows] == ["× 7", "× 3", "× 10"]  # as they were read
    assert "are the lowest" in trained(text, 30, "char-bpe").scene(1, spelled).explanation


@pytest.mark.parametrize("model", ["byte-bpe", "char-bpe", "sp-bpe"])
@pytest.mark.parametrize("tie_break", ["id", "first-seen"])
def test_any_step_equals_a_fresh_run_stopped_there(model, tie_break):
    run = trained(PROSE, 1400, model, tie_break=tie_break)
    for step in [1, *random.Random(1).sample(range(1, run.steps), 3)]:
        fresh = trained(PROSE, run.size_at(step), model, tie_break=tie_break)
        assert tokenizer_json(run.tokenizer(step)) == tokenizer_json(fresh.tokenizer())
        then, now = run.scene(step, spelled), fresh.scene(step, spelled)
        assert (then.rows, then.bars, then.explanation) == (now.rows, now.bars, now.explanation)


@pytest.mark.parametrize("split", ["gpt2", "none"])
def test_the_words_shown_are_the_true_cut_and_hold_the_pair(split):
    run = trained(PROSE, 900, split=split)
    for step in (1, 20, 300, run.steps):
        model = run.tokenizer(step).model
        for row in run.scene(step, spelled).rows:
            spellings = [tile.token.spelling for tile in row.tiles]
            ids = [id for id, _, _ in model.tokenize_word("".join(spellings))]
            assert [run.spellings[id] for id in ids] == spellings
            assert [tile.parts != () for tile in row.tiles] == [id == 255 + step for id in ids]
            assert 255 + step in ids


def test_partial_bytes_name_the_character_they_grow_into():
    run = trained("你 你 你", 260)
    assert "growing into 你 (E4 BD A0)" in run.scene(1, spelled).explanation
    assert "a whole character: U+4F60" in run.scene(2, spelled).explanation


def test_overlaps_are_explained():
    explanation = trained("zzzzz", 257).scene(1, spelled).explanation
    assert "4 times (overlaps count; 2 can merge)" in explanation


def test_without_a_split_new_york_is_one_token():
    text = "".join(f"{a}New York{b}" for a, b in zip("abcdef", "123456", strict=True))
    run = trained(text, 300, split="none")
    assert len(run.tokenizer().encode("New York")) == 1
    assert run.compression(run.steps).startswith("18 tokens, 3.33 bytes each: 34% of the size")
    assert len(trained(text, 300).tokenizer().encode("New York")) > 1


def test_it_says_why_it_stops():
    assert "no pair is left" in trained("hi hi", 300, min_frequency=1).outcome
    assert "occurs once, and the minimum frequency is 2" in trained("hi hi", 300).outcome
    assert trained("hi hi", 257).outcome == "Reached 257 tokens."
    assert "leaves out 3 rare characters" in trained("aabbcde", 3, "char-bpe").outcome


def test_cancelling_keeps_the_merges_so_far():
    def cancel(progress):
        if progress and progress.done > 100:
            raise Cancelled

    run = prepare(Corpus("test", (PROSE,)), Settings(2000))
    with watching(cancel), pytest.raises(Cancelled):
        run.learn()
    assert 100 < run.steps < 200
    assert "kept" in run.outcome
    assert merges(run) == merges(trained(PROSE, 256 + run.steps))


def test_a_million_repeats_double_up():
    run = trained("a" * 2**20, 1000)
    assert run.lengths == [2**power for power in range(20, 0, -1)]
    assert run.scene(19, spelled).rows


def test_special_tokens_are_not_learned_from():
    run = trained("ab<|end|>" * 9, 300, special=("<|end|>",))
    assert merges(run) == ["a+b"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"size": 100}, "above 256"),
        ({"size": 300, "split": "(a"}, "unclosed"),
        ({"size": 300, "special": ("",)}, "two characters"),
        ({"size": 300, "end_of_word": "</w>"}, "Only char-bpe"),
    ],
)
def test_senseless_settings_are_refused(settings, message):
    with pytest.raises(ExplorerError, match=message):
        trained("text", **settings)
