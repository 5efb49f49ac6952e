"""Characters that Unicode keeps only for old encodings, and that vocabularies have rarely seen."""

import unicodedata

import regex

from explorer.display.characters import code_point, name
from explorer.translation import _

# NFKC changes far more, but ², ™, … and full-width punctuation are what their authors meant.
_CHARACTER = (
    r"[\ufb00-\ufdef\ufe70-\ufefc"  # ligatures and presentation forms, but not the likes of ﷺ
    r"\uff61-\uffdc"  # half-width kana and hangul
    r"\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"  # full-width digits and letters
    r"\u2e9f\u2ef3\u2f00-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d"  # radicals and twin ideographs
    r"\U0001d400-\U0001d7ff]"  # mathematical letters, often used as bold or italic
)
RUN = regex.compile(f"{_CHARACTER}+(?: {_CHARACTER}+)*")


def ordinary_form(text: str, start: int, end: int) -> tuple[str, str] | None:
    """What is there, and the run as it is usually written. None if it has no other form."""
    run = text[start:end]
    odd = next((each for each in run if not unicodedata.is_normalized("NFKC", each)), None)
    if odd is None:
        return None
    detail = _("{code} {name}") if len(run) == 1 else _("{code} {name}, and others like it")
    return detail.format(code=code_point(odd), name=name(odd)), unicodedata.normalize("NFKC", run)
