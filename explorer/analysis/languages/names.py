"""Language codes as names, from the Unicode locale data."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache

from babel import Locale
from babel.core import get_global

from explorer.errors import ExplorerError

# The codes of FLORES-200 that the locale data lacks, or gives a wider or less known name.
_MORE = {
    "acm": "Mesopotamian Arabic",
    "acq": "Taʽizzi-Adeni Arabic",
    "ajp": "South Levantine Arabic",
    "apc": "North Levantine Arabic",
    "azb": "South Azerbaijani",
    "ben": "Bengali",
    "bn": "Bengali",
    "cjk": "Chokwe",
    "fuv": "Nigerian Fulfulde",
    "hne": "Chhattisgarhi",
    "kbp": "Kabiyè",
    "pbt": "Southern Pashto",
    "quy": "Ayacucho Quechua",
    "taq": "Tamasheq",
    "tgl": "Tagalog",
    "twi": "Twi",
}
# hi, hin_Deva, pt-BR, and those at the end of translation.hi or sentence_hin_Deva
_CODE = re.compile(
    r"(?:.*\.|sentence_|text_)?([A-Za-z]{2,3})(?:[_-]([A-Za-z]{4}))?(?:[_-]([A-Za-z]{2}))?"
)


@cache
def _parts(code: str) -> tuple[str, str]:
    """The language's name, and its script's or country's. An unknown code is its own name."""
    if not (match := _CODE.fullmatch(code)):
        return code, ""
    english, language = Locale("en"), match[1].lower()
    wider = get_global("language_aliases").get(language, "")
    name = _MORE.get(language) or english.languages.get(language) or english.languages.get(wider)
    script = english.scripts.get((match[2] or "").title(), "")
    country = english.territories.get((match[3] or "").upper(), "")
    return (name, ", ".join(filter(None, (script, country)))) if name else (code, "")


def name_of(code: str) -> str:
    return _parts(code)[0]


def names_of(codes: Collection[str]) -> dict[str, str]:
    """Distinct names: the script, or else the code, is added where two would be the same."""
    plain, full = Counter(map(name_of, codes)), Counter(map(_parts, codes))

    def distinct(code: str) -> str:
        name, detail = _parts(code)
        if plain[name] == 1:
            return name
        return f"{name} ({detail if detail and full[name, detail] == 1 else code})"

    return {code: distinct(code) for code in codes}


def find(codes: Collection[str], wanted: str) -> str | None:
    """The language that a code or a name means: "hi" and "Hindi" both find hin_Deva."""
    if wanted in codes:
        return wanted
    for code, name in names_of(codes).items():
        if wanted.casefold() in (code.casefold(), name.casefold()):
            return code
    name = name_of(wanted).casefold()
    return next((code for code in codes if name_of(code).casefold() == name), None)


def reference_among(codes: Collection[str], wanted: str | None = None) -> str:
    """English unless another is wanted, and the first language if there is no English."""
    if wanted is None:
        return find(codes, "English") or next(iter(codes))
    if (found := find(codes, wanted)) is None:
        raise ExplorerError(f"The text has no language “{wanted}”. It has {', '.join(codes)}.")
    return found
