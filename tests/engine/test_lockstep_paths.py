"""The fast ways for many words give what the plain ways give for each."""

import random

import pytest
import tokenizers

from explorer.engine.models.model import Model, listed
from explorer.engine.models.unigram import Unigram
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.segments import Segments
from explorer.engine.stages.patterns import DEEPSEEK_V3, Pattern
from explorer.engine.stages.pre_tokenizers import Split
from tests.texts import seeded_texts


def strings(chance, letters, longest, count):
    return ["".join(chance.choices(letters, k=chance.randint(1, longest))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(3))
def test_unigram_with_many_ties(seed):
    chance = random.Random(seed)
    pieces = ["<unk>", *dict.fromkeys(strings(chance, "abc", 3, 20))]
    model = Unigram(pieces, [-chance.randint(1, 4) / 10 for _ in pieces], unk_id=0)
    words = strings(chance, "aabbcx", 9, 300)
    assert listed(model.tokenize_words(words)) == listed(Model.tokenize_words(model, words))


@pytest.mark.parametrize("prefix", ["##", "", "a"])
@pytest.mark.parametrize("seed", range(3))
def test_wordpiece(seed, prefix):
    chance = random.Random(seed)
    pieces = strings(chance, "ab#", 3, 15) + [prefix + s for s in strings(chance, "ab#", 3, 15)]
    ids = {piece: 2 * n for n, piece in enumerate(dict.fromkeys(["[UNK]", *pieces]))}
    model, words = WordPiece(ids, "[UNK]", prefix, 7), strings(chance, "aaabbb##x", 9, 1_500)
    assert listed(model.tokenize_words(words)) == listed(Model.tokenize_words(model, words))


@pytest.mark.parametrize("source", [DEEPSEEK_V3, r"\p{N}{1,3}", "[一-龥ぁ-ゟ]+", r"[^a\s]{1,2}"])
def test_quick_cuts_equal_the_references(source):
    texts = seeded_texts(0, 200)
    theirs = tokenizers.pre_tokenizers.Split(tokenizers.Regex(source), "isolated")
    expected = [word for text in texts for word, _ in theirs.pre_tokenize_str(text)]
    assert Split(Pattern(source)).apply(Segments.of(texts)).words() == expected
