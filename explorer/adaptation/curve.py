"""The size curve: what a text costs at every step of a BPE run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.engine.arrays import Ints
from explorer.progress import blocks
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run
from explorer.training.trainer import train

ENOUGH = 0.9  # of what all the merges save; the size that reaches it is recommended


@dataclass(frozen=True, eq=False)
class SizeCurve:
    """One point for each size of a BPE run. Other models have only the point of their result."""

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
    by_step = np.array(tokens[::-1])
    if run.missing.characters:
        return _with_characters(run, by_step, uses)
    base = run.settings.base
    first = run.size_at(0) - len(base.vocabulary) if base else 0  # special and added tokens
    return SizeCurve(first + np.arange(steps + 1), by_step)


def _with_characters(run: BpeHistory, by_step: Ints, uses: list[int]) -> SizeCurve:
    """A smaller SentencePiece extension has fewer missing characters, and so room for more merges.

    The characters that it leaves out are spelled as the base spells them. They are too rare to be
    part of its merges.
    """
    base, first = run.settings.base, run.first_character
    assert base
    savings = [
        uses[id] * (len(base.model.tokenize_word(run.spellings[id])) - 1)
        for id in range(first, run.size_at(0))
    ]
    saved = np.cumsum([0, *savings])
    rooms = np.arange(run.settings.vocab_size - first + 1)
    characters = np.array([run.missing.taken(room) for room in rooms.tolist()])
    steps = np.minimum(rooms - characters, run.steps)
    tokens = by_step[steps] + saved[-1] - saved[characters]
    return SizeCurve(first - len(base.vocabulary) + rooms, tokens)


def sizes_of(run: Run) -> range:
    """The sizes that can be chosen along the curve."""
    size = run.size_at(run.steps)
    if not isinstance(run, BpeHistory):
        return range(size, size + 1)
    return range(run.first_character if run.settings.base else run.size_at(0), size + 1)


def at_size(run: Run, size: int) -> tuple[Run, int]:
    """The run and the step that hold what training this size gives."""
    if size == run.size_at(run.steps):
        return run, run.steps
    if isinstance(run, BpeHistory) and run.missing.characters:
        taken = run.missing.taken(size - run.first_character)
        if run.first_character + taken != run.size_at(0):
            smaller = train(run.corpora, replace(run.settings, vocab_size=size))
            smaller.name, smaller.corpus, smaller.notes = run.name, run.corpus, run.notes
            return smaller, smaller.steps
    return run, size - run.size_at(0)
