"""Why a pre-token became its tokens: a figure and one sentence."""

from dataclasses import dataclass

from explorer.analysis.explain.board import Board, lattice_board, matching_board, total
from explorer.analysis.explain.merge_tree import MergeTree, tree_of
from explorer.analysis.explain.steps import (
    how_matching_ended,
    label_of,
    quoted,
    why_merging_stopped,
)
from explorer.display.text import counted, shortened, visible
from explorer.engine.document import Document
from explorer.engine.models.merges import MergeTrace
from explorer.engine.models.paths import LatticeTrace
from explorer.engine.models.wordpiece import MatchTrace
from explorer.engine.trace import LONGEST_TRACED, PreTokenTrace


@dataclass(frozen=True)
class Explanation:
    sentence: str
    tree: MergeTree | None = None
    board: Board = ()
    title: str = "Merge tree"  # of its picture


def explain(document: Document, trace: PreTokenTrace, index: int) -> Explanation:
    """`index` is the token of most interest, among those of the trace."""
    tokenizer, steps = document.tokenizer, trace.steps
    if isinstance(steps, MergeTrace):
        tree = tree_of(tokenizer, trace, steps)
        if steps.whole:
            return Explanation(
                "No merge reaches this token: merging would stop at "
                f"{counted(len(tree.standing(len(tree.merges))), 'piece')}. It is used because the "
                "whole pre-token is in the vocabulary.",
                tree,
            )
        return Explanation(why_merging_stopped(tokenizer, trace, index), tree)
    if isinstance(steps, LatticeTrace):
        board = lattice_board(tokenizer, trace, steps)
        return Explanation(_why_best(trace, steps), board=board, title="Lattice")
    if isinstance(steps, MatchTrace):
        board = matching_board(tokenizer, trace, steps)
        return Explanation(how_matching_ended(trace, steps), board=board, title="Longest matches")
    return Explanation(_why_no_steps(document, trace))


def _why_best(trace: PreTokenTrace, steps: LatticeTrace) -> str:
    best, *others = steps.paths
    if any(edge.token[0] < 0 for edge in best):
        _, start, end = next(edge.token for edge in best if edge.token[0] < 0)
        return f"The vocabulary has no piece for {quoted(visible(trace.text[start:end]))}."
    if not others:
        return "There is only one way to cut this pre-token into pieces of the vocabulary."
    lead = total(best) - total(others[0])
    if lead < 0.005:
        return "The best paths all but tie, so the last digits of their sums decide."
    return f"The path whose scores add up highest wins, here by {lead:.2f} over the next best."


def _why_no_steps(document: Document, trace: PreTokenTrace) -> str:
    tokenizer = document.tokenizer
    name = quoted(shortened(label_of(tokenizer, trace.ids[0]), 40))
    if trace.tokens.start not in document.body:
        return f"{name} is not in the text. The tokenizer adds it, because the model expects it."
    if not tokenizer.model.has_steps and trace.ids[0] == tokenizer.model.unk_id:
        return "This model looks each pre-token up whole, and it does not have this one."
    if len(trace.ids) == 1 and any(token.id == trace.ids[0] for token in tokenizer.added_tokens):
        if trace.ids[0] != tokenizer.model.unk_id or len(trace.text) <= LONGEST_TRACED:
            return f"{name} is found in the text as it stands, before the model sees anything."
    elif not tokenizer.model.has_steps:
        return f"This model looks each pre-token up whole: {name} is token {trace.ids[0]}."
    if not document.exact:
        return "The exact tokens are still being worked out."
    return (
        f"This pre-token costs {counted(len(trace.ids), 'token')}. Steps are shown for pre-tokens "
        f"of up to {LONGEST_TRACED:,} symbols, and this one is longer."
    )
