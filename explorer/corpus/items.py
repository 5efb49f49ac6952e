"""Python's objects as rows: texts, mappings and lists of messages, also pandas' and Arrow's."""

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

from explorer.corpus.meaning import Meaning
from explorer.corpus.messages import as_messages
from explorer.corpus.values import is_missing, value_at
from explorer.errors import ExplorerError
from explorer.translation import _

_MISSING_TYPES = ("NAType", "NaTType")  # pandas', which is not imported for this


def row_of(item: Any, number: int, meaning: Meaning, others: Sequence[str]) -> dict[str, Any]:
    """The item as a table's row. Only the meaning's columns and the `others` are converted.

    >>> [row_of(item, 1, Meaning(("text",)), ()) for item in ("Hi", float("nan"))]
    [{'text': 'Hi'}, {'text': None}]
    """
    value = item if isinstance(item, Mapping) else _plain(item)
    if isinstance(value, Mapping):
        starts = {name.casefold().partition(".")[0] for name in (*meaning.columns, *others)}
        row = dict(value)
        for key in row:
            if str(key).casefold().partition(".")[0] in starts:
                row[key] = _plain(row[key])
        for name in meaning.fields:
            if not isinstance(cell := value_at(row, name), str | list | dict | Number | None):
                raise _unknown_type(number, cell)
        return row
    if isinstance(value, list) and (not isinstance(item, tuple) or as_messages(value)):
        return {"messages" if "messages" in meaning.fields else meaning.fields[0]: value}
    if isinstance(value, str | None):
        return {meaning.fields[0]: value}
    raise _unknown_type(number, item)


def _plain(value: Any) -> Any:
    """With Python's lists and dicts for numpy's and Arrow's values, and None for a missing one."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if type(value).__name__ in _MISSING_TYPES or is_missing(value):
        return None
    if hasattr(value, "as_py"):
        return _plain(value.as_py())
    return _plain(value.tolist()) if hasattr(value, "tolist") else value


def _unknown_type(number: int, value: object) -> ExplorerError:
    message = _(
        "Item {number:,} of the data holds a value of the type {kind}. "
        "Pass texts, dicts or lists of messages."
    )
    return ExplorerError(message.format(number=number, kind=type(value).__name__))
