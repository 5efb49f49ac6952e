"""How often the corpus uses the tokens that a run learned."""

from dataclasses import dataclass

import numpy as np

from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run

RARE = 10  # uses in the whole corpus; with fewer, a model can hardly learn the token's embedding


@dataclass(frozen=True)
class NewTokens:
    count: int
    """The learned ones. Special tokens, and the alphabet of a new vocabulary, are not counted."""
    rare: int
    """Used fewer than RARE times when the finished vocabulary encodes the corpus."""
    unused: int
    """The rare ones that it never uses, as they are only steps towards longer tokens."""


def new_tokens(run: Run, step: int | None = None) -> NewTokens:
    """Only BPE adds tokens to an alphabet, so other models have none."""
    if not isinstance(run, BpeHistory):
        return NewTokens(count=0, rare=0, unused=0)
    step = run.steps if step is None else step
    words, base = run.start.words, run.settings.base
    inside = words.symbols >= 0
    uses = np.bincount(words.symbols[inside], words.weights()[inside], run.size_at(step))
    characters = np.flatnonzero(uses)
    characters = characters[characters >= (len(base.vocabulary) if base else len(uses))]
    for number, merge in enumerate(run.merges[:step]):
        uses[merge.token] = made = run.lengths[number] - run.lengths[number + 1]
        uses[merge.top[0].left] -= made
        uses[merge.top[0].right] -= made
    new = np.append(uses[characters], uses[run.size_at(0) :])
    return NewTokens(len(new), int((new < RARE).sum()), int((new == 0).sum()))
