"""Unigram's lattice and WordPiece's search, as rows of pieces over a pre-token's characters."""

from dataclasses import dataclass

from explorer.analysis.explain.steps import symbol_label
from explorer.display.text import shortened, visible
from explorer.engine.models.paths import Edge, LatticeTrace
from explorer.engine.models.wordpiece import MatchTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace

MOST_PATHS = 4


@dataclass(frozen=True)
class Cell:
    text: str
    start: int
    end: int
    note: str = ""
    index: int | None = None  # in the encoding, if it became a token
    missing: bool = False  # the vocabulary has no such piece


@dataclass(frozen=True)
class Rank:
    """A row of cells that do not overlap."""

    cells: tuple[Cell, ...]
    caption: str = ""
    heading: str = ""  # stands above the row


Board = tuple[Rank, ...]


def total(path: tuple[Edge, ...]) -> float:
    return sum(edge.score for edge in path)


def lattice_board(tokenizer: Tokenizer, trace: PreTokenTrace, steps: LatticeTrace) -> Board:
    taken = _places(tokenizer, trace, steps.paths[0])

    def cell(edge: Edge, index: int | None) -> Cell:
        token_id, start, end = edge.token
        text = visible(trace.text[start:end])
        return Cell(text, start, end, f"{edge.score:.1f}", index, missing=token_id < 0)

    headings = {0: "Best path", 1: "Next best"}
    ranks = [
        Rank(
            tuple(cell(edge, None if number else taken[edge]) for edge in path),
            f"{total(path):.2f}",
            headings.get(number, ""),
        )
        for number, path in enumerate(steps.paths[:MOST_PATHS])
    ]
    for number, shelf in enumerate(_shelves(steps.edges)):
        heading = "" if number else "Lattice: every piece that fits, with its score"
        ranks.append(Rank(tuple(cell(edge, taken.get(edge)) for edge in shelf), "", heading))
    return tuple(ranks)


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


def _shelves(edges: tuple[Edge, ...]) -> list[list[Edge]]:
    """Rows with the single characters on the first, and longer pieces further down."""
    shelves: list[list[Edge]] = []
    used: list[set[int]] = []
    for edge in sorted(edges, key=lambda edge: edge.token[2] - edge.token[1]):
        place = range(*edge.token[1:])
        at = next((n for n, full in enumerate(used) if full.isdisjoint(place)), len(used))
        if at == len(used):
            shelves.append([])
            used.append(set())
        shelves[at].append(edge)
        used[at].update(place)
    return [sorted(shelf, key=lambda edge: edge.token[1]) for shelf in shelves]


def matching_board(tokenizer: Tokenizer, trace: PreTokenTrace, steps: MatchTrace) -> Board:
    text, ranks = trace.text, list[Rank]()
    reached = steps.matches[-1][2] if steps.matches else 0

    def failed(start: int, found: int) -> Rank:
        prefix = tokenizer.model.continuing_subword_prefix if start else ""
        rest = Cell(shortened(visible(prefix + text[start:]), 60), start, len(text), missing=True)
        shorter = len(text) - found - 1
        caption = "not a token" + f", nor is any of {shorter} shorter" * bool(shorter)
        return Rank((rest,), caption)

    for number, match in enumerate(steps.matches):
        token_id, start, end = match
        if end < len(text):
            ranks.append(failed(start, end))
        index = trace.tokens.start + number if reached == len(text) else None
        cell = Cell(symbol_label(tokenizer, trace, match), start, end, index=index)
        ranks.append(Rank((cell,), f"longest match, id {token_id}"))
    if reached < len(text):
        if not steps.too_long:
            ranks.append(failed(reached, reached))
        unknown = visible(tokenizer.vocabulary.spelling(trace.ids[0]))
        cell = Cell(unknown, 0, len(text), index=trace.tokens.start)
        ranks.append(Rank((cell,), f"the whole word, id {trace.ids[0]}"))
    return tuple(ranks)
