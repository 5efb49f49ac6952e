"""A quick look at a data set, from which the user chooses its columns."""

import re
from dataclasses import dataclass
from pathlib import Path

from explorer.corpus.columns import Column, describe, json_table, likely_text
from explorer.corpus.dataset import DataSet
from explorer.corpus.files import files_in
from explorer.corpus.tables import Table, is_table, place_of, suffix_of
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

    def find(self, name: str) -> str:
        """The column's exact name, or a refusal that lists the columns."""
        if not self.columns:
            cause = _("it is plain text, so it has no column “{name}”").format(name=name)
            raise FileError(self.path, cause, _("Choose no column, or use a table."))
        names = tuple(column.name for column in self.columns)
        return names[place_of(name, names, self.path)]


def preview(data: DataSet) -> Preview:
    """The columns of the first few tables, with suggestions. Only their first rows are read."""
    files = [
        file
        for path in data.paths
        for file in (files_in(path, data.left_out) if path.is_dir() else [path])
    ]
    columns: dict[str, Column] = {}
    sheets: dict[str, None] = {}
    for path in [file for file in files if is_table(file)][:_MOST_TABLES]:
        table = json_table(path, data) if suffix_of(path) == ".json" else Table(path, data)
        if table is None:
            continue
        sheets |= dict.fromkeys(table.reader.sheets)
        for column in describe(table):
            columns.setdefault(column.name, column)
    field = likely_text(columns.values())
    others = [column for column in columns.values() if column.name != field]
    groups = [column.name for column in others if LANGUAGE_COLUMN.fullmatch(column.name)]
    groups += [each.name for each in others if each.kind == "label" and len(set(each.values)) > 1]
    return Preview(
        data.paths[0], tuple(columns.values()), field, next(iter(groups), None), tuple(sheets)
    )
