"""The facts about one token of a text."""

from dataclasses import dataclass

from explorer.display import characters
from explorer.display.glossary import spelling_term
from explorer.display.text import shortened, visible
from explorer.display.tokens import Look, Token, partial_characters, remark
from explorer.engine.document import Document
from explorer.translation import N_, _, join_list

LONGEST_FACT = 96  # characters
LONGEST_LISTED = 64  # bytes whose characters are listed
_ROLES = {"bos": N_("start (BOS)"), "eos": N_("end (EOS)"), "pad": N_("padding")}


@dataclass(frozen=True)
class TokenFacts:
    facts: dict[str, str]  # by their names in English
    remark: str  # none for the tokens that `explain` says the same of
    warns: bool
    characters: str


def facts_of(document: Document, index: int) -> TokenFacts:
    token, data, tokenizer = Token.at(document, index), document.data, document.tokenizer
    end = min(token.end, token.start + LONGEST_LISTED)
    listed = characters.characters_in(data, token.start, end)
    roles = [role for role, role_id in tokenizer.role_ids.items() if role_id == token.id]
    facts = {
        N_("Id"): str(token.id),
        spelling_term(tokenizer.vocabulary.byte_level): visible(token.spelling),
        N_("Bytes"): token.hex,
        N_("Role"): join_list(
            _(_ROLES[each]) if each in _ROLES else each.upper() for each in roles
        ),
    }
    return TokenFacts(
        {name: shortened(fact, LONGEST_FACT) for name, fact in facts.items() if fact},
        "" if token.look in (Look.SPECIAL, Look.INSERTED) else remark(token, data),
        warns=token.look is Look.UNKNOWN or bool(partial_characters(token, data)),
        characters="".join(character for _start, _end, character in listed),
    )
