"""Bytes and text made visible and safe for one line of a label, a table or a terminal."""

import regex

from explorer.translation import in_quotes

MARKS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "␍"}

# Controls, separators and whatever fonts draw as nothing. Surrogates stand for stray bytes.
INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]")
_LEADING_MARK = regex.compile(r"(?:^|(?<=[›␣↵⇥␍]))(?=\p{M})")


def visible(token: bytes | str) -> str:
    """The text with a mark for each space, invisible character and stray byte.

    >>> visible(b" hi\\n"), visible(b"\\xe4\\xbd"), visible("a\\u200bb")
    ('␣hi↵', '‹E4›‹BD›', 'a‹U+200B›b')
    """
    text = token.decode("utf-8", "surrogateescape") if isinstance(token, bytes) else token
    # A combining mark with no letter before it gets the usual dotted circle to sit on.
    return str(_LEADING_MARK.sub("◌", INVISIBLE.sub(lambda match: _mark(match[0]), text)))


def _mark(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:
        return f"‹{code - 0xDC00:02X}›"
    return MARKS.get(character, f"‹U+{code:04X}›")


def glyph(character: str) -> str:
    """A character made visible in a single glyph, for where its code point is shown too."""
    return "⬚" if INVISIBLE.match(character) and character not in MARKS else visible(character)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> str:
    """The text in quotes, isolated so that right-to-left text cannot reorder the sentence."""
    return in_quotes(text if text.isascii() else f"\u2068{text}\u2069")


def one_line(text: str) -> str:
    """A name from the user's file, with its controls made visible."""
    return str(INVISIBLE.sub(lambda match: " " if match[0] == " " else visible(match[0]), text))


def csv_cell(value: object) -> object:
    """A value for a spreadsheet, which would run text that starts like a formula."""
    if isinstance(value, float):
        return round(value, 6)
    if not isinstance(value, str):
        return value
    return f"'{one_line(value)}" if is_formula(value) else one_line(value)


def is_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@"))
