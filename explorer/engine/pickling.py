"""Pickles tokenizers without their lookup tables, which are large and quick to build again."""

import copyreg
import io
import pickle
from functools import cached_property
from typing import Any


def without_caches(value: object) -> bytes:
    """The pickle of the value, less every `cached_property` of our objects in it."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if not kind.__module__.startswith("explorer."):
            return NotImplemented
        cached = {name for name in dir(kind) if isinstance(getattr(kind, name), cached_property)}
        if not cached:
            return NotImplemented
        state = {name: each for name, each in vars(value).items() if name not in cached}
        return copyreg.__newobj__, (kind,), state  # type: ignore[attr-defined]
