"""Changes to the model, and the texts in which they are likely to show."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from explorer.analysis.diff.merges import merge_changes
from explorer.analysis.diff.scores import score_changes
from explorer.analysis.diff.sides import Side
from explorer.analysis.vocabulary.example import texts_holding
from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.models.unigram import Unigram
from explorer.engine.vocabulary import Kind
from explorer.translation import _

_OPTIONS = ("name", "byte_fallback", "fuse_unk", "ignore_merges", "max_input_chars_per_word")
_MOST_TEXTS = 30_000


class ModelChanges(NamedTuple):
    lines: list[str]
    texts: Iterable[str]


def model_changes(a: Side, b: Side) -> ModelChanges:
    """Only among the tokens that both have: the others are told of as added or removed."""
    first, second = a.tokenizer.model, b.tokenizer.model
    lines: list[str] = []
    if isinstance(first, BPE) and isinstance(second, BPE):
        lines, words = merge_changes(a, b, first, second)
    elif isinstance(first, Unigram) and isinstance(second, Unigram):
        lines, words = score_changes(a, b, first, second)
    else:  # nothing to compare but what they do
        words = iter(a.data[:: len(a.data) // 5_000 + 1])
    options = list(_options(first, second))
    if getattr(first, "ignore_merges", False) != getattr(second, "ignore_merges", False):
        words = chain(_unmerged(a), _unmerged(b), words)
    return ModelChanges(lines + options, islice(_as_texts(words), _MOST_TEXTS))


def _options(first: Model, second: Model) -> Iterator[str]:
    for option in _OPTIONS:
        values = getattr(first, option, None), getattr(second, option, None)
        if None not in values and values[0] != values[1]:
            shown = "type" if option == "name" else option
            yield _("{option} is {a} in A and {b} in B.").format(
                option=shown, a=values[0], b=values[1]
            )


def _as_texts(words: Iterable[bytes]) -> Iterator[str]:
    """Also after a line end and before a letter: a whole pre-token may be looked up unmerged."""
    for word in filter(None, words):
        texts = list(islice(texts_holding(word), 2))
        yield from dict.fromkeys([*texts, *(f"\n{text}q" for text in texts[-1:])])


def _unmerged(side: Side) -> Iterator[bytes]:
    normal = side.tokenizer.vocabulary.kinds == Kind.NORMAL
    if (found := side.tokenizer.model.unreachable(normal)) is not None:
        yield from (side.data[id_] for id_ in np.flatnonzero(found)[-1_000:].tolist())
