"""BPE encoding as a textbook gives it: find the pair that was learned first, join it, start again.

`merges` reaches the same tokens with a heap, and `lockstep` for many words at once. The tests hold
both to this module. How the merges are learned is in `training/bpe/textbook.py`.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise


def encode(word: Sequence[str], ranks: Mapping[tuple[str, str], int]) -> list[str]:
    """Cuts one pre-token into tokens. `ranks` numbers the merges in the order they were learned.

    >>> encode("lower", {("l", "o"): 0, ("e", "r"): 1, ("lo", "w"): 2})
    ['low', 'er']

    The lowest rank wins wherever it stands, and of equal ranks the leftmost:

    >>> encode("abc", {("b", "c"): 0, ("a", "b"): 1})
    ['a', 'bc']
    >>> encode("aaa", {("a", "a"): 0})
    ['aa', 'a']
    """
    tokens = list(word)
    while True:
        merges = [(ranks[pair], at) for at, pair in enumerate(pairwise(tokens)) if pair in ranks]
        if not merges:
            return tokens
        _rank, at = min(merges)
        tokens[at : at + 2] = [tokens[at] + tokens[at + 1]]
