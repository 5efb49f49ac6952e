"""A row's values: found by the column's name, and written as text."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

_ITEM_BYTES = 8
SURROGATE = re.compile("[\ud800-\udfff]")


def value_at(row: Any, name: str) -> Any:
    """The value of a column, or None. Dots lead into objects and lists, and case matters last.

    >>> value_at({"Meta": {"tags": ["a", "b"]}}, "meta.tags.1")
    'b'
    """
    if isinstance(row, list):
        place, _dot, rest = name.partition(".")
        if not (place.isdecimal() and len(place) < 12 and int(place) < len(row)):
            return None
        return value_at(row[int(place)], rest) if rest else row[int(place)]
    if not isinstance(row, dict):
        return None
    if name in row:
        return row[name]
    for fold in (str, str.casefold):
        wanted = fold(name)
        for key, value in row.items():
            start = fold(str(key))
            if wanted == start:
                return value
            if wanted.startswith(start + "."):
                inner = value_at(value, wanted[len(start) + 1 :])
                if inner is not None:
                    return inner
    return None


def leads_to(column: str, name: str) -> bool:
    """Whether the name is that of the column, or of something inside it, in any letter case.

    >>> leads_to("Meta", "meta.tags"), leads_to("meta", "metal")
    (True, False)
    """
    return f"{name}.".casefold().startswith(f"{column}.".casefold())


def flatten(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each column with its value. A nested field is named like "translation.en"."""
    for name, value in row.items():
        if isinstance(value, dict) and prefix.count(".") < 20:
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def as_text(value: Any) -> str:
    if isinstance(value, str | None):
        return value or ""
    if isinstance(value, list | dict | int | float):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def is_missing(value: Any) -> bool:
    """True of an empty cell, which pandas writes as NaN."""
    if isinstance(value, str):
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def size_of(value: Any) -> int:
    """Roughly the bytes that a value takes, going by its texts and the number of its items."""
    if isinstance(value, (str, bytes)):
        return len(value)
    if isinstance(value, dict):
        value = value.values()
    elif not isinstance(value, (list, tuple)):
        return _ITEM_BYTES
    elif value and type(value[0]) is int:  # ids
        return _ITEM_BYTES * len(value)
    return _ITEM_BYTES + sum(map(size_of, value))


def well_formed(value: Any) -> Any:
    """JSON data with U+FFFD for each half of a surrogate pair, which UTF-8 cannot hold."""
    return json.loads(SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
