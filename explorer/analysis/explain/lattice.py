"""Lays out and explains the lattice of Unigram."""

from explorer.analysis.explain.figure import Explanation
from explorer.analysis.explain.layout import (
    Tile,
    TileRow,
)
from explorer.display.text import quoted, visible
from explorer.engine.models.paths import Edge, LatticeTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.translation import _

MOST_PATHS = 4


def explain(
    tokenizer: Tokenizer, trace: PreTokenTrace, steps: LatticeTrace, index: int
) -> Explanation:
    taken = _places(tokenizer, trace, steps.paths[0])
    headings = {0: _("Best path"), 1: _("Next best")}
    rows = [
        TileRow(
            tuple(_tile(trace, edge, None if number else taken[edge]) for edge in path),
            f"{_total(path):.2f}",
            headings.get(number, ""),
        )
        for number, path in enumerate(steps.paths[:MOST_PATHS])
    ]
    for number, row in enumerate(_packed(steps.edges)):
        heading = "" if number else _("Lattice: every piece that fits, with its score")
        tiles = tuple(_tile(trace, edge, taken.get(edge)) for edge in row)
        rows.append(TileRow(tiles, heading=heading))
    return Explanation(_why_best(trace, steps), rows=tuple(rows), title=_("Lattice"))


def _tile(trace: PreTokenTrace, edge: Edge, index: int | None = None) -> Tile:
    token_id, start, end = edge.token
    text = visible(trace.text[start:end])
    return Tile(text, start, end, f"{edge.score:.1f}", index, missing=token_id < 0)


def _total(path: tuple[Edge, ...]) -> float:
    return sum(edge.score for edge in path)


def _why_best(trace: PreTokenTrace, steps: LatticeTrace) -> str:
    best, *others = steps.paths
    if any(edge.token[0] < 0 for edge in best):
        _id, start, end = next(edge.token for edge in best if edge.token[0] < 0)
        return _("The vocabulary has no piece for {text}.").format(
            text=quoted(visible(trace.text[start:end]))
        )
    if not others:
        return _("There is only one way to cut this pre-token into pieces of the vocabulary.")
    lead = _total(best) - _total(others[0])
    if lead < 0.005:
        return _("The best paths all but tie, so the last digits of their sums decide.")
    return _(
        "The path whose scores add up highest wins, here by {lead:.2f} over the next best."
    ).format(lead=lead)


def _places(tokenizer: Tokenizer, trace: PreTokenTrace, path: tuple[Edge, ...]) -> dict[Edge, int]:
    """Each edge's first token. Unknown characters fuse into one, or fall apart into bytes."""
    model, places, index, fusing = tokenizer.model, {}, trace.tokens.start, False
    for edge in path:
        token_id, start, end = edge.token
        unknown = token_id in (-1, model.unk_id)
        fallback = model.fallback(trace.text[start:end]) if unknown else None
        if unknown and not fallback and fusing:
            index -= 1
        places[edge] = min(index, trace.tokens.stop - 1)
        index, fusing = index + len(fallback or [token_id]), unknown and not fallback
    return places


def _packed(edges: tuple[Edge, ...]) -> list[list[Edge]]:
    """Rows with the single characters on the first, and longer pieces further down."""
    rows: list[list[Edge]] = []
    used: list[set[int]] = []
    for edge in sorted(edges, key=lambda edge: edge.token[2] - edge.token[1]):
        place = range(*edge.token[1:])
        at = next((n for n, full in enumerate(used) if full.isdisjoint(place)), len(used))
        if at == len(used):
            rows.append([])
            used.append(set())
        rows[at].append(edge)
        used[at].update(place)
    return [sorted(row, key=lambda edge: edge.token[1]) for row in rows]
