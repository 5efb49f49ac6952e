from itertools import pairwise

from explorer.analysis.compare.differences import differences
from tests.references import ours
from tests.texts import seeded_texts

NAMES = ["gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json", "t5-small/tokenizer.json"]


def test_a_dropped_space_is_no_difference():
    text = "the cat unhappiness sat"
    found = differences([ours(name).encode(text) for name in NAMES[:2]], len(text))
    assert [text[slice(*found.span(n))] for n in range(len(found))] == [" unhappiness"]


def test_the_differences_are_those_of_a_plain_search():
    for text in seeded_texts(63, 60):
        encodings, size = [ours(name).encode(text) for name in NAMES], len(text.encode())
        found = differences(encodings, size)
        spans = [[(a, b) for a, b in encoding.spans if a < b] for encoding in encodings]
        holders = set()
        for own, unshared in zip(spans, found.unshared, strict=True):
            others = [span for each in spans if each is not own for span in each]
            assert unshared.tolist() == [
                left
                for (_, left), (right, _) in pairwise([(0, 0), *own, (size, size)])
                if any(a < left <= right < b for a, b in others)
            ]
            holders |= {found.at(offset) for offset in unshared.tolist()}
        assert holders == set(range(len(found))), ascii(text)
