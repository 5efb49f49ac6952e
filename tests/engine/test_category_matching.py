import random

import pytest
import tokenizers

from explorer.engine.arrays import slices
from explorer.engine.segments import Segments
from explorer.engine.stages.patterns import GPT2, NAMED, Pattern
from explorer.engine.stages.pre_tokenizers import Split
from tests.texts import FRAGMENTS, seeded_texts


@pytest.mark.parametrize("chunk", [7, 100_000])
@pytest.mark.parametrize("name", NAMED)
def test_a_named_pattern_splits_as_in_oniguruma(name, chunk, monkeypatch):
    monkeypatch.setattr("explorer.engine.stages.category_matching._CHUNK", chunk)
    runs = [" " * 9, " \n" * 5, "中ABCDEFGHI", "1" * 11, "'S", "ſ", "\x1c", "ǅ", "ʰ"]
    texts = seeded_texts(9, 300, fragments=FRAGMENTS + runs * 3)
    theirs = tokenizers.pre_tokenizers.Split(tokenizers.Regex(NAMED[name]), "isolated")
    expected = [word for text in texts for word, _ in theirs.pre_tokenize_str(text)]
    assert Split(Pattern(NAMED[name])).apply(Segments.of(texts)).words() == expected
    starts, ends, _segment = Pattern(NAMED[name]).find(Segments.of(texts))
    assert slices("".join(texts), starts, ends) == expected


def test_gpt2_splits_contractions_and_spaces_as_in_oniguruma():
    rng = random.Random(0)
    bits = [*"''''   stmdrvelS1!中ि²\n\t\x1c\x85\xa0\u180e\u3000", "re", "ve", "ll"]
    theirs = tokenizers.pre_tokenizers.Split(tokenizers.Regex(GPT2), "isolated")
    for _round in range(1000):
        texts = ["".join(rng.choices(bits, k=rng.randrange(9))) for _ in range(rng.randrange(12))]
        expected = [word for text in texts for word, _ in theirs.pre_tokenize_str(text)]
        assert Split(Pattern(GPT2)).apply(Segments.of(texts)).words() == expected, texts
