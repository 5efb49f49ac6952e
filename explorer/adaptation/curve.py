"""The size curve: what a text costs at every step of a BPE run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import Ints
from explorer.progress import blocks
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run

ENOUGH = 0.9  # of what all the merges save; the size that reaches it is recommended


@dataclass(frozen=True, eq=False)
class SizeCurve:
    """One point for each merge of the run. Other models have only the point of their result."""

    added: Ints
    """Tokens beyond those of the extended vocabulary, or else of the alphabet."""
    tokens: Ints

    def up_to(self, added: int) -> "SizeCurve":
        """The points with at most so many added, or else the first."""
        points = max(1, int((self.added <= added).sum()))
        return SizeCurve(self.added[:points], self.tokens[:points])

    def enough(self, share: float = ENOUGH) -> int:
        """The fewest added tokens that bring this share of what all the merges save."""
        saved = self.tokens[0] - self.tokens
        return int(self.added[np.argmax(saved >= share * saved[-1])])


def size_curve(run: Run, texts: Sequence[str]) -> SizeCurve:
    """Encodes the texts once, with the last vocabulary, and then undoes the merges in turn.

    Undoing a merge turns each use of its token into a use of both its parts: one token more.
    """
    steps = run.steps
    tokenizer, totals = run.tokenizer(steps), np.zeros(run.size_at(steps), np.int64)
    for block in blocks(len(texts), 2_000):
        ids = np.concatenate([each.id_array for each in tokenizer.encode_batch(texts[block])])
        totals += np.bincount(ids, minlength=len(totals))
    uses, tokens = totals.tolist(), [int(totals.sum())]
    if not isinstance(run, BpeHistory):
        return SizeCurve(np.array([0]), np.array(tokens))
    for merge in reversed(run.merges[:steps]):
        uses[merge.top[0].left] += uses[merge.token]
        uses[merge.top[0].right] += uses[merge.token]
        tokens.append(tokens[-1] + uses[merge.token])
    return SizeCurve(run.first_added + np.arange(steps + 1), np.array(tokens[::-1]))
