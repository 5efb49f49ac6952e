"""Why a language costs what it does, in a sentence."""

import re
import unicodedata

from explorer.analysis.languages.metrics import BYTES_PER_TOKEN
from explorer.analysis.languages.row import Row, ratio

_ABOUT_EQUAL = 1.1
_HIGH_FLOOR = 1.25
_MANY = 0.2  # of the pre-tokens, or of the characters
_VOWEL = re.compile(r"VOWEL|VIRAMA|ASAT|COENG|THAI|ARABIC|HEBREW POINT")


def headline(row: Row) -> str:
    if row.premium is None:
        return f"{BYTES_PER_TOKEN.text(row)} bytes a token"
    if row.name == row.reference:
        return f"The reference: {row.tokens:,} tokens"
    return f"{row.premium:.2f}× the tokens of {row.reference}"


def pattern_is_the_cause(row: Row) -> bool:
    """Whether cuts inside words keep the language costly, however many merges it gets."""
    inside = row.mark_cuts + row.other_cuts
    high = row.floor is None or row.floor > _ABOUT_EQUAL
    return row.has_floor and high and inside > _MANY * row.pre_tokens


def diagnosis(row: Row) -> str:
    premium, floor = row.premium, row.floor
    if not row.lines:
        return f"{row.name} has no line that {row.reference} has too."
    if row.lost >= _MANY / 2:
        fate = "become the unknown token" if row.unknown >= row.dropped else "are dropped"
        return (
            f"The vocabulary cannot spell {row.name}: {row.lost:.0%} of its characters {fate}, so "
            "the count says little about its cost."
        )
    if premium is not None and row.name == row.reference:
        return f"Every other language is measured against {row.name}, line by line."
    if premium is not None and premium <= _ABOUT_EQUAL:
        return f"The vocabulary serves {row.name} about as well as {row.reference}, or better."
    if pattern_is_the_cause(row):
        limit = "make them whole" if floor is None else f"bring it below {floor:.2f}×"
        return f"The split pattern cuts words {_where(row)}, so no number of merges can {limit}."
    if premium is None:
        return f"The split pattern is not what holds {row.name} back{_symptom(row)}."
    if floor is None:
        return (
            f"Tokens may cross words here, so no pattern sets a floor. The vocabulary lacks long "
            f"tokens for {row.name}{_symptom(row)}."
        )
    if floor > _HIGH_FLOOR:
        return (
            f"{row.name} takes more words and signs to say the same, and no token may cross them, "
            f"so more merges could bring it down to {floor:.2f}× but no further."
        )
    return (
        f"{row.name} only lacks merges{_symptom(row)}. The split pattern would allow {floor:.2f}×."
    )


def _where(row: Row) -> str:
    if row.other_cuts > row.mark_cuts:
        return "between their characters"
    return "at vowel signs" if _VOWEL.search(unicodedata.name(row.mark, "")) else "at their marks"


def _symptom(row: Row) -> str:
    cut = ratio(row.cut, row.printed) or 0
    if cut >= _MANY:
        return f": {cut:.0%} of its characters are cut into bytes"
    if row.spaced and row.words:
        return f": {row.cut_words / row.words:.0%} of its words are cut into pieces"
    return f": a token holds {row.characters / row.tokens:.1f} characters" if row.tokens else ""
