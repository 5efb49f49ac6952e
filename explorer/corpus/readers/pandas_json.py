"""The rows of a table that pandas' `to_json` has written as one object."""

from collections.abc import Iterable, Sequence
from typing import Any

from explorer.corpus.meaning import DEFAULT_FIELDS


def pandas_rows(whole: dict[str, Any], fields: Sequence[str]) -> list[dict[str, Any]] | None:
    """None if the object is no such table, but a row by itself.

    >>> pandas_rows({"text": {"0": "a", "1": "b"}, "n": {"0": 7, "1": 8}}, ())
    [{'text': 'a', 'n': 7}, {'text': 'b', 'n': 8}]
    """
    values, data = list(whole.values()), whole.get("data")
    if isinstance(whole.get("columns"), list) and _all_are(data, list):  # orient="split"
        names = list(map(str, whole["columns"]))
        return [dict(zip(names, row, strict=False)) for row in whole["data"]]
    if isinstance(whole.get("schema"), dict) and _all_are(data, dict):  # orient="table"
        return list(whole["data"])
    if _are_numbers(whole) and _all_are(values, str | None):  # a Series
        return [{"text": value} for value in values]
    if not _all_are(values, dict) or any(each.keys() != values[0].keys() for each in values):
        return None
    index, wanted = values[0], [field.casefold() for field in fields or DEFAULT_FIELDS]
    if _are_numbers(index) or any(name.casefold() in wanted for name in whole):  # the default
        return [{name: column[key] for name, column in whole.items()} for key in index]
    return values if _are_numbers(whole) else None  # orient="index"


def _all_are(items: Any, kind: Any) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(i, kind) for i in items)


def _are_numbers(keys: Iterable[str]) -> bool:
    return bool(keys) and all(map(str.isdigit, keys))
