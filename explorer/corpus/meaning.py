"""What a row means, by its columns or by the chosen fields. Every command and view goes by this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from explorer.corpus.content import Content, Conversation, Several, parts_of
from explorer.corpus.shapes import (
    CHAT_COLUMNS,
    SHAPES,
    Cells,
    Shape,
    Skipped,
    cell_content,
    column_shape,
)
from explorer.corpus.values import flatten, leads_to, value_at

DEFAULT_FIELDS = ("text", "messages", "conversations")
EACH = ".*"  # in a field: each item of a list


class Filled(NamedTuple):
    shape: Shape
    content: Content

    def columns(self, row: Cells) -> list[str]:
        """Those that the content was read from, as the row spells them."""
        is_chat = Conversation in map(type, parts_of(self.content))
        others = [name for name in self.shape.others if is_chat or name not in CHAT_COLUMNS]
        spelled = {str(key).casefold(): str(key) for key in row}
        needs = [name if name in row else spelled.get(name, name) for name in self.shape.needs]
        others = [name for name in others if name in spelled and not leads_to(name, needs[0])]
        return needs + [spelled[name] for name in others]


@dataclass(frozen=True)
class Meaning:
    """How the rows of one table are understood.

    >>> [found.content for found in Meaning.of_fields(["a.*.b"]).of({"a": [{"b": "x"}, {"b": 7}]})]
    ['x', '7']
    """

    shapes: Sequence[Shape] = SHAPES  # A row has the first one that it fills.

    @classmethod
    def of_fields(cls, fields: Sequence[str]) -> Self:
        """Several fields are counted one by one, and summed."""
        if len(fields) == 1 and not _has_each(fields[0]):
            return cls([column_shape(fields[0])])
        return cls([Shape(tuple(fields), CHAT_COLUMNS, lambda row: _summed(row, fields))])

    @classmethod
    def of_columns(cls, columns: Sequence[str]) -> Self | None:
        """The shapes that these columns can have, or else the only column."""
        if shapes := [shape for shape in SHAPES if shape.fits(columns)]:
            return cls(shapes)
        return cls.of_fields(columns) if len(columns) == 1 else None

    @cached_property
    def fields(self) -> list[str]:
        """The columns that tell the shapes."""
        return [name for shape in self.shapes for name in shape.needs]

    @cached_property
    def columns(self) -> list[str]:
        """All that `of` looks at. No others are read from a file."""
        return [name for shape in self.shapes for name in (*shape.needs, *shape.others)]

    def of(self, row: Cells) -> list[Filled | Skipped]:
        """What the row holds, or why it is skipped. With `*`, that for each item of the list."""
        if not self._has_items:
            return [self._whole(row)]
        [shape] = self.shapes
        items = [
            _summed(row, each) or Skipped("empty") for each in _for_each_item(row, shape.needs)
        ]
        if not items:
            return [self._whole(row)]
        return [each if isinstance(each, Skipped) else Filled(shape, each) for each in items]

    @cached_property
    def _has_items(self) -> bool:
        return any(map(_has_each, self.fields))

    def _whole(self, row: Cells) -> Filled | Skipped:
        for shape in self.shapes:
            if (found := shape.read(row)) is not None:
                return found if isinstance(found, Skipped) else Filled(shape, found)
        columns = {name.casefold() for name, _value in flatten(row)}
        has_field = any(name.casefold().partition(EACH)[0] in columns for name in self.fields)
        return Skipped("empty" if has_field or not columns else "missing")


def _has_each(field: str) -> bool:
    return f"{EACH}." in f"{field}."


def _for_each_item(row: Cells, fields: Sequence[str]) -> Iterator[Sequence[str]]:
    """The fields with a number for each `*`. Lists that stand side by side are read in step."""
    lists: list[Any] = [value_at(row, f.partition(EACH)[0]) for f in fields if _has_each(f)]
    count = max((len(each) for each in lists if isinstance(each, list)), default=0)
    if not count and not all(map(_has_each, fields)):
        yield fields
    for place in range(count):
        yield from _for_each_item(row, [field.replace(EACH, f".{place}", 1) for field in fields])


def _summed(row: Cells, fields: Sequence[str]) -> Content | Skipped | None:
    cells = [cell_content(row, name) for name in fields]
    if Skipped("not-text") in cells:
        return Skipped("not-text")
    parts = [
        part for cell in cells if cell and not isinstance(cell, Skipped) for part in parts_of(cell)
    ]
    return Several(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)
