import random
from itertools import islice

import numpy as np
import pytest

from explorer.training.bpe import best_pairs as ranking
from explorer.training.bpe import merging, textbook
from explorer.training.bpe.merging import NEVER, TOP_PAIRS, Merger
from explorer.training.bpe.words import Words


def generated(seed):
    """Small alphabets give runs and ties, and large ones give long batches."""
    rng = random.Random(seed)
    size = rng.choice([1, 2, 3, 8, 30, 150, 400])
    spellings = [chr(0x100 + i) for i in range(size)]
    words = [
        (tuple(rng.choices(range(size), k=rng.randint(1, 9))), rng.choice([1, 1, 2, 3, 50]))
        for _ in range(rng.randint(0, 80))
    ]
    for word, _ in words[: rng.choice([0, 8])]:  # tokens that exist already
        spellings.append("".join(spellings[symbol] for symbol in word[: rng.randint(2, 3)]))
    return words, spellings


@pytest.mark.parametrize("first_seen", [False, True])
@pytest.mark.parametrize("shortlist", [64, 1024])
def test_the_fast_trainer_equals_the_textbook_at_every_step(first_seen, shortlist, monkeypatch):
    monkeypatch.setattr(ranking, "SHORTLIST", shortlist)
    monkeypatch.setattr(merging, "LOOK", shortlist // 2)
    for seed in range(24):
        plain, spellings = generated(seed + shortlist)
        words = Words.of(
            np.array([symbol for word, _ in plain for symbol in word], int),
            np.array([len(word) for word, _ in plain], int),
            np.array([count for _, count in plain], int),
        )
        joined_at = np.full(len(words.symbols), NEVER, np.int32)
        fast = islice(Merger(words, spellings, 0, first_seen).merges(joined_at), 120)
        slow = islice(textbook.learn(plain, spellings, first_seen), 120)
        for step, (merge, (top, after)) in enumerate(zip(fast, slow, strict=True), 1):
            assert [((a, b), n) for a, b, n in merge.top] == top[:TOP_PAIRS], (seed, step)
            assert merge.corpus_length == sum(len(word) * n for word, n in after)
            tokens = np.count_nonzero((joined_at > step) & (words.symbols >= 0))
            assert tokens == sum(len(word) for word, _ in after)
