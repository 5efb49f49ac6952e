"""Finds the tokens that a token is made of, and those that it is part of."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.vocabulary.example import example
from explorer.analysis.vocabulary.index import PARTIAL, UNREACHABLE, Index
from explorer.analysis.vocabulary.reach import reason
from explorer.engine.arrays import Ints
from explorer.engine.trace import LONGEST_TRACED
from explorer.engine.vocabulary import Kind
from explorer.translation import _


@dataclass(frozen=True, eq=False)
class Family:
    id: int
    remark: str
    parents_title: str
    parents: list[int]
    children_title: str
    children: Ints  # BPE: what one more merge makes of it. Otherwise: the tokens that contain it
    example: str  # a text that gives the token, if one was found


def family_of(index: Index, token_id: int) -> Family:
    tokenizer = index.tokenizer
    title, parents, children = "", list[int](), np.empty(0, np.int64)
    if tokenizer.vocabulary.kind(token_id) in (Kind.NORMAL, Kind.UNUSED):
        title, parents = _parents(index, token_id)
        children = _children(index, token_id).astype(np.int64)
    remark = ""
    if index.kinds[UNREACHABLE][token_id]:
        remark = reason(tokenizer, token_id)
    elif index.kinds[PARTIAL][token_id]:
        remark = _("Partial UTF-8: it is not whole text on its own")
    if not all(parent in tokenizer.vocabulary for parent in parents):
        parents = []
    part_of = tokenizer.model.describe_children(len(children))
    return Family(token_id, remark, title, parents, part_of, children, example(index, token_id))


def _parents(index: Index, token_id: int) -> tuple[str, list[int]]:
    model, spelling = index.tokenizer.model, index.tokenizer.vocabulary.spelling(token_id)
    if not index.compound[token_id] or len(spelling) > LONGEST_TRACED:
        return "", []
    return model.parents(token_id, spelling)


def _children(index: Index, token_id: int) -> Ints:
    model, vocabulary = index.tokenizer.model, index.tokenizer.vocabulary
    if (built := model.children(token_id)) is not None:
        return built
    inside, same = index.data.find(vocabulary.bytes_of(token_id))
    return np.flatnonzero(inside & ~same & (vocabulary.kinds == Kind.NORMAL))
