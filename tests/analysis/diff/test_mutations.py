"""Real vocabularies, changed in seeded ways. Each example is held against the reference library.

DIFF_SEEDS=20 tries more seeds.
"""

import json
import os
import random
from functools import cache

import pytest
import tokenizers

import explorer
from tests.real_files import real_path

SEEDS = range(int(os.environ.get("DIFF_SEEDS", "1")))
BPE, UNIGRAM, WORDPIECE = "SmolLM2-135M-Instruct", "t5-small", "bert-base-uncased"
SIZE = 6_000  # of the BPE vocabulary, which is cut short to keep the tests quick
PATTERN = r"(?i:'s|'t)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


@cache
def written(name):
    file = json.loads(real_path(f"{name}/tokenizer.json").read_bytes())
    file["truncation"] = file["padding"] = None
    if name == BPE:
        model = file["model"]
        vocab = model["vocab"] = {token: id_ for token, id_ in model["vocab"].items() if id_ < SIZE}
        pairs = [merge.split(" ") if isinstance(merge, str) else merge for merge in model["merges"]]
        model["merges"] = [pair for pair in pairs if "".join(pair) in vocab]
        for left, right in ("0", "0"), ("00", "0"), ("00", "00"):
            vocab[left + right] = len(vocab)
            model["merges"].append([left, right])
        file["pre_tokenizer"] = split_by(PATTERN)
    return json.dumps(file)


def split_by(pattern, add_prefix_space=False):
    split = {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": "Isolated",
        "invert": False,
    }
    level = {"type": "ByteLevel", "add_prefix_space": add_prefix_space, "trim_offsets": False}
    return {"type": "Sequence", "pretokenizers": [split, level | {"use_regex": False}]}


@pytest.fixture
def diff_after(tmp_path):
    """diff_after(name, change) is the diff, once the reference has confirmed its examples."""

    def diff_after(name, change):
        change(changed := json.loads(written(name)))
        paths = tmp_path / "a" / "tokenizer.json", tmp_path / "b" / "tokenizer.json"
        for path, content in zip(paths, (written(name), json.dumps(changed)), strict=True):
            path.parent.mkdir(exist_ok=True)
            path.write_text(content)
        found = explorer.diff(*paths)
        references = [tokenizers.Tokenizer.from_file(str(path)) for path in paths]
        for example in found["examples"]:
            for side, reference in zip("ab", references, strict=True):
                reference.encode_special_tokens = not example["parse_special"]
                encoding = reference.encode(
                    example["text"], add_special_tokens=example["add_special"]
                )
                assert example[side] == encoding.ids
            assert example["a"] != example["b"]
            assert len(example["text"]) <= 40
        assert found["same"] == (not found["differences"])
        return found

    return diff_after


def proven(found):
    return [each["kind"] for each in found["differences"] if each["examples"]]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", [range(100), range(-300, 0)], ids=["common", "rare"])
def test_a_dropped_merge(diff_after, seed, place):
    at = random.Random(seed).choice(place)
    found = diff_after(BPE, lambda file: file["model"]["merges"].pop(at))
    assert (found["verdict"], proven(found)) == ("other-cuts", ["model"])
    assert found["differences"][0]["details"][0].startswith("1 merge is only in A")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", [0, 4_000], ids=["common", "rare"])
def test_two_merges_that_compete_swap_places(diff_after, seed, start):
    """The reference says that the swap matters, on a word that the diff is not told of."""
    file, chance = json.loads(written(BPE)), random.Random(seed)
    vocab, merges = file["model"]["vocab"], list(map(tuple, file["model"]["merges"]))
    before = tokenizers.models.BPE(vocab, merges)
    while True:
        first = chance.randrange(start, len(merges) - 200)
        second = first + chance.randrange(1, 200)
        word = "".join(merges[first]) + merges[second][1]
        if merges[first][1] == merges[second][0] and word.isascii() and word.isalpha():
            swapped = list(merges)
            swapped[first], swapped[second] = merges[second], merges[first]
            cuts = [m.tokenize(word) for m in (before, tokenizers.models.BPE(vocab, swapped))]
            if [token.id for token in cuts[0]] != [token.id for token in cuts[1]]:
                break
    assert proven(diff_after(BPE, lambda file: file["model"].update(merges=swapped))) == ["model"]


def test_a_swap_that_cannot_matter_is_told_but_not_counted(diff_after):
    def change(file):
        merges = file["model"]["merges"]
        merges[-4], merges[-3] = merges[-3], merges[-4]  # a word's and that of two zeros

    found = diff_after(BPE, change)
    assert found["same"]
    assert "another place in the order" in found["unproven"][0]["details"][0]


@pytest.mark.parametrize("seed", SEEDS)
def test_tokens_added_removed_and_renumbered(diff_after, seed):
    chance = random.Random(seed)

    def change(file):
        vocab, merges = file["model"]["vocab"], file["model"]["merges"]
        parts = {part for merge in merges for part in merge}
        leaves = [merge for merge in merges if "".join(merge) not in parts and merge[0][0] == "Ġ"]
        gone, grown, one, other = chance.sample(leaves, 4)
        merges.remove(gone)
        merges.append(["".join(grown), "Q"])
        vocab["".join(grown) + "Q"] = vocab.pop("".join(gone))
        one, other = "".join(one), "".join(other)
        vocab[one], vocab[other] = vocab[other], vocab[one]

    assert proven(diff_after(BPE, change))[:3] == ["renumbered", "tokens-added", "tokens-removed"]


def test_a_token_that_no_text_gives_counts_and_says_so(diff_after):
    found = diff_after(BPE, lambda file: file["model"]["vocab"].update(zqzqz=SIZE + 3))
    assert (found["same"], found["examples"]) == (False, [])
    assert found["differences"][0]["details"][-1] == "No text was found whose ids this changes."


@pytest.mark.parametrize("flag", ["special", "lstrip", "rstrip", "single_word"])
def test_a_flag_of_an_added_token(diff_after, flag):
    def change(file):
        file["added_tokens"][7][flag] ^= True

    assert proven(diff_after(BPE, change)) == ["special-tokens"]


@pytest.mark.parametrize(
    ("key", "value", "kind"),
    [
        ("normalizer", {"type": "NFC"}, "normalizer"),
        ("normalizer", {"type": "Strip", "strip_left": False, "strip_right": True}, "normalizer"),
        (
            "normalizer",
            {"type": "Replace", "pattern": {"String": "qz."}, "content": ""},
            "normalizer",
        ),
        (
            "normalizer",
            {"type": "Replace", "pattern": {"Regex": "[ա-գ]"}, "content": "a"},
            "normalizer",
        ),
        ("pre_tokenizer", split_by(PATTERN.replace("{1,3}", "{1,4}")), "pre-tokenizer"),
        ("pre_tokenizer", split_by(PATTERN.replace(r"\s+(?!\S)|", "")), "pre-tokenizer"),
        ("pre_tokenizer", split_by(PATTERN.replace(r"\p{L}+", r"\p{L}{1,14}")), "pre-tokenizer"),
        ("pre_tokenizer", split_by(PATTERN, add_prefix_space=True), "pre-tokenizer"),
    ],
)
def test_a_step_before_the_model(diff_after, key, value, kind):
    found = diff_after(BPE, lambda file: file.update({key: value}))
    assert (found["verdict"], proven(found)) == ("other-cuts", [kind])


def test_an_equivalent_pattern_is_no_difference(diff_after):
    respelled = split_by(PATTERN.replace(r"\p{N}{1,3}", r"\p{N}\p{N}?\p{N}?"))
    found = diff_after(BPE, lambda file: file.update(pre_tokenizer=respelled))
    assert found["same"]
    assert [each["kind"] for each in found["unproven"]] == ["pre-tokenizer"]


@pytest.mark.parametrize("seed", SEEDS)
def test_one_unigram_score(diff_after, seed):
    def change(file):
        words = [each for each in file["model"]["vocab"] if each[0].isalpha() and len(each[0]) > 2]
        random.Random(seed).choice(words)[1] -= 3

    assert proven(diff_after(UNIGRAM, change)) == ["model"]


def test_wordpiece_with_another_normalizer_and_no_wrapping(diff_after):
    def change(file):
        file["normalizer"]["strip_accents"] = False
        file["post_processor"] = None

    assert proven(diff_after(WORDPIECE, change)) == ["normalizer", "bos-eos"]
