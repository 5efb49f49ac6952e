"""What is said to the user, in the window's language. Commands and scripts stay in English.

Give each function a whole sentence with named placeholders, and fill them in afterwards:

>>> _("Loading {name}").format(name="GPT-2")
'Loading GPT-2'
>>> ngettext("{count:,} row was skipped.", "{count:,} rows were skipped.", 2).format(count=2)
'2 rows were skipped.'
"""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Formatter
from typing import Any

ENGLISH = "en"
DOMAIN = "explorer"

_chosen = ENGLISH
_meanwhile = ContextVar("language", default="")


def locale_folder() -> Path:
    return Path(str(files("explorer.resources") / "locale"))


def languages() -> list[str]:
    """English and each language that has a catalogue, as Babel's identifiers."""
    return [ENGLISH, *sorted(path.parts[-3] for path in locale_folder().glob("*/*/*.mo"))]


def use_language(language: str) -> None:
    global _chosen
    _chosen = language


def current_language() -> str:
    return _meanwhile.get() or _chosen


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """For words that go into a text whose language need not be the window's."""
    token = _meanwhile.set(language)
    try:
        yield
    finally:
        _meanwhile.reset(token)


@contextmanager
def untranslated() -> Iterator[None]:
    """For making exported data and stored files, which do not change with the language."""
    with in_language(ENGLISH):
        yield


def _(message: str) -> str:
    if (language := current_language()) == ENGLISH or not message:
        return message
    return _Translated(_catalogue(language).gettext(message))


def pgettext(context: str, message: str) -> str:
    """For a short message that has several meanings, such as a noun and a verb."""
    if (language := current_language()) == ENGLISH:
        return message
    return _Translated(_catalogue(language).pgettext(context, message))


def ngettext(singular: str, plural: str, count: int) -> str:
    if (language := current_language()) == ENGLISH:
        return singular if count == 1 else plural
    return _Translated(_catalogue(language).ngettext(singular, plural, int(count)))


def N_(message: str) -> str:
    """Marks a message in a constant. Pass it through `_` where it is shown."""
    return message


def number(value: float, spec: str = ",") -> str:
    """A number that stands alone, with the language's separators. Messages do this themselves."""
    text, language = format(value, spec), current_language()
    return text if language == ENGLISH else text.translate(_separators(language))


def join_list(items: Iterable[str], most: int | None = None) -> str:
    """The items with the language's comma between them: "a, b, c" or "a、b、c".

    >>> join_list("abc", most=2)
    'a, b, …'
    """
    shown, language = list(items), current_language()
    if most is not None and len(shown) > most:
        shown[most:] = ["…"]
    return (", " if language == ENGLISH else _list_separator(language)).join(shown)


def listed(items: Iterable[str], most: int = 8) -> str:
    """The first few, and how many more there are."""
    every = list(items)
    first = join_list(every[:most])
    if len(every) <= most:
        return first
    return _("{first} and {count:,} more").format(first=first, count=len(every) - most)


def join_sentences(sentences: Iterable[str]) -> str:
    """One paragraph, without the empty ones. A full-width stop brings its own space.

    >>> join_sentences(["One.", "", "Two."]), join_sentences(["一。", "二。"])
    ('One. Two.', '一。二。')
    """
    paragraph = ""
    for sentence in filter(None, sentences):
        if paragraph and not paragraph.rstrip("」”）").endswith(("。", "？", "！")):
            paragraph += " "
        paragraph += sentence
    return paragraph


def in_quotes(text: str) -> str:
    """Between the language's quotation marks. For a user's text, see display.text.quoted."""
    return pgettext("quotation marks", "“{text}”").format(text=text)


def times(ratio: float) -> str:
    """A ratio as a sentence has it: "3.54×" or "3.54倍"."""
    return pgettext("ratio", "{ratio:.2f}×").format(ratio=ratio)


class _NumberFormatter(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        return number(value, spec) if isinstance(value, int | float) else format(value, spec)


class _Translated(str):
    """A message whose `format` writes numbers as its language does."""

    def format(self, *values: object, **named: object) -> str:
        return _NumberFormatter().vformat(self, values, named)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, locale_folder(), [language])


@cache
def _list_separator(language: str) -> str:
    from babel import Locale

    return str(Locale.parse(language).list_patterns["standard"]["middle"].format("", ""))


@cache
def _separators(language: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(language), ord("."): get_decimal_symbol(language)}
