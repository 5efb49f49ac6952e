"""The Unigram trainer (Kudo, 2018): estimate probabilities by EM, prune, and repeat."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import Ints, runs
from explorer.training.arrays import Floats
from explorer.training.bpe.words import Words
from explorer.training.unigram.candidates import Candidates
from explorer.training.unigram.lattice import Lattice

KEPT_PER_ROUND = 0.75
EM_STEPS = 2
_UNUSED = 0.5  # expected uses below which a piece goes without waiting its turn
_FEWEST_USES = 0.01  # keeps the probability of an unused piece above zero
_LONGEST_TEXT = 256  # longer words are trained on in stretches, which bounds the lockstep


@dataclass(frozen=True)
class Round:
    """The vocabulary after a round. Round 0 has all the candidates."""

    pieces: Ints
    """Candidate numbers, ascending."""
    scores: Floats
    """Their log-probabilities."""
    pruned: Ints
    """The candidates that this round removed, the most missed first."""
    pruned_scores: Floats
    corpus_length: int


def rounds(words: Words, candidates: Candidates, size: int) -> Iterator[Round]:
    """Prune the candidates down to `size`. Single symbols always stay."""
    starts, lengths, weights = _stretches(words)
    corpus = Lattice(candidates, starts, lengths)
    longer = np.flatnonzero(candidates.lengths > 1)
    parts = Lattice(candidates, candidates.places[longer], candidates.lengths[longer], True)
    alive = np.ones(len(candidates.counts), bool)
    scores = _log_probabilities(np.multiply(candidates.counts, candidates.lengths, dtype=float))
    pruned = longer[:0]
    while True:
        pruned_scores = scores[pruned]
        for _ in range(EM_STEPS):
            uses = corpus.expected_counts(scores, weights)
            scores = _log_probabilities(uses)
        pieces = np.flatnonzero(alive)
        corpus_length = int(corpus.best_paths(scores)[1] @ weights)
        yield Round(pieces, scores[pieces], pruned, pruned_scores, corpus_length)
        if len(pieces) <= size:
            return

        # The likelihood lost if every use of a piece took the best other cut of its text.
        loss = np.full(len(alive), np.inf)
        loss[longer] = uses[longer] * (scores[longer] - parts.best_paths(scores)[0])
        loss[longer[uses[longer] < _UNUSED]] -= loss[longer].max() + 1
        in_use = int(np.count_nonzero(alive & ((uses >= _UNUSED) | (candidates.lengths == 1))))
        keep = max(size, min(in_use, int(len(pieces) * KEPT_PER_ROUND)))
        pruned = pieces[np.argsort(-loss[pieces], kind="stable")[keep:]]
        alive[pruned] = False
        corpus.keep(alive)
        parts.keep(alive)


def _log_probabilities(uses: Floats) -> Floats:
    # Six decimals are read back exactly by every JSON parser, including that of tokenizers.
    scores: Floats = np.log(np.maximum(uses, _FEWEST_USES) / max(1.0, uses.sum())).round(6)
    return scores


def _stretches(words: Words) -> tuple[Ints, Ints, Ints]:
    per_word = -(-words.lengths // _LONGEST_TEXT)
    word = np.repeat(np.arange(len(words)), per_word)
    offsets = runs(np.zeros_like(per_word), per_word) * _LONGEST_TEXT
    lengths = np.minimum(_LONGEST_TEXT, words.lengths[word] - offsets)
    return words.starts[word] + offsets, lengths, words.counts[word]
