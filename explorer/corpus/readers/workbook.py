"""Reads a sheet of an Excel workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from explorer.corpus.meaning import DEFAULT_FIELDS
from explorer.corpus.other_formats import refuse_other_format
from explorer.corpus.packing import suffix_of
from explorer.corpus.readers.layout import column_names, count_titles, is_blank
from explorer.corpus.readers.reader import Reader, Record, TableFile
from explorer.corpus.text import first_bytes, report_read
from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _, join_list

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


class _Sheet:
    """A sheet's cells, which the library holds in memory, and where its table starts."""

    def __init__(self, cells: Any, file: TableFile) -> None:
        self.name: str = cells.name
        self.size: int = cells.height * cells.width
        self.height: int = cells.total_height + 1
        self._cells = cells
        head = list(islice(self.rows(), 200)) if self.size else []
        self.titles = count_titles(head, file.data.header)
        below = [row for _line, row in head[self.titles :]]
        self.columns = column_names(below, file.names_columns) if head else ()
        self.first_line = head[self.titles][0] if head else 1

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for line, values in enumerate(self._cells.iter_rows(), 1):
            checkpoint()
            if not is_blank(cells := [_as_shown(value) for value in values]):
                yield line, cells


class WorkbookReader(Reader):
    """The chosen sheet, or else the largest visible one of those that have the column."""

    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        with self._refusing():
            sheet = self._open()
        if sheet is None or not sheet.columns:
            raise file.empty()
        self._sheet, self.columns = sheet, sheet.columns
        others = [name for name in self.sheets if name != sheet.name]
        if others and not file.data.sheet:
            note = _("Only the sheet “{name}” is read. The others (--sheet) are: {others}.")
            self.notes["sheet"] = note.format(name=sheet.name, others=join_list(others))
        if sheet.titles:
            note = _("The table starts at line {line}.")
            self.notes["title"] = note.format(line=sheet.first_line)

    def records(self) -> Iterator[Record]:
        path, sheet = self.file.path, self._sheet
        with self._refusing():
            size = path.stat().st_size
            for line, cells in islice(sheet.rows(), sheet.titles + self.file.names_columns, None):
                if line % 1000 == 0:
                    done = size * line // max(line, sheet.height)
                    report_read(self.file.on_read, path, done, size)
                yield line, dict(zip(self.columns, cells, strict=False))

    def _open(self) -> _Sheet | None:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        with self.file.path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        visible = SheetVisibleEnum.Visible
        self.sheets = tuple(each.name for each in book.sheets_metadata if each.visible == visible)
        wanted = self.file.data.sheet
        names = [self._named(wanted, book.sheet_names)] if wanted else self.sheets
        sheets = (_Sheet(book.get_sheet_by_name(name), self.file) for name in names)
        return max(sheets, key=lambda sheet: (self._has_column(sheet), sheet.size), default=None)

    def _named(self, wanted: str, names: list[str]) -> str:
        for name in names:
            if name.strip().casefold() == wanted.strip().casefold():
                return name
        cause = _("it has no sheet “{name}”").format(name=wanted)
        remedy = _("Choose one of: {columns}.").format(columns=", ".join(names))
        raise FileError(self.file.path, cause, remedy)

    def _has_column(self, sheet: _Sheet) -> bool:
        wanted = [field.casefold() for field in self.file.data.fields or DEFAULT_FIELDS]
        return any(name.casefold() in wanted for name in sheet.columns)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        from python_calamine import CalamineError

        try:
            yield
        except (CalamineError, OSError, ValueError, OverflowError) as error:
            if suffix_of(self.file.path) not in WORKBOOK_SUFFIXES:  # It only begins like one.
                refuse_other_format(self.file.path, first_bytes(self.file.path))
            raise self.file.damaged("Excel", error) from error


def _as_shown(value: object) -> str:
    """A workbook stores 7 as 7.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
