"""What the columns of a table hold, and which of them is the text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from explorer.corpus.dataset import DataSet
from explorer.corpus.layout import TEXT_NAMES
from explorer.corpus.tables import Table, place_of, suffix_of
from explorer.corpus.text import OnRead
from explorer.corpus.values import as_messages, as_text, value_at
from explorer.errors import FileError
from explorer.translation import _

DEFAULT_FIELDS = ("text", "messages", "conversations")
Kind = Literal["text", "messages", "label", "other"]
"""A label is short and names a group, such as a language. Other columns hold numbers or ids."""

_NOT_WORDS = re.compile(r"(?ai)[\d\s.,:/%+-]+|[\w.:/#-]*\d[\w.:/#-]*|true|false|[\[{].*")
_FIRST_ROWS = 100


@dataclass(frozen=True)
class Column:
    name: str
    values: tuple[str, ...]  # Those of the first rows, cut short.
    kind: Kind


def describe(table: Table) -> tuple[Column, ...]:
    records = islice(table.reader.records(), _FIRST_ROWS)
    rows = [row for _line, row in records if isinstance(row, dict)]
    return tuple(
        _column(name, [value_at(row, name) for row in rows]) for name in table.columns[:1000]
    )


def likely_text(columns: Iterable[Column]) -> str | None:
    """The column that most looks like the text, as a suggestion."""

    def likelihood(column: Column) -> tuple[bool, ...]:
        name = column.name.casefold()
        return name in DEFAULT_FIELDS, column.kind == "messages", column.kind == "text"

    best = max(
        columns, key=lambda each: (likelihood(each), len("".join(each.values))), default=None
    )
    return best.name if best else None


def default_fields(columns: tuple[str, ...]) -> list[str]:
    """The columns that are read when none is chosen. Of these a row's first filled one counts."""
    folded = [name.casefold() for name in columns]
    usual = [name for name in DEFAULT_FIELDS if name in folded]
    return usual or (list(columns) if len(columns) == 1 else [])


def text_fields(table: Table, field: str | None) -> list[str]:
    """The exact names of the columns to read, or a refusal that lists the choices."""
    if field and re.search(r"\.\d+(\.|$)", field) and field not in table.columns:
        table.index(re.split(r"\.\d+", field)[0])
        return [field]  # an item of a list
    if names := [field] if field else default_fields(table.columns):
        return [table.columns[place_of(name, table.columns, table.path)] for name in names]
    remedy = _(
        "Choose the column with the text (--field), one of: {columns}. It may be “{likely}”."
    ).format(columns=", ".join(table.columns[:50]), likely=likely_text(describe(table)))
    raise FileError(table.path, _("it is a table, and no column is called “text”"), remedy)


def header_note(table: Table) -> str | None:
    """A list of sentences is often saved without a header."""
    is_grid = suffix_of(table.path) in (".csv", ".tsv", ".xlsx")
    if is_grid and len(table.columns) == 1 and table.columns[0].casefold() not in TEXT_NAMES:
        note = _("The first line, “{line}”, is taken as the header and is not read as text.")
        return note.format(line=table.columns[0][:60])
    return None


def json_table(path: Path, data: DataSet, on_read: OnRead | None = None) -> Table | None:
    """A .json file as a table, unless it is no list of rows, such as a program's settings."""
    try:
        table = Table(path, data, on_read)
        rows = list(islice(table.reader.records(), 2))
    except FileError:
        return None
    has_text = any(name.casefold() in DEFAULT_FIELDS for name in table.columns)
    return table if has_text or len(rows) > 1 else None


def _column(name: str, values: list[Any]) -> Column:
    texts = [as_text(value)[:300] for value in values]
    filled = [text.strip() for text in texts if text.strip()]
    kind: Kind = "text"
    if any(map(as_messages, values[:10])):
        kind = "messages"
    elif not filled:
        kind = "other"
    elif max(map(len, filled)) <= 30 and len(set(filled)) <= len(filled) / 2:
        kind = "label"
    elif sum(bool(_NOT_WORDS.fullmatch(text)) for text in filled) >= 0.8 * len(filled):
        kind = "other"
    return Column(name, tuple(texts[:20]), kind)
