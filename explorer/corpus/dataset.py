"""Says which files a data set is in, and how to read them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from explorer.translation import _

TextRows = Literal["auto", "lines", "files"]
"""What a row of plain text is. "auto" is a line, except for the documents in a folder."""


@dataclass(frozen=True)
class DataSet:
    paths: tuple[Path, ...]  # files and folders
    fields: tuple[str, ...] = ()  # the columns to read; without any, the columns tell the shape
    sheet: str | None = None  # of workbooks
    header: bool = True  # whether the first row of a CSV file or a sheet names the columns
    encoding: str | None = None  # None is detected
    text_rows: TextRows = "auto"
    left_out: frozenset[Path] = frozenset()  # earlier output that lies in the folders
    items: Iterable[Any] = field(default=(), compare=False)  # rows or a table in memory

    @property
    def name(self) -> str:
        """What to call it on screen. It may be translated, so it is not for storing."""
        if len(self.paths) == 1:
            return self.paths[0].name
        return _("{count:,} files").format(count=len(self.paths))

    def files(self) -> list[Path]:
        """Every file that is named or is in a named folder, also those that reading leaves out."""
        found = [path for path in self.paths if not os.path.isdir(path)]  # noqa: PTH112 (never raises)
        for path in self.paths:
            for folder, _folders, names in os.walk(path):
                found += [Path(folder, name) for name in names]
        return sorted(found)


NO_DATA = DataSet(())
