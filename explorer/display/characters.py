"""What Unicode says about a character, and where characters lie in UTF-8."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from explorer.engine.document import char_start

CATEGORIES = {
    "Lu": "upper-case letter", "Ll": "lower-case letter", "Lt": "title-case letter",
    "Lm": "modifier letter", "Lo": "letter", "Mn": "non-spacing mark", "Mc": "spacing mark",
    "Me": "enclosing mark", "Nd": "digit", "Nl": "letter number", "No": "other number",
    "Pc": "connector", "Pd": "dash", "Ps": "opening bracket", "Pe": "closing bracket",
    "Pi": "opening quote", "Pf": "closing quote", "Po": "punctuation", "Sm": "maths symbol",
    "Sc": "currency symbol", "Sk": "modifier symbol", "So": "symbol", "Zs": "space",
    "Zl": "line separator", "Zp": "paragraph separator", "Cc": "control", "Cf": "format",
    "Cs": "surrogate", "Co": "private use", "Cn": "unassigned",
}  # fmt: skip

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
    return _CONTROLS.get(character) or unicodedata.name(character, "(no name)")


@lru_cache(maxsize=4096)
def category(character: str) -> str:
    """The two-letter code, from the same tables as the scripts: Python's own are older."""
    return next(code for code in CATEGORIES if regex.match(rf"\p{{{code}}}", character))


@lru_cache(maxsize=4096)
def script(character: str) -> str:
    names, pattern = _scripts()
    match = pattern.match(character)
    return names[match.lastindex - 1] if match else "Unknown"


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
