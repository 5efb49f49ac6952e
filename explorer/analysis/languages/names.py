"""Language codes as names in the user's language, from the Unicode locale data."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache

from babel import Locale
from babel.core import get_global

from explorer.errors import ExplorerError
from explorer.translation import (
    ENGLISH,
    N_,
    _,
    current_language,
    join_list,
    untranslated,
)

# The codes of FLORES-200 that the locale data lacks, or gives a wider or less known name.
_MORE = {
    "acm": N_("Mesopotamian Arabic"),
    "acq": N_("Taʽizzi-Adeni Arabic"),
    "ajp": N_("South Levantine Arabic"),
    "apc": N_("North Levantine Arabic"),
    "azb": N_("South Azerbaijani"),
    "ben": N_("Bengali"),
    "bn": N_("Bengali"),
    "cjk": N_("Chokwe"),
    "fuv": N_("Nigerian Fulfulde"),
    "hne": N_("Chhattisgarhi"),
    "kbp": N_("Kabiyè"),
    "pbt": N_("Southern Pashto"),
    "quy": N_("Ayacucho Quechua"),
    "taq": N_("Tamasheq"),
    "tgl": N_("Tagalog"),
    "twi": N_("Twi"),
}
# hi, hin_Deva, pt-BR, and those at the end of translation.hi or sentence_hin_Deva
_CODE = re.compile(
    r"(?:.*\.|sentence_|text_)?([A-Za-z]{2,3})(?:[_-]([A-Za-z]{4}))?(?:[_-]([A-Za-z]{2}))?"
)


def _parts(code: str) -> tuple[str, str]:
    """The language's name, and its script's or country's. An unknown code is its own name."""
    return _parts_in(current_language(), code)


@cache
def _parts_in(locale: str, code: str) -> tuple[str, str]:
    if not (match := _CODE.fullmatch(code)):
        return code, ""
    english, own, language = Locale(ENGLISH), Locale.parse(locale), match[1].lower()
    wider = get_global("language_aliases").get(language, "")
    known = language if language in english.languages else wider
    name = _(_MORE.get(language, "")) or own.languages.get(known) or english.languages.get(known)
    script = own.scripts.get((match[2] or "").title(), "")
    country = own.territories.get((match[3] or "").upper(), "")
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


def english_names_of(codes: Collection[str]) -> dict[str, str]:
    with untranslated():
        return names_of(codes)


def label_of(english_name: str, codes: tuple[str, ...]) -> str:
    """What the user's language calls one of the `english_names_of` these codes."""
    return _labels_in(current_language(), codes).get(english_name, english_name)


@lru_cache(maxsize=16)
def _labels_in(_locale: str, codes: tuple[str, ...]) -> dict[str, str]:
    return dict(zip(english_names_of(codes).values(), names_of(codes).values(), strict=True))


def find(codes: Collection[str], wanted: str) -> str | None:
    """The language that a code or a name means: "hi" and "Hindi" both find hin_Deva.

    A name may be in English or in the user's language.
    """
    with untranslated():
        found = _find(codes, wanted)
    return _find(codes, wanted) if found is None else found


def _find(codes: Collection[str], wanted: str) -> str | None:
    if wanted in codes:
        return wanted
    for code, name in names_of(codes).items():
        if wanted.casefold() in (code.casefold(), name.casefold()):
            return code
    name = name_of(wanted).casefold()
    by_code = [code for code in codes if name_of(code).casefold() == name]
    by_ending = [c for c in codes if name_of(re.split("[_-]", c)[-1]).casefold() == name]  # quiz_en
    return next(iter(by_code + by_ending), None)


def reference_among(codes: Collection[str], wanted: str | None = None) -> str:
    """English unless another is wanted, and the first language if there is no English."""
    if wanted is None:
        return find(codes, "English") or next(iter(codes))
    if (found := find(codes, wanted)) is None:
        message = _("The text has no language “{wanted}”. It has {languages}.")
        raise ExplorerError(message.format(wanted=wanted, languages=join_list(codes)))
    return found
