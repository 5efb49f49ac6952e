"""What Unicode says about a character, and where characters lie in UTF-8."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from explorer.engine.document import char_start
from explorer.translation import ENGLISH, N_, _, current_language

CATEGORIES = {
    "Lu": N_("upper-case letter"),
    "Ll": N_("lower-case letter"),
    "Lt": N_("title-case letter"),
    "Lm": N_("modifier letter"),
    "Lo": N_("letter"),
    "Mn": N_("non-spacing mark"),
    "Mc": N_("spacing mark"),
    "Me": N_("enclosing mark"),
    "Nd": N_("digit"),
    "Nl": N_("letter number"),
    "No": N_("other number"),
    "Pc": N_("connector"),
    "Pd": N_("dash"),
    "Ps": N_("opening bracket"),
    "Pe": N_("closing bracket"),
    "Pi": N_("opening quote"),
    "Pf": N_("closing quote"),
    "Po": N_("punctuation"),
    "Sm": N_("maths symbol"),
    "Sc": N_("currency symbol"),
    "Sk": N_("modifier symbol"),
    "So": N_("symbol"),
    "Zs": N_("space"),
    "Zl": N_("line separator"),
    "Zp": N_("paragraph separator"),
    "Cc": N_("control"),
    "Cf": N_("format"),
    "Cs": N_("surrogate"),
    "Co": N_("private use"),
    "Cn": N_("unassigned"),
}

# unicodedata has no names for controls.
_CONTROLS = {
    "\0": "NULL",
    "\t": "TAB",
    "\n": "LINE FEED",
    "\f": "FORM FEED",
    "\r": "CARRIAGE RETURN",
    "\x1b": "ESCAPE",
    "\x7f": "DELETE",
    "\x85": "NEXT LINE",
}


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def name(character: str) -> str:
    return _CONTROLS.get(character) or unicodedata.name(character, _("(no name)"))


@lru_cache(maxsize=4096)
def category(character: str) -> str:
    """The two-letter code, from the same tables as the scripts: Python's own are older."""
    return next(code for code in CATEGORIES if regex.match(rf"\p{{{code}}}", character))


@lru_cache(maxsize=4096)
def script(character: str) -> str:
    names, pattern = _scripts()
    match = pattern.match(character)
    return names[match.lastindex - 1] if match else "Unknown"


def script_name(name: str) -> str:
    """A script that `script` gives, as the user's language calls it."""
    if (language := current_language()) == ENGLISH:
        return name
    from babel import Locale

    numbers = regex._regex.get_properties()["SCRIPT"][1]
    codes = (
        each.title() for each, number in numbers.items() if number == numbers.get(name.upper())
    )
    known = Locale.parse(language).scripts
    return next((known[code] for code in codes if code in known), name)


@cache
def _scripts() -> tuple[list[str], "regex.Pattern[str]"]:
    # `regex` knows every script but has no public list. Each script's full name comes first.
    names: dict[int, str] = {}
    for spelling, number in regex._regex.get_properties()["SCRIPT"][1].items():
        names.setdefault(number, spelling.title())
    pattern = "|".join(rf"(\p{{Script={each}}})" for each in names.values())
    return list(names.values()), regex.compile(pattern)


def char_end(data: bytes, offset: int) -> int:
    while offset < len(data) and data[offset] & 0xC0 == 0x80:
        offset += 1
    return offset


def characters_in(data: bytes, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """Start, end and text of each character that has a byte in data[start:end]."""
    offset = char_start(data, start) if start < end else end
    while offset < min(end, len(data)):
        after = char_end(data, offset + 1)
        yield offset, after, data[offset:after].decode()
        offset = after
