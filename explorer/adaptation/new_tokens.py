"""How often the corpus uses the tokens that a run learned."""

from dataclasses import dataclass

import numpy as np

from explorer.adaptation.curve import sizes_of
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run

RARE = 10  # uses in the whole corpus; with fewer, a model can hardly learn the token's embedding


@dataclass(frozen=True)
class NewTokens:
    uses: dict[int, int]
    """By id, how often the finished vocabulary uses each learned token on the corpus.

    Added tokens, and the alphabet of a new vocabulary, are not learned.
    """

    @property
    def count(self) -> int:
        return len(self.uses)

    @property
    def rare(self) -> int:
        return sum(times < RARE for times in self.uses.values())

    @property
    def unused(self) -> int:
        """Those that are only steps towards longer tokens."""
        return sum(times == 0 for times in self.uses.values())


def new_tokens(run: Run, step: int | None = None) -> NewTokens:
    """Only BPE adds tokens to an alphabet, so other models have none."""
    if not isinstance(run, BpeHistory):
        return NewTokens({})
    step = run.steps if step is None else step
    words = run.start.words
    inside = words.symbols >= 0
    uses = np.bincount(words.symbols[inside], words.weights()[inside], run.size_at(step))
    for number, merge in enumerate(run.merges[:step]):
        uses[merge.token] = made = run.lengths[number] - run.lengths[number + 1]
        uses[merge.top[0].left] -= made
        uses[merge.top[0].right] -= made
    return NewTokens({id: int(uses[id]) for id in range(sizes_of(run).start, len(uses))})
