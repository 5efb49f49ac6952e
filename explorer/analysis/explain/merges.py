"""Lays out and explains the merges of BPE."""

from explorer.analysis.explain.figure import Explanation
from explorer.analysis.explain.merge_tree import tree_of
from explorer.display.labels import step_label
from explorer.display.text import quoted
from explorer.engine.models.merges import MergeTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.engine.vocabulary import Kind
from explorer.translation import _, ngettext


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
