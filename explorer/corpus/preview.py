"""A quick look at a data set, from which the user chooses its columns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from explorer.corpus.columns import Column, describe, json_table, likely_text, open_table
from explorer.corpus.dataset import DataSet
from explorer.corpus.files import DataFile, data_files
from explorer.corpus.meaning import DEFAULT_FIELDS, EACH
from explorer.corpus.packing import suffix_of
from explorer.corpus.shapes import SHAPES
from explorer.corpus.tables import Table, place_of
from explorer.corpus.values import leads_to
from explorer.errors import FileError
from explorer.translation import _

LANGUAGE_COLUMN = re.compile(r"(?i)(.*[._ -])?(lang(uage)?|locale)([._ -]?(code|id|name))?")
_MOST_TABLES = 5


@dataclass(frozen=True)
class Preview:
    path: Path
    columns: tuple[Column, ...] = ()  # Plain text has none.
    field: str | None = None
    group_by: str | None = None
    sheets: tuple[str, ...] = ()  # the visible ones of its workbooks
    shaped: tuple[str, ...] = ()  # the columns that tell a known shape, which needs no field

    def find(self, name: str) -> str:
        """The column's exact name, or a refusal that lists the columns."""
        if not self.columns:
            cause = _("it is plain text, so it has no column “{name}”").format(name=name)
            raise FileError(self.path, cause, _("Choose no column, or use a table."))
        names = tuple(column.name for column in self.columns)
        return names[place_of(name, names, self.path)]


def preview(data: DataSet) -> Preview:
    """The columns of the first few tables, with suggestions. Only their first rows are read."""
    files = data_files(data)
    columns: dict[str, Column] = {}
    sheets: dict[str, None] = {}
    for table in islice(_tables(files, data), _MOST_TABLES):
        sheets |= dict.fromkeys(table.reader.sheets)
        for column in describe(table, with_items=True):
            columns.setdefault(column.name, column)
    field = likely_text(columns.values())
    columns |= {each.name: each for each in _partitions(files) if each.name not in columns}
    others = [
        column for column in columns.values() if column.name != field and EACH not in column.name
    ]
    groups = [column.name for column in others if LANGUAGE_COLUMN.fullmatch(column.name)]
    groups += [each.name for each in others if each.kind == "label" and len(set(each.values)) > 1]
    folded = _shaped(columns.values())
    shaped = tuple(name for name in columns if any(leads_to(each, name) for each in folded))
    group_by = next((name for name in groups if name not in shaped), None)
    return Preview(data.paths[0], tuple(columns.values()), field, group_by, tuple(sheets), shaped)


def _shaped(columns: Iterable[Column]) -> set[str]:
    """The columns of the first shape that they have, or all the usual ones for text."""
    names = [column.name for column in columns if column.kind != "unread"]
    shape = next((shape for shape in SHAPES if shape.fits(names)), None)
    if shape and not shape.note:
        return set(DEFAULT_FIELDS)
    return {*shape.needs, *shape.others} if shape else set()


def _tables(files: list[DataFile], data: DataSet) -> Iterator[Table]:
    """Leaves out what cannot be read in a folder. Reading the rows will name it."""
    for file in files:
        try:
            if suffix_of(file.path) == ".json":
                table = json_table(file.path, data)
            else:
                table = open_table(file, data)
            if table:
                yield table
        except FileError:
            if not file.in_folder or len(files) == 1:
                raise


def _partitions(files: list[DataFile]) -> list[Column]:
    values: dict[str, dict[str, None]] = {}
    for file in files:
        for name, value in file.partition().items():
            values.setdefault(name, {})[value] = None
    return [Column(name, tuple(seen)[:20], "label") for name, seen in values.items()]
