"""Python's objects as rows: texts, mappings and lists of messages, also pandas' and Arrow's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from numbers import Number
from typing import Any

from explorer.corpus.meaning import Meaning
from explorer.corpus.messages import as_messages
from explorer.corpus.values import is_missing, value_at
from explorer.errors import ExplorerError
from explorer.translation import _

_BATCH_ROWS = 500
_MISSING_TYPES = ("NAType", "NaTType")  # pandas', which is not imported for this


def row_of(item: Any, number: int, meaning: Meaning, others: Sequence[str]) -> dict[str, Any]:
    """The item as a table's row. Only the meaning's columns and the `others` are converted.

    >>> [row_of(item, 1, Meaning(), ()) for item in ("Hi", float("nan"))]
    [{'text': 'Hi'}, {'text': None}]
    """
    value = item if isinstance(item, Mapping) else plain(item)
    if isinstance(value, Mapping):
        starts = {name.casefold().partition(".")[0] for name in (*meaning.columns, *others)}
        row = dict(value)
        for key in row:
            if str(key).casefold().partition(".")[0] in starts:
                row[key] = plain(row[key])
        for name in meaning.fields:
            if not isinstance(cell := value_at(row, name), str | list | dict | Number | None):
                raise _unknown_type(number, cell)
        return row
    if isinstance(value, list) and (not isinstance(item, tuple) or as_messages(value)):
        return {_column_for(value, meaning): value}
    if isinstance(value, str | None):
        return {"text" if "text" in meaning.fields else meaning.fields[0]: value}
    raise _unknown_type(number, item)


def rows_in(table: Any) -> Iterator[Any] | None:
    """The rows of a DataFrame, an Arrow table or column, or a `datasets.Dataset`; else None.

    They are known by their methods, so that none of those packages is imported.
    """
    if hasattr(table, "itertuples"):  # pandas
        names = list(map(str, table.columns))
        rows = table.itertuples(index=False, name=None)
        return (dict(zip(names, row, strict=True)) for row in rows)
    if hasattr(table, "with_format") and hasattr(table, "iter"):  # datasets
        batches = table.with_format("arrow").iter(_BATCH_ROWS)
        return chain.from_iterable(map(_arrow_rows, batches))
    if hasattr(table, "iter_rows"):  # polars
        return (dict(row) for row in table.iter_rows(named=True))
    if type(table).__module__.startswith("pyarrow") and hasattr(table, "slice"):
        return _arrow_rows(table)
    return None


def _arrow_rows(table: Any) -> Iterator[Any]:
    from explorer.corpus.readers.arrow_values import ArrowValues

    def values(column: Any) -> list[Any]:
        chunks = getattr(column, "chunks", [column])
        return [value for chunk in chunks for value in ArrowValues().of(chunk)]

    for start in range(0, len(table), _BATCH_ROWS):
        part = table.slice(start, _BATCH_ROWS)
        if hasattr(part, "column_names"):
            for row in zip(*map(values, part.columns), strict=True):
                yield dict(zip(part.column_names, row, strict=True))
        else:
            yield from values(part)


def _column_for(items: list[Any], meaning: Meaning) -> str:
    wanted = "input_ids" if items and type(items[0]) is int else "messages"
    return wanted if wanted in meaning.fields else meaning.fields[0]


def plain(value: Any) -> Any:
    """With Python's lists and dicts for numpy's and Arrow's values, and None for a missing one."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if type(value).__name__ in _MISSING_TYPES or is_missing(value):
        return None
    if hasattr(value, "as_py"):
        return plain(value.as_py())
    return plain(value.tolist()) if hasattr(value, "tolist") else value


def _unknown_type(number: int, value: object) -> ExplorerError:
    message = _(
        "Item {number:,} of the data holds a value of the type {kind}. "
        "Pass texts, dicts or lists of messages."
    )
    return ExplorerError(message.format(number=number, kind=type(value).__name__))
