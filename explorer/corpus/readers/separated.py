"""Reads CSV and TSV."""

import csv
from collections.abc import Iterator
from itertools import islice

from explorer.corpus.readers.layout import column_names, find_layout, is_blank
from explorer.corpus.readers.reader import Reader, Record, TableFile, undecodable
from explorer.corpus.text import UNDECODABLE
from explorer.errors import FileError
from explorer.translation import _


class SeparatedReader(Reader):
    """Empty rows, and title rows above the header, are left out."""

    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        self._stream = file.text()
        head = self.head(self._stream, self._stream.lines())
        if not head:
            raise file.empty()
        self._layout = find_layout(head, ".tsv" in file.path.name.lower(), file.data.header)
        rows = [cells for _line, cells in islice(self._rows(), 200)]
        if not rows:
            raise file.empty()
        readable = [row for row in rows if isinstance(row, list)]
        if isinstance(rows[0], FileError) and (file.names_columns or not readable):
            raise rows[0]
        self.columns = column_names(readable, file.names_columns)
        if count := self._layout.title_lines:
            self.notes["title"] = _("The table starts at line {line}.").format(line=count + 1)

    def records(self) -> Iterator[Record]:
        columns, width = self.columns, len(self.columns)
        for line, cells in islice(self._rows(), self.file.names_columns, None):
            if isinstance(cells, FileError):
                yield line, cells
            elif len(cells) > width and "".join(cells[width:]).strip():
                cause = _("line {line} has {count} cells, but the table has {width}")
                cause = cause.format(line=line, count=len(cells), width=width)
                remedy = _("Put quotation marks around any text that holds the separator.")
                yield line, FileError(self.file.path, cause, remedy)
            else:
                if len(cells) < width:
                    note = _("Line {line} has only {count} of {width} cells; the rest are empty.")
                    note = note.format(line=line, count=len(cells), width=width)
                    self.notes.setdefault("short", note)
                yield line, dict(zip(columns, cells, strict=False))

    def _rows(self) -> Iterator[tuple[int, list[str] | FileError]]:
        skipped = self._layout.title_lines
        reader = self._layout.reader(islice(self._stream.lines(), skipped, None))
        last = skipped  # the line on which the previous row ended
        while True:
            try:
                for cells in reader:
                    line, last = last + 1, skipped + reader.line_num
                    if last > line:
                        self._check_long_row(line, last, cells)
                    if UNDECODABLE in "".join(cells):
                        yield line, undecodable(self._stream, line)
                    elif not is_blank(cells):
                        yield line, cells
                return
            except csv.Error as error:
                line, last = last + 1, skipped + reader.line_num
                cause = _("the row at line {line} has a quotation mark out of place")
                remedy = _("Enclose the cell in quotation marks, and double those inside it.")
                broken = FileError(self.file.path, cause.format(line=line), remedy)
                if last > line:  # It has swallowed other rows, so they cannot be counted.
                    raise broken from error
                yield line, broken

    def _check_long_row(self, first: int, last: int, cells: list[str]) -> None:
        if self._layout.separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
            note = _("Lines {first} to {last} are one row, as quotation marks enclose them.")
            self.notes.setdefault("long", note.format(first=first, last=last))
