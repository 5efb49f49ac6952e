"""Scores that two Unigram models do not share, and words in which that may show."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

import numpy as np

from explorer.analysis.diff.probes import in_turn
from explorer.analysis.diff.sides import Side
from explorer.analysis.diff.tokens import listed
from explorer.engine.models.unigram import Unigram
from explorer.engine.vocabulary import Kind
from explorer.translation import ngettext


def score_changes(
    a: Side, b: Side, first: Unigram, second: Unigram
) -> tuple[list[str], Iterator[bytes]]:
    """Compared as float32, which is all that a SentencePiece file holds."""
    ids = np.flatnonzero((a.other >= 0) & (a.tokenizer.vocabulary.kinds == Kind.NORMAL))
    ids = ids[(ids < len(first.scores)) & (a.other[ids] < len(second.scores))]
    ours = first.scores[ids].astype(np.float32)
    theirs = second.scores[a.other[ids]].astype(np.float32)
    rows = np.argsort(-abs(ours - theirs), kind="stable")[: np.count_nonzero(ours != theirs)]
    if not len(rows):
        return [], iter(())
    message = ngettext(
        "{count:,} token has another score: {tokens}",
        "{count:,} tokens have other scores: {tokens}",
        len(rows),
    )
    shown = [f"{a.label(ids[row])} {ours[row]!s} → {theirs[row]!s}" for row in rows[:10]]
    changed = [a.data[id_] for id_ in ids[rows[:2_000]].tolist()]
    likeliest = [a.data[id_] for id_ in ids[np.argsort(-ours)].tolist()]
    rivals = in_turn(_overlapping(piece, likeliest) for piece in changed[:5])
    return [message.format(count=len(rows), tokens=listed(shown))], chain(changed, rivals)


def _overlapping(piece: bytes, pieces: Sequence[bytes]) -> Iterator[bytes]:
    """Texts in which other pieces compete with this one for its characters."""
    heads = tuple(piece[:size] for size in range(1, len(piece)))
    tails = tuple(piece[size:] for size in range(1, len(piece)))
    ending = [each for each in pieces if each.endswith(heads)]
    starting = [each for each in pieces if each.startswith(tails)]
    before = [each[: -len(head)] for each in ending for head in heads if each.endswith(head)]
    after = [each[len(tail) :] for each in starting for tail in tails if each.startswith(tail)]
    yield from in_turn(
        [
            (each for each in pieces if piece in each),
            (each + piece for each in before),
            (piece + each for each in after),
            (x + piece + y for x, y in product(before[:60], after[:60])),
        ]
    )
