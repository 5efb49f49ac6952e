"""What tokenizers 1.0 writes, we read with its ids; what we write, it reads with ours."""

import json
from dataclasses import replace

import pytest
import tokenizers

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.errors import UnsupportedError
from explorer.formats.export import tokenizer_json
from explorer.formats.recognise import read_vocabulary
from explorer.training.settings import SPLITS, Settings
from explorer.training.trainer import train
from explorer.training.trainer_table import TRAINERS
from tests.extending import extend
from tests.references import ours
from tests.small import some_tokenizer_json, some_version_2
from tests.texts import FRAGMENTS, seeded_texts
from tests.tokenizers_1 import ids_in_tokenizers_1

# U+323B0 is of Unicode 17, which tokenizers 1.0 has and our tables do not.
TEXTS = seeded_texts(3, 40, fragments=[f for f in FRAGMENTS if f != "\U000323b0"])


def ids_of(tokenizer, texts=TEXTS):
    return [list(encoding.ids) for encoding in tokenizer.encode_batch(texts, add_special=True)]


def test_real_files_saved_by_it(real, tmp_path):
    names = ["roberta-base", "bert-base-uncased", "t5-small"]
    saved = [tmp_path / f"{name}.json" for name in names]
    results = ids_in_tokenizers_1([real(f"{name}/tokenizer.json") for name in names], TEXTS, saved)
    for name, path, expected in zip(names, saved, results, strict=True):
        tokenizer, older = read_vocabulary(path), ours(f"{name}/tokenizer.json")
        assert json.loads(path.read_bytes())["version"] == "2.0"
        assert ids_of(tokenizer) == expected
        assert (tokenizer.pair_template, tokenizer.local) == (older.pair_template, older.local)


def test_random_pipelines_saved_by_it(tmp_path):
    paths = [tmp_path / f"{seed}.json" for seed in range(24)]
    for seed, path in enumerate(paths):
        some_version_2(seed, path)
    results = zip(paths, ids_in_tokenizers_1(paths, TEXTS, paths), strict=True)
    compiled = {path: ids for path, ids in results if not isinstance(ids, str)}
    assert len(compiled) > 18
    for path, expected in compiled.items():
        assert ids_of(read_vocabulary(path)) == expected, path.name


PATTERN = {"type": "Split", "pattern": {"Regex": {"pattern": "a{2}?", "syntax": "oniguruma"}}}


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"version": "3.0"}, "3.0"),
        ({"version": 2}, "“2”"),
        ({"byte_merger": None}, "byte_merger"),
        ({"normalizer": {"type": "NFC", "locale": "tr"}}, "locale"),
        ({"pre_tokenizer": {"type": "Sequence", "pretokenizers": [], "twice": True}}, "twice"),
        ({"model": {"type": "BPE", "vocab": {"a": 0}, "merges": [], "greedy": True}}, "greedy"),
        ({"added_tokens": [{"id": 0, "content": "a", "any_case": True}]}, "any_case"),
        ({"piece_normalizer": {"type": "PrefixSpace"}}, "piece_normalizer"),
        ({"version": "2.0", "piece_normalizer": {"type": "Suffix"}}, "Suffix"),
        ({"version": "2.0", "pre_tokenizer": PATTERN}, "{2}?"),
        (
            {"version": "2.0", "added_tokens": [{"content": " a", "rstrip": True}]},
            "can overlap",
        ),
    ],
)
def test_what_we_do_not_know_is_refused_by_name(tmp_path, change, name):
    some_tokenizer_json(0, path := tmp_path / "tokenizer.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(UnsupportedError) as caught:
        read_vocabulary(path)
    assert name in str(caught.value)


def test_every_trainer_and_split_loads_everywhere(tmp_path):
    from transformers import PreTrainedTokenizerFast

    corpus = Corpus("test", (samples.corpus("multilingual").text[::25], *TEXTS[:5]))
    trained = [
        train(corpus, Settings(700, key, split, special=("<s>",))).tokenizer()
        for key, trainer in TRAINERS.items()
        for split in (
            [None, *SPLITS, r"[^a ]\W|\p{S}+| ."] if "split" in trainer.options else [None]
        )
    ]
    paths = [tmp_path / f"{number}.json" for number in range(len(trained))]
    for path, tokenizer in zip(paths, trained, strict=True):
        path.write_text(tokenizer_json(tokenizer), "utf-8")
    unmarked = [text.replace("▁", " ") for text in TEXTS]
    results = ids_in_tokenizers_1(paths, TEXTS + unmarked)
    for path, tokenizer, expected in zip(paths, trained, results, strict=True):
        reloaded = read_vocabulary(path)
        assert ids_of(reloaded, TEXTS + unmarked) == expected, path.name
        assert ids_of(tokenizer, unmarked) == expected[len(TEXTS) :], path.name
        assert reloaded.local == tokenizer.local
        theirs = PreTrainedTokenizerFast(tokenizer_file=str(path))  # on tokenizers 0.23
        assert theirs(TEXTS + unmarked)["input_ids"] == expected, path.name


def test_an_extended_roberta_keeps_its_pair_template(real, tmp_path):
    base = ours("roberta-base/tokenizer.json")
    extended = extend(base, [samples.corpus("multilingual").text], 20).tokenizer()
    (path := tmp_path / "tokenizer.json").write_text(tokenizer_json(extended), "utf-8")
    assert ids_in_tokenizers_1([path], TEXTS) == [ids_of(extended)]
    expected = tokenizers.Tokenizer.from_file(str(real("roberta-base/tokenizer.json")))
    # A folder without tokenizer.json has no pair template to keep.
    for text in (path.read_text("utf-8"), tokenizer_json(replace(base, pair_template=()))):
        pair, wanted = (
            tokenizers.Tokenizer.from_str(text).encode("a", "b"),
            expected.encode("a", "b"),
        )
        assert (pair.ids, pair.type_ids) == (wanted.ids, wanted.type_ids)
