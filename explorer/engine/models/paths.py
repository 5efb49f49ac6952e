"""The best paths through the lattice of one word, for explaining Unigram."""

import heapq
from dataclasses import dataclass

from explorer.engine.models.model import Model, Token, Trace

_PATHS = 5


@dataclass(frozen=True)
class Edge:
    token: Token  # the id is -1 over a character that is no piece
    score: float


@dataclass(frozen=True)
class LatticeTrace(Trace):
    """The steps of Unigram: every piece that fits, and the best paths through them."""

    edges: tuple[Edge, ...]
    paths: tuple[tuple[Edge, ...], ...]  # the one taken, then the next best


def best_paths(model: Model, text: str, edges: list[Edge], ids: tuple[int, ...]) -> LatticeTrace:
    """The path that gave these ids, and the best of the others."""
    best: list[list[tuple[float, tuple[Edge, ...]]]] = [[(0.0, ())], *([] for _ in text)]
    for edge in edges:
        _, start, end = edge.token
        longer = [(score + edge.score, (*path, edge)) for score, path in best[start]]
        best[end] = heapq.nlargest(_PATHS, best[end] + longer, key=lambda entry: entry[0])
    # Rounding decides a near-tie, so the path that was taken is read from the ids.
    taken = _path_of(model, text, edges, ids) or best[-1][0][1]
    others = [path for _, path in best[-1] if path != taken]
    return LatticeTrace(tuple(edges), (taken, *others[: _PATHS - 1]))


def _path_of(model: Model, text: str, edges: list[Edge], ids: tuple[int, ...]) -> tuple[Edge, ...]:
    """The best path that spells these ids, or nothing."""
    paths: list[dict[tuple[int, bool], tuple[float, tuple[Edge, ...]]]] = [
        {} for _ in range(len(text) + 1)
    ]
    paths[0][0, False] = 0.0, ()  # by (ids used, whether the last was the unknown token)
    for edge in edges:
        id_, start, end = edge.token
        unknown = id_ in (-1, model.unk_id)
        spelled = (model.fallback(text[start:end]) or [model.unknown(text)]) if unknown else [id_]
        fusing = spelled == [model.unk_id]
        for (used, after_unknown), (score, path) in paths[start].items():
            own = [] if fusing and after_unknown else spelled
            if list(ids[used : used + len(own)]) == own:
                state, total = (used + len(own), fusing), score + edge.score
                if state not in paths[end] or total > paths[end][state][0]:
                    paths[end][state] = total, (*path, edge)
    return next((path for (used, _), (_, path) in paths[-1].items() if used == len(ids)), ())
