"""All that the inspector shows. It is worked out in the worker."""

from dataclasses import dataclass

from explorer.analysis.explain.explanation import explain, explain_alone
from explorer.analysis.explain.figure import Explanation
from explorer.analysis.explain.stages import Row, excerpt, rows_of, traces_of
from explorer.analysis.explain.token_facts import TokenFacts, facts_of
from explorer.engine.trace import trace_pre_token
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.translation import N_, _, ngettext


@dataclass(frozen=True)
class Answer:
    tokens: Tokens
    index: int | None  # None if the text has no token
    explanation: Explanation
    facts: TokenFacts | None = None
    stages: tuple[Row, ...] = ()
    limit: str = ""  # says how much of a long selection the stages show


def answer(tokens: Tokens, covered: range, index: int | None) -> Answer:
    """The stages follow the selected tokens, or else the word of the one at `index`."""
    document = tokens.document
    if index is None:
        dropped = Explanation(_("This vocabulary drops all of the text, so there are no tokens."))
        return Answer(tokens, None, dropped, stages=rows_of(document, range(0), ()))
    facts = facts_of(document, index)
    more = {
        N_("Label"): str(tokens.labels[index]) if tokens.labels else "",
        N_("Training"): tokens.training(index),
        N_("From"): tokens.origin(index),
    }
    facts.facts.update((name, fact) for name, fact in more.items() if fact)
    if tokens.foreign:
        return Answer(tokens, index, explain_alone(document, index), facts)
    shown, cut_short = excerpt(document, covered if index in covered else range(0), index)
    traces = list(traces_of(document, shown))
    trace = next((t for t in traces if index in t.tokens), None) or trace_pre_token(document, index)
    limit = ngettext(
        "Only {count:,} token of it is shown.", "Only {count:,} tokens of it are shown.", len(shown)
    )
    return Answer(
        tokens,
        index,
        explain(document, trace, index),
        facts,
        rows_of(document, shown, traces),
        limit.format(count=len(shown)) if cut_short else "",
    )
