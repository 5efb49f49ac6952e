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
from explorer.display.text import quoted
from explorer.engine.models.merges import MergeTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.engine.vocabulary import Kind
from explorer.translation import _, ngettext, pgettext

MOST_SYMBOLS = 12  # of a longer pre-token, only the selected token's merges are shown
MOST_ROWS = 24


def explain(
    tokenizer: Tokenizer, trace: PreTokenTrace, steps: MergeTrace, index: int
) -> Explanation:
    tree = tree_of(tokenizer, trace, steps)
    if steps.whole:
        pieces = len(tree.standing(len(tree.merges)))
        return Explanation(
            ngettext(
                "No merge reaches this token: merging would stop at {count:,} piece. It is "
                "used because the whole pre-token is in the vocabulary.",
                "No merge reaches this token: merging would stop at {count:,} pieces. It is "
                "used because the whole pre-token is in the vocabulary.",
                pieces,
            ).format(count=pieces),
            tree,
        )
    return Explanation(_why_stopped(tokenizer, trace, index), tree)


def summarize(tokenizer: Tokenizer, trace: PreTokenTrace, steps: MergeTrace, index: int) -> Steps:
    final, title = tokenizer.model.tokenize_word(trace.text), _("How its pre-token was merged")
    replayable = bool(steps.merges)
    if steps.whole:
        ending = _("The pre-token is itself a token, so it is taken whole. No merges lead to it.")
        looked_up = TileRow(result_tiles(tokenizer, trace, index), _("looked up"))
        return Steps(title, (looked_up,), ending, replayable)
    first = trace.tokens.start
    if len(steps.symbols) > MOST_SYMBOLS and len(final) > 1:
        title, (_id, start, end) = (
            _("How this token was merged"),
            final[min(index - first, len(final) - 1)],
        )
        first += sum(token[1] < start for token in final)
        steps = replace(
            steps,
            symbols=tuple(symbol for symbol in steps.symbols if start <= symbol[1] < end),
            merges=tuple(merge for merge in steps.merges if start <= merge.token[1] < end),
        )
    rows = [
        TileRow(
            symbol_tiles(tokenizer, trace, steps.symbols), pgettext("before any merge", "start")
        )
    ]
    skipped = max(0, len(steps.merges) - MOST_ROWS)
    for count, merge in enumerate(steps.merges[skipped:], skipped + 1):
        caption = _("merge {number:,}").format(number=merge.rank + 1)
        if skipped and len(rows) == 1:
            caption = ngettext(
                "{count:,} merge later, merge {number:,}",
                "{count:,} merges later, merge {number:,}",
                skipped,
            ).format(count=skipped, number=merge.rank + 1)
        tiles = symbol_tiles(tokenizer, trace, steps.after(count), merge.token)
        rows.append(TileRow(tiles, caption))
    numbered = (replace(tile, index=n) for n, tile in enumerate(rows[-1].tiles, first))
    rows[-1] = replace(rows[-1], tiles=tuple(numbered))
    return Steps(title, tuple(rows), _why_stopped(tokenizer, trace, index), replayable)


def _why_stopped(tokenizer: Tokenizer, trace: PreTokenTrace, index: int) -> str:
    chosen = trace.ids[index - trace.tokens.start]
    cost = ngettext(
        "The pre-token costs {count:,} token.",
        "The pre-token costs {count:,} tokens.",
        len(trace.ids),
    ).format(count=len(trace.ids))
    if tokenizer.vocabulary.kind(chosen) is Kind.BYTE:
        return _(
            "A character that is not a token falls back to its bytes, a token each. {cost}"
        ).format(cost=cost)
    if chosen == tokenizer.model.unk_id:
        return _(
            "A character that is not a token is unknown, and no merge joins it. {cost}"
        ).format(cost=cost)
    if len(trace.ids) == 1:
        return _("The whole pre-token is one token. Merges never reach beyond a pre-token.")
    at = min(index - trace.tokens.start, len(trace.ids) - 2)
    left, right = (step_label(tokenizer, each) for each in trace.ids[at : at + 2])
    return _("No merge joins {left} with {right}. {cost}").format(
        left=quoted(left), right=quoted(right), cost=cost
    )
