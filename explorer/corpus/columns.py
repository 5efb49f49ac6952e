"""What the columns of a table hold, and which of them is the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from explorer.corpus.content import Conversation, Several, Tokenized
from explorer.corpus.dataset import DataSet
from explorer.corpus.files import DataFile
from explorer.corpus.meaning import DEFAULT_FIELDS, EACH, Meaning
from explorer.corpus.messages import as_messages
from explorer.corpus.packing import suffix_of
from explorer.corpus.readers.layout import TEXT_NAMES
from explorer.corpus.readers.separated import SeparatedReader
from explorer.corpus.readers.workbook import WorkbookReader
from explorer.corpus.shapes import SHAPES, Cells, Skipped, cell_content
from explorer.corpus.tables import Table, begins_like_a_table, is_table
from explorer.corpus.text import OnRead
from explorer.corpus.values import as_text, flatten, leads_to
from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _, join_list

Kind = Literal["text", "messages", "ids", "label", "other", "unread"]
"""A label is short and names a group, such as a language. Other columns hold numbers or codes.

What is unread, such as a list of objects, is skipped if it is chosen.
"""

_NOT_WORDS = re.compile(r"(?ai)[\d\s.,:/%+-]+|[\w.:/#-]*\d[\w.:/#-]*|true|false|[\[{].*")
_FIRST_ROWS, _MOST_COLUMNS = 100, 1000


@dataclass(frozen=True)
class Column:
    name: str
    values: tuple[str, ...]  # Those of the first rows, cut short.
    kind: Kind


def open_table(file: DataFile, data: DataSet, on_read: OnRead | None = None) -> Table | None:
    """The file as a table, or None if it is plain text. A named file with a field is a table."""
    path = file.path
    if file.in_folder and suffix_of(path) == ".json":
        return json_table(path, data, on_read)
    if is_table(path) or (data.fields and not file.in_folder) or begins_like_a_table(path):
        return Table(path, data, on_read)
    return None


def describe(table: Table, with_items: bool = False) -> tuple[Column, ...]:
    """Judges the columns by the first rows. `with_items` adds the likes of "paragraphs.*.text"."""

    def first_rows() -> Iterator[Cells]:
        for _line, row in islice(table.reader.records(), _FIRST_ROWS):
            checkpoint()
            if isinstance(row, dict):
                yield row

    return describe_rows(table.columns, first_rows(), with_items)


def describe_rows(
    columns: Sequence[str], rows: Iterable[Cells], with_items: bool = False
) -> tuple[Column, ...]:
    """Keeps only the beginnings of the values."""
    names = list(columns)
    if len(names) > _MOST_COLUMNS:
        names.sort(key=str.isdigit)  # Those without a name of their own give way.
    texts: dict[str, list[str]] = {name: [] for name in names[:_MOST_COLUMNS]}
    kinds: dict[str, Kind | None] = {}
    for number, row in enumerate(rows):
        values = dict(flatten(row))
        if with_items and len(texts) < _MOST_COLUMNS:
            items = dict(_first_items(values))
            texts |= {name: [""] * number for name in items if name not in texts}
            values |= items
        for name, column in texts.items():
            column.append(as_text(values.get(name))[:300])
            if number < 10 and kinds.get(name) in (None, "unread") and column[-1]:
                kinds[name] = _structure(name, values.get(name))
    return tuple(
        Column(name, tuple(column[:20]), kinds.get(name) or _kind(column))
        for name, column in texts.items()
    )


def likely_text(columns: Iterable[Column]) -> str | None:
    """The column that most looks like the text, as a suggestion. It is one that can be read."""

    def likelihood(column: Column) -> tuple[object, ...]:
        is_usual = column.name.casefold() in DEFAULT_FIELDS
        kinds = (column.kind == kind for kind in ("messages", "text", "ids"))
        return is_usual, *kinds, len("".join(column.values))

    readable = [each for each in columns if each.kind != "unread" and any(each.values)]
    return max(readable, key=likelihood).name if readable else None


def holds_words(column: Column) -> bool:
    """Whether leaving the column out loses text, and not only codes, names or labels."""
    if column.kind == "text":
        return any(" " in value or not value.isascii() for value in column.values)
    return column.kind in ("messages", "ids")


def meaning_of(table: Table) -> Meaning:
    """How the table's rows are understood, or a refusal that lists the columns to choose from."""
    try:
        if fields := table.data.fields:
            return Meaning.of_fields([_spelled(table, field) for field in fields])
        if meaning := Meaning.of_columns(table.columns):
            return meaning
        raise _no_column_chosen(table)
    except FileError as error:
        if not _may_lack_a_header(table):
            raise
        remedy = " ".join([error.remedy, _("If the file has no header, say so (--no-header).")])
        raise FileError(error.path, error.cause, remedy) from None


def header_note(table: Table) -> str | None:
    """A list of sentences is often saved without a header."""
    columns = table.columns
    if _may_lack_a_header(table) and len(columns) == 1 and columns[0].casefold() not in TEXT_NAMES:
        note = _("The first line, “{line}”, is taken as the header and is not read as text.")
        remedy = _("If the file has no header, say so (--no-header).")
        return f"{note.format(line=columns[0][:60])} {remedy}"
    return None


def json_table(path: Path, data: DataSet, on_read: OnRead | None = None) -> Table | None:
    """A .json file as a table, unless it is no list of rows, such as a program's settings."""
    try:
        table = Table(path, data, on_read)
        rows = list(islice(table.reader.records(), 2))
    except FileError:
        return None
    return table if has_fields(table) or len(rows) > 1 else None


def has_fields(table: Table) -> bool:
    """Whether the table has a column that was chosen, or the columns of a known shape."""
    chosen = any(leads_to(name, field) for name in table.columns for field in table.data.fields)
    return chosen or any(shape.fits(table.columns) for shape in SHAPES)


def _spelled(table: Table, field: str) -> str:
    """The field as the table spells it, or a refusal that lists the columns."""
    column, *items = re.split(r"\.(?:\d+|\*)(?=\.|$)", field)
    if items and field not in table.columns:
        table.index(column)
        return field
    return table.columns[table.index(field)]


def _no_column_chosen(table: Table) -> FileError:
    columns = describe(table, with_items=True)
    names = [column.name for column in columns if column.kind != "unread"]
    if likely := likely_text(columns):
        remedy = _(
            "Choose the column with the text (--field), one of: {columns}. It may be “{likely}”."
        ).format(columns=join_list(names, 50), likely=likely)
    else:
        remedy = _("No column of its first rows holds text, messages or ids.")
    return FileError(table.path, _("it is a table, and no column is called “text”"), remedy)


def _first_items(values: Cells) -> Iterator[tuple[str, Any]]:
    """The fields inside lists of objects, with the first item's values."""
    for name, value in values.items():
        is_list = isinstance(value, list) and value and isinstance(value[0], dict)
        if is_list and not as_messages(value) and name.count(EACH) < 3:
            inner = dict(flatten(value[0], f"{name}{EACH}."))
            yield from inner.items()
            yield from _first_items(inner)


def _structure(name: str, value: Any) -> Kind | None:
    """The kind of a cell that is more than one text or number."""
    content = cell_content({name: value}, name)
    kinds: dict[type, Kind] = {Conversation: "messages", Tokenized: "ids", Several: "text"}
    return "unread" if content == Skipped("not-text") else kinds.get(type(content))


def _may_lack_a_header(table: Table) -> bool:
    return table.data.header and isinstance(table.reader, SeparatedReader | WorkbookReader)


def _kind(texts: list[str]) -> Kind:
    filled = [text.strip() for text in texts if text.strip()]
    if not filled:
        return "other"
    if max(map(len, filled)) <= 30 and len(set(filled)) <= len(filled) / 2:
        return "label"
    if sum(bool(_NOT_WORDS.fullmatch(text)) for text in filled) >= 0.8 * len(filled):
        return "other"
    return "text"
