"""Arrow's columns as the values that were put into them."""

import json
from itertools import islice
from typing import Any

import pyarrow
from pyarrow import types

from explorer.corpus.values import well_formed


class ArrowValues:
    """Differs from `to_pylist` in that JSON is parsed, maps are dicts and times are text.

    A struct has every key that any row has, so its null keys are left out.

    >>> ArrowValues().of(pyarrow.array([[{"a": 1}, {"b": 2}], None]))
    [[{'a': 1}, {'b': 2}], None]
    """

    def __init__(self) -> None:
        self.dropped_keys = False

    def of(self, array: Any) -> list[Any]:
        kind = array.type
        if _is_json(kind):
            return list(map(_parsed, array.storage.to_pylist()))
        if isinstance(kind, pyarrow.BaseExtensionType):
            return self.of(array.storage)
        if types.is_dictionary(kind):
            return self.of(array.dictionary_decode())
        if types.is_struct(kind):
            return self._structs(array)
        if types.is_map(kind):
            return self._maps(array)
        if hasattr(array, "value_lengths"):  # a list, of any of Arrow's kinds
            return _cut(self.of(array.flatten()), array.value_lengths().to_pylist())
        if types.is_timestamp(kind):
            array = array.cast(pyarrow.timestamp(kind.unit))  # in UTC, as a zone may be unknown
        if types.is_temporal(kind) and not types.is_interval(kind):
            array = array.cast(pyarrow.string())  # Python has no nanoseconds and no year 0
        values: list[Any] = array.to_pylist()
        return values

    def _structs(self, array: Any) -> list[Any]:
        rows: list[Any] = [{} if is_valid else None for is_valid in array.is_valid().to_pylist()]
        for field, child in zip(array.type, array.flatten(), strict=True):
            self.dropped_keys |= child.null_count > array.null_count
            if child.null_count < len(child):
                for row, value in zip(rows, self.of(child), strict=True):
                    if row is not None and value is not None:
                        row[field.name] = value
        return rows

    def _maps(self, array: Any) -> list[Any]:
        pair = pyarrow.struct([("key", array.type.key_type), ("value", array.type.item_type)])
        return [
            None if pairs is None else {str(each.get("key")): each.get("value") for each in pairs}
            for pairs in self.of(array.cast(pyarrow.list_(pair)))
        ]


def holds_bytes(kind: Any) -> bool:
    """Whether the type is binary or has a binary part, as pictures and sounds do."""
    if types.is_binary(kind) or types.is_large_binary(kind) or types.is_binary_view(kind):
        return True
    return any(holds_bytes(kind.field(number).type) for number in range(kind.num_fields))


def has_keys_of_its_own(kind: Any) -> bool:
    """Whether only the rows tell which fields a column of this type has."""
    return bool(_is_json(kind) or types.is_map(kind))


def _is_json(kind: Any) -> bool:
    return getattr(kind, "extension_name", None) == "arrow.json"


def _parsed(written: str | None) -> Any:
    """`datasets` keeps a string that is no JSON as it is."""
    if written is None:
        return None
    try:
        value = json.loads(written)
        return well_formed(value) if "\\u" in written else value
    except (ValueError, RecursionError):
        return written


def _cut(items: list[Any], lengths: list[int | None]) -> list[Any]:
    rest = iter(items)
    return [None if length is None else list(islice(rest, length)) for length in lengths]
