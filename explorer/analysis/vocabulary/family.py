"""One token among the others: what it is made of, and what it is part of."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.vocabulary.example import example
from explorer.analysis.vocabulary.index import PARTIAL, UNREACHABLE, Index
from explorer.analysis.vocabulary.reach import reason
from explorer.display.text import counted
from explorer.engine.arrays import Ints, code_points
from explorer.engine.models.bpe import BPE
from explorer.engine.models.unigram import Unigram
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.trace import LONGEST_TRACED, last_merge
from explorer.engine.vocabulary import Kind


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
        remark = "Partial UTF-8: it is not whole text on its own"
    if not all(parent in tokenizer.vocabulary for parent in parents):
        parents = []
    noun = "merge" if isinstance(tokenizer.model, BPE) else "longer token"
    part_of = f"Part of {counted(len(children), noun) if len(children) else 'no ' + noun}"
    return Family(token_id, remark, title, parents, part_of, children, example(index, token_id))


def _parents(index: Index, token_id: int) -> tuple[str, list[int]]:
    model, spelling = index.tokenizer.model, index.tokenizer.vocabulary.spelling(token_id)
    if not index.compound[token_id] or len(spelling) > LONGEST_TRACED:
        return "", []
    if isinstance(model, BPE):
        if merge := last_merge(model, token_id, spelling):
            return f"Merge {merge.rank + 1:,} joins", [merge.left, merge.right]
        return "Merging stops at", [id_ for id_, *_ in model.merges.apply(model.symbols(spelling))]
    if isinstance(model, Unigram):
        return "Best cut without it", _next_best(model, spelling)
    if isinstance(model, WordPiece):
        return "Longest matches without it", _shorter_matches(model, spelling)
    return "", []


def _next_best(model: Unigram, piece: str) -> list[int]:
    lattice = model.lattice(code_points(piece), np.array([0, len(piece)]))
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for id_, start, end, score in zip(*(column.tolist() for column in lattice), strict=True):
        if start in best and end - start < len(piece):
            path = best[start][0] + score, [*best[start][1], id_]
            best[end] = max(best.get(end, path), path)
    return best.get(len(piece), (0.0, []))[1]


def _shorter_matches(model: WordPiece, spelling: str) -> list[int]:
    prefix, ids, rest = model.continuing_subword_prefix, list[int](), spelling
    while rest != prefix:
        shortest = len(prefix) * rest.startswith(prefix)
        heads = (rest[:end] for end in range(len(rest), shortest, -1))
        if not (head := next((h for h in heads if h in model.ids and h != spelling), "")):
            return []
        ids.append(model.ids[head])
        rest = prefix + rest[len(head) :]
    return ids


def _children(index: Index, token_id: int) -> Ints:
    model, vocabulary = index.tokenizer.model, index.tokenizer.vocabulary
    if isinstance(model, BPE):
        merges = model.reachable
        return np.unique(merges.results[(merges.lefts == token_id) | (merges.rights == token_id)])
    inside, same = index.data.find(vocabulary.bytes_of(token_id))
    return np.flatnonzero(inside & ~same & (vocabulary.kinds == Kind.NORMAL))
