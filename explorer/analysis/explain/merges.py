"""Lays out and explains the merges of BPE."""

from dataclasses import replace

from explorer.analysis.explain.figure import Explanation
from explorer.analysis.explain.layout import (
    Steps,
    TileRow,
    result_tiles,
    symbol_tiles,
)
from explorer.analysis.explain.merge_tree import tree_of
from explorer.display.labels import step_label
from explorer.display.text import counted, quoted
from explorer.engine.models.merges import MergeTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.engine.vocabulary import Kind

MOST_SYMBOLS = 12  # of a longer pre-token, only the selected token's merges are shown
MOST_ROWS = 24


def explain(
    tokenizer: Tokenizer, trace: PreTokenTrace, steps: MergeTrace, index: int
) -> Explanation:
    tree = tree_of(tokenizer, trace, steps)
    if steps.whole:
        return Explanation(
            "No merge reaches this token: merging would stop at "
            f"{counted(len(tree.standing(len(tree.merges))), 'piece')}. It is used because the "
            "whole pre-token is in the vocabulary.",
            tree,
        )
    return Explanation(_why_stopped(tokenizer, trace, index), tree)


def summarize(tokenizer: Tokenizer, trace: PreTokenTrace, steps: MergeTrace, index: int) -> Steps:
    final, title = tokenizer.model.tokenize_word(trace.text), "How its pre-token was merged"
    replayable = bool(steps.merges)
    if steps.whole:
        ending = "The pre-token is itself a token, so it is taken whole. No merges lead to it."
        looked_up = TileRow(result_tiles(tokenizer, trace, index), "looked up")
        return Steps(title, (looked_up,), ending, replayable)
    first = trace.tokens.start
    if len(steps.symbols) > MOST_SYMBOLS and len(final) > 1:
        title, (_, start, end) = (
            "How this token was merged",
            final[min(index - first, len(final) - 1)],
        )
        first += sum(token[1] < start for token in final)
        steps = replace(
            steps,
            symbols=tuple(symbol for symbol in steps.symbols if start <= symbol[1] < end),
            merges=tuple(merge for merge in steps.merges if start <= merge.token[1] < end),
        )
    rows = [TileRow(symbol_tiles(tokenizer, trace, steps.symbols), "start")]
    skipped = max(0, len(steps.merges) - MOST_ROWS)
    for count, merge in enumerate(steps.merges[skipped:], skipped + 1):
        caption = f"merge {merge.rank + 1:,}"
        if skipped and len(rows) == 1:
            caption = f"{counted(skipped, 'merge')} later, {caption}"
        tiles = symbol_tiles(tokenizer, trace, steps.after(count), merge.token)
        rows.append(TileRow(tiles, caption))
    numbered = (replace(tile, index=n) for n, tile in enumerate(rows[-1].tiles, first))
    rows[-1] = replace(rows[-1], tiles=tuple(numbered))
    return Steps(title, tuple(rows), _why_stopped(tokenizer, trace, index), replayable)


def _why_stopped(tokenizer: Tokenizer, trace: PreTokenTrace, index: int) -> str:
    chosen = trace.ids[index - trace.tokens.start]
    cost = f"The pre-token costs {counted(len(trace.ids), 'token')}."
    if tokenizer.vocabulary.kind(chosen) is Kind.BYTE:
        return f"A character that is not a token falls back to its bytes, a token each. {cost}"
    if chosen == tokenizer.model.unk_id:
        return f"A character that is not a token is unknown, and no merge joins it. {cost}"
    if len(trace.ids) == 1:
        return "The whole pre-token is one token. Merges never reach beyond a pre-token."
    at = min(index - trace.tokens.start, len(trace.ids) - 2)
    left, right = (step_label(tokenizer, each) for each in trace.ids[at : at + 2])
    return f"No merge joins {quoted(left)} with {quoted(right)}. {cost}"
