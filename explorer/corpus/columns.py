"""What the columns of a table hold, and which of them is the text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from explorer.corpus.dataset import DataSet
from explorer.corpus.files import DataFile
from explorer.corpus.meaning import DEFAULT_FIELDS, Meaning, default_fields
from explorer.corpus.messages import as_messages
from explorer.corpus.packing import suffix_of
from explorer.corpus.readers.layout import TEXT_NAMES
from explorer.corpus.readers.separated import SeparatedReader
from explorer.corpus.readers.workbook import WorkbookReader
from explorer.corpus.tables import Table, begins_like_a_table, is_table
from explorer.corpus.text import OnRead
from explorer.corpus.values import as_text, flatten
from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _

Kind = Literal["text", "messages", "label", "other"]
"""A label is short and names a group, such as a language. Other columns hold numbers or ids."""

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
    if is_table(path) or (data.field and not file.in_folder) or begins_like_a_table(path):
        return Table(path, data, on_read)
    return None


def describe(table: Table) -> tuple[Column, ...]:
    """Judges the columns by the first rows, of which it keeps only the beginnings."""
    names = list(table.columns)
    if len(names) > _MOST_COLUMNS:
        names.sort(key=str.isdigit)  # Those without a name of their own give way.
    texts: dict[str, list[str]] = {name: [] for name in names[:_MOST_COLUMNS]}
    with_messages = set()
    rows = (row for _line, row in islice(table.reader.records(), _FIRST_ROWS))
    for number, row in enumerate(row for row in rows if isinstance(row, dict)):
        checkpoint()
        values = dict(flatten(row))
        for name, column in texts.items():
            column.append(as_text(values.get(name))[:300])
            if number < 10 and as_messages(values.get(name)):
                with_messages.add(name)
    return tuple(
        Column(name, tuple(column[:20]), "messages" if name in with_messages else _kind(column))
        for name, column in texts.items()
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


def meaning_of(table: Table) -> Meaning:
    """How the table's rows are understood, or a refusal that lists the columns to choose from."""
    try:
        return Meaning(_text_fields(table, table.data.field))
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
    wanted = (*DEFAULT_FIELDS, data.field.casefold()) if data.field else DEFAULT_FIELDS
    has_text = any(name.casefold() in wanted for name in table.columns)
    return table if has_text or len(rows) > 1 else None


def _text_fields(table: Table, field: str | None) -> tuple[str, ...]:
    if field and re.search(r"\.\d+(\.|$)", field) and field not in table.columns:
        table.index(re.split(r"\.\d+", field)[0])
        return (field,)  # an item of a list
    if names := [field] if field else default_fields(table.columns):
        return tuple(table.columns[table.index(name)] for name in names)
    remedy = _(
        "Choose the column with the text (--field), one of: {columns}. It may be “{likely}”."
    ).format(columns=", ".join(table.columns[:50]), likely=likely_text(describe(table)))
    raise FileError(table.path, _("it is a table, and no column is called “text”"), remedy)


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
