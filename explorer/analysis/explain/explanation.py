"""Explains why a pre-token became its tokens, by the kind of its trace."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from explorer.analysis.explain import lattice, matches, merges
from explorer.analysis.explain.figure import Explanation
from explorer.display.labels import step_label
from explorer.display.text import quoted
from explorer.display.tokens import Token
from explorer.engine.document import Document
from explorer.engine.models.merges import MergeTrace
from explorer.engine.models.model import Trace
from explorer.engine.models.paths import LatticeTrace
from explorer.engine.models.wordpiece import MatchTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import LONGEST_TRACED, PreTokenTrace
from explorer.engine.vocabulary import Kind
from explorer.translation import _, ngettext

_EXPLAINERS: dict[type[Trace], Callable[[Tokenizer, PreTokenTrace, Any, int], Explanation]] = {
    MergeTrace: merges.explain,
    LatticeTrace: lattice.explain,
    MatchTrace: matches.explain,
}


def explain(document: Document, trace: PreTokenTrace, index: int) -> Explanation:
    """A sentence and a picture. `index` is the selected one of the trace's tokens."""
    if trace.steps is None:
        return Explanation(_why_no_steps(document, trace))
    return _EXPLAINERS[type(trace.steps)](document.tokenizer, trace, trace.steps, index)


def explain_alone(document: Document, index: int) -> Explanation:
    """For ids that the tokenizer would not have made: how it makes this one token."""
    tokenizer, token = document.tokenizer, Token.at(document, index)
    if token.id not in tokenizer.vocabulary:
        return Explanation("")
    model, places = tokenizer.model, range(index, index + 1)
    foreign = _("The tokenizer would give this text other ids, so the token is shown on its own.")
    if (
        tokenizer.vocabulary.kind(token.id) is Kind.NORMAL
        and len(token.spelling) <= LONGEST_TRACED
        and [each[0] for each in model.tokenize_word(token.spelling)] == [token.id]
    ):
        trace = PreTokenTrace(places, (token.id,), token.spelling, token.bytes, model)
        return replace(explain(document, trace, index), sentence=foreign)
    return Explanation("")


def _why_no_steps(document: Document, trace: PreTokenTrace) -> str:
    tokenizer = document.tokenizer
    name = quoted(step_label(tokenizer, trace.ids[0]))
    if trace.tokens.start not in document.body:
        return _(
            "{name} is not in the text. The tokenizer adds it, because the model expects it."
        ).format(name=name)
    if not tokenizer.model.has_steps and trace.ids[0] == tokenizer.model.unk_id:
        return _("This model looks each pre-token up whole, and it does not have this one.")
    if len(trace.ids) == 1 and any(token.id == trace.ids[0] for token in tokenizer.added_tokens):
        if trace.ids[0] != tokenizer.model.unk_id or len(trace.text) <= LONGEST_TRACED:
            return _(
                "{name} is found in the text as it stands, before the model sees anything."
            ).format(name=name)
    elif not tokenizer.model.has_steps:
        return _("This model looks each pre-token up whole: {name} is token {id}.").format(
            name=name, id=trace.ids[0]
        )
    if not document.exact:
        return _("The exact tokens are still being worked out.")
    return ngettext(
        "This pre-token costs {count:,} token. Steps are shown for pre-tokens of up "
        "to {limit:,} symbols, and this one is longer.",
        "This pre-token costs {count:,} tokens. Steps are shown for pre-tokens of up "
        "to {limit:,} symbols, and this one is longer.",
        len(trace.ids),
    ).format(count=len(trace.ids), limit=LONGEST_TRACED)
