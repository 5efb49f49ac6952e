"""The facts about one token of a text, and the steps by which the model arrived at it."""

from dataclasses import dataclass

from explorer.analysis.explain.layout import Steps
from explorer.display import characters
from explorer.display.text import shortened, visible
from explorer.display.tokens import Look, Token, partial_characters, remark
from explorer.engine.document import Document
from explorer.engine.trace import trace_pre_token
from explorer.translation import N_

LONGEST_FACT = 96  # characters
LONGEST_LISTED = 64  # bytes whose characters are listed
FACT_NAMES = {
    "id": N_("Id"),
    "spelling": N_("Spelling"),
    "g-form": N_("Ġ form"),
    "bytes": N_("Bytes"),
    "script": N_("Script"),
    "pre-token": N_("Pre-token"),
}


@dataclass(frozen=True)
class TokenFacts:
    token: Token
    remark: str
    warns: bool
    facts: dict[str, str]  # by the keys of FACT_NAMES
    characters: str
    steps: Steps


def facts_of(document: Document, index: int) -> TokenFacts:
    from explorer.analysis.explain.explanation import summarize  # not while the window starts

    token, data = Token.at(document, index), document.data
    trace = trace_pre_token(document, index)
    listed = characters.characters_in(
        data, token.start, min(token.end, token.start + LONGEST_LISTED)
    )
    text = "".join(character for _, _, character in listed)
    scripts = list(dict.fromkeys(map(characters.script, text)))
    scripts = [s for s in scripts if s not in ("Common", "Inherited")] or scripts
    facts = {
        "id": str(token.id),
        "spelling": visible(token.spelling) if token.spelling != token.g_form else "",
        "g-form": token.g_form,
        "bytes": token.hex,
        "script": ", ".join(map(characters.script_name, scripts)),
        "pre-token": visible(trace.data[: 4 * LONGEST_FACT]) if trace.steps else "",
    }
    return TokenFacts(
        token,
        remark(token, data),
        warns=token.look is Look.UNKNOWN or bool(partial_characters(token, data)),
        facts={name: shortened(fact, LONGEST_FACT) for name, fact in facts.items()},
        characters=text,
        steps=summarize(document.tokenizer, trace, index),
    )
