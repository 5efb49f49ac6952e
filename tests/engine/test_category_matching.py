import pytest
import tokenizers

from explorer.engine.segments import Segments
from explorer.engine.stages.patterns import NAMED, Pattern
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
    assert [word for text in texts for word in Pattern(NAMED[name]).matches(text)] == expected
