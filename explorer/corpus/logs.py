"""Tells a log or a data set from a table that has a column for each language."""

import re
from collections.abc import Sequence
from functools import cache

from explorer.corpus.columns import Column
from explorer.corpus.preview import LANGUAGE_COLUMN
from explorer.errors import FileError

_OF_A_LOG = re.compile(
    r"(?i)(.*[._ -])?(role|speaker|sender|customer|user|agent|message|prompt|completion|response"
    r"|question|answer|instruction|output|subject|body|title|content|query|chosen|text|label)s?"
)
_OF_A_TRANSLATION = re.compile(r"(?i)translat|target|tgt")
_MOST_UNEVEN = 8  # No language needs this many times the characters of another.


class NotParallel(FileError):
    """A table whose columns are not languages. Its rows can still be counted."""


def is_log(columns: Sequence[Column], texts: Sequence[Column]) -> bool:
    """`texts` are the columns that would be measured as languages."""
    if any(column.kind == "messages" for column in columns):
        return True
    if len(columns) == 1 or sum(names_a_language(column.name) for column in texts) > 1:
        return False
    if any(LANGUAGE_COLUMN.fullmatch(column.name) for column in columns):
        return not any(names_a_language(column.name) for column in texts)
    if any(_OF_A_TRANSLATION.search(column.name) for column in texts):
        return False
    if any(_OF_A_LOG.fullmatch(column.name) for column in texts):
        return True
    lengths = [len("".join(filled)) / len(filled) for each in texts if (filled := _filled(each))]
    is_uneven = bool(lengths) and max(lengths) > _MOST_UNEVEN * min(lengths)
    return is_uneven or len({column.kind == "label" for column in texts}) > 1


def names_a_language(name: str) -> bool:
    """True of "Hindi", "hi", "hin_Deva" and "translation.hi"."""
    return any(word in _languages() for word in re.split(r"[\W_]+", name.casefold()))


@cache
def _languages() -> frozenset[str]:
    from babel import Locale
    from babel.core import get_global

    names = Locale("en").languages
    words = {*names, *map(str.casefold, names.values()), *get_global("language_aliases")}
    return frozenset(words - {"id", "no", "to", "is", "as", "or", "new", "sub"})  # English words


def _filled(column: Column) -> list[str]:
    return [value for value in column.values if value]
