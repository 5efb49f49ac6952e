"""Finds the tokens that a model has but does not arrive at."""

from collections.abc import Sequence

import numpy as np

from explorer.engine.arrays import Mask
from explorer.engine.models.bpe import BPE
from explorer.engine.models.unigram import Unigram
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks


def unreachable(tokenizer: Tokenizer, texts: Sequence[str], compound: Mask) -> Mask:
    """By id. `compound` marks the tokens of more than one of the model's symbols."""
    model = tokenizer.model
    normal: Mask = tokenizer.vocabulary.kinds == Kind.NORMAL
    if isinstance(model, BPE):
        return normal & compound & ~np.isin(np.arange(len(texts)), model.reachable.results)
    if isinstance(model, Unigram):
        return _outscored(model, normal & compound)
    return normal & _cut_apart(tokenizer, texts)


def reason(tokenizer: Tokenizer, token_id: int) -> str:
    model = tokenizer.model
    if tokenizer.vocabulary.kind(token_id) == Kind.UNUSED:
        return "Unreachable: the vocabulary marks it as unused"
    if isinstance(model, BPE):
        if model.ignore_merges:
            return "No merge reaches it: it appears only as a whole pre-token"
        return "Unreachable: no merge leads to it"
    if isinstance(model, Unigram):
        return "Unreachable: other pieces spell it with a better score"
    return "Unreachable: its text is changed or cut apart before the model sees it"


def _outscored(model: Unigram, candidates: Mask) -> Mask:
    """A piece that loses on its own spelling loses everywhere."""
    result, ids = candidates.copy(), np.flatnonzero(candidates)
    for block in blocks(len(ids), 4_000):
        words = [model.pieces[id_] for id_ in ids[block].tolist()]
        result[model.tokenize_words(words).ids] = False
    return result


def _cut_apart(tokenizer: Tokenizer, texts: Sequence[str]) -> Mask:
    """For models that look text up: tokens that no pre-token can hold, such as [unused0]."""
    vocabulary, prefix = tokenizer.vocabulary, tokenizer.model.continuing_subword_prefix
    result = np.zeros(len(texts), np.bool_)
    if vocabulary.byte_level or vocabulary.space_mark:
        return result  # their pre-tokens are respelled, so the test below would not hold
    for block in blocks(len(texts), 2_000):
        words = [
            text[:1] + text if spelling == prefix + text and prefix else text
            for text, spelling in zip(texts[block], vocabulary.spellings[block], strict=True)
        ]
        seen = set(tokenizer.pre_tokenize(words))
        result[block] = [word not in seen for word in words]
    return result
