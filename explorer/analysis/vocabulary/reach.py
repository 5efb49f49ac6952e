"""Finds the tokens that a model has but never emits."""

from collections.abc import Sequence

import numpy as np

from explorer.engine.arrays import Mask
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks
from explorer.translation import _


def unreachable(tokenizer: Tokenizer, texts: Sequence[str], compound: Mask) -> Mask:
    """Marks the ids that are never emitted. `compound` marks the tokens of several symbols."""
    normal: Mask = tokenizer.vocabulary.kinds == Kind.NORMAL
    found = tokenizer.model.unreachable(normal & compound)
    return normal & _cut_apart(tokenizer, texts) if found is None else found


def reason(tokenizer: Tokenizer, token_id: int) -> str:
    if tokenizer.vocabulary.kind(token_id) == Kind.UNUSED:
        return _("Unreachable: the vocabulary marks it as unused")
    return tokenizer.model.why_unreachable()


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
