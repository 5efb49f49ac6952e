"""Reads a sheet of an Excel workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from explorer.corpus.layout import column_names, count_titles, is_blank
from explorer.corpus.reader import Reader, Record, Source
from explorer.corpus.text import report_read
from explorer.translation import _


class WorkbookReader(Reader):
    """The largest visible sheet. The library holds that sheet in memory."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._sheet = self._open()
        head = list(islice(self._rows(), 200))
        if not head:
            raise source.empty()
        self._titles = count_titles(head)
        self.columns = column_names(
            [cells for _line, cells in head[self._titles :]], source.data.header
        )
        if self._titles:
            line = head[self._titles][0]
            self.notes["title"] = _("The table starts at line {line}.").format(line=line)

    def records(self) -> Iterator[Record]:
        path, height = self.source.path, self._sheet.total_height + 1
        size = path.stat().st_size
        for line, cells in islice(self._rows(), self._titles + self.source.data.header, None):
            if line % 1000 == 0:
                report_read(self.source.on_read, path, size * line // max(line, height), size)
            yield line, dict(zip(self.columns, cells, strict=False))

    def _open(self) -> Any:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        with self._refusing(), self.source.path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            sheets = book.sheets_metadata
            names = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
            self.sheets = tuple(names)
            if wanted := self.source.data.sheet:
                return book.get_sheet_by_name(wanted)
            largest = max(
                map(book.get_sheet_by_name, names),
                key=lambda sheet: sheet.height * sheet.width,
                default=None,
            )
        if largest is None or not largest.height:
            raise self.source.empty()
        if others := [name for name in names if name != largest.name]:
            note = _("Only the largest sheet, “{name}”, is read. The others are: {others}.")
            self.notes["sheet"] = note.format(name=largest.name, others=", ".join(others))
        return largest

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        with self._refusing():
            for line, values in enumerate(self._sheet.iter_rows(), 1):
                if not is_blank(cells := [_as_shown(value) for value in values]):
                    yield line, cells

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        from python_calamine import CalamineError

        try:
            yield
        except (CalamineError, OSError, ValueError, OverflowError) as error:
            raise self.source.damaged("Excel", error) from error


def _as_shown(value: object) -> str:
    """A workbook stores 7 as 7.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
