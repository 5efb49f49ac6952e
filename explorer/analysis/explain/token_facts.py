"""The facts about one token of a text, and the steps by which the model arrived at it."""

from dataclasses import dataclass

from explorer.analysis.explain.steps import Working, working_of
from explorer.display import characters
from explorer.display.text import shortened, visible
from explorer.display.tokens import Look, Token, partial_characters, remark
from explorer.engine.document import Document
from explorer.engine.models.merges import MergeTrace
from explorer.engine.trace import trace_pre_token

LONGEST_FACT = 96  # characters
LONGEST_LISTED = 64  # bytes whose characters are listed


@dataclass(frozen=True)
class TokenFacts:
    token: Token
    remark: str
    warns: bool
    facts: dict[str, str]
    characters: str
    working: Working | None
    merged: bool  # its pre-token has merges to replay


def facts_of(document: Document, index: int) -> TokenFacts:
    token, data = Token.at(document, index), document.data
    trace = trace_pre_token(document, index)
    listed = characters.characters_in(
        data, token.start, min(token.end, token.start + LONGEST_LISTED)
    )
    text = "".join(character for _, _, character in listed)
    scripts = list(dict.fromkeys(map(characters.script, text)))
    facts = {
        "Id": str(token.id),
        "Spelling": visible(token.spelling) if token.spelling != token.g_form else "",
        "Ġ form": token.g_form,
        "Bytes": token.hex,
        "Script": ", ".join([s for s in scripts if s not in ("Common", "Inherited")] or scripts),
        "Pre-token": visible(trace.data[: 4 * LONGEST_FACT]) if trace.steps else "",
    }
    return TokenFacts(
        token,
        remark(token, data),
        warns=token.look is Look.UNKNOWN or bool(partial_characters(token, data)),
        facts={name: shortened(fact, LONGEST_FACT) for name, fact in facts.items()},
        characters=text,
        working=working_of(document.tokenizer, trace, index),
        merged=isinstance(trace.steps, MergeTrace) and bool(trace.steps.merges),
    )
