"""BPE training as a textbook gives it: count every pair, merge the winner, start again.

`merging` reaches the same result without recounting, and the tests hold it to this module.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

Word = tuple[int, ...]
Pair = tuple[int, int]


def count_pairs(words: list[tuple[Word, int]]) -> Counter[Pair]:
    """How often each pair stands side by side, in order of first sight. Overlaps count.

    >>> count_pairs([((7, 7, 7), 5)])
    Counter({(7, 7): 10})
    """
    counts: Counter[Pair] = Counter()
    for word, frequency in words:
        for pair in pairwise(word):
            counts[pair] += frequency
    return counts


def merge(word: Word, pair: Pair, token: int) -> Word:
    """Replace the pair with the token, from left to right.

    >>> merge((7, 7, 7), (7, 7), 8)
    (8, 7)
    """
    merged: list[int] = []
    for symbol in word:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] = token
        else:
            merged.append(symbol)
    return tuple(merged)


def learn(
    words: list[tuple[Word, int]], spellings: list[str], first_seen: bool = False
) -> Iterator[tuple[list[tuple[Pair, int]], list[tuple[Word, int]]]]:
    """For each merge, the pairs in order of merit (the winner first) and the words it leaves."""
    spellings = list(spellings)
    while True:
        ranking = [
            ((left, right), count)
            for (left, right), count in count_pairs(words).items()
            if spellings[left] + spellings[right] not in spellings
        ]
        if not ranking:
            return
        if not first_seen:
            ranking.sort()
        ranking.sort(key=lambda entry: -entry[1])
        (left, right), _ = ranking[0]
        words = [(merge(word, (left, right), len(spellings)), n) for word, n in words]
        spellings.append(spellings[left] + spellings[right])
        yield ranking, words
