"""The formats of tables, told apart by content and read a row at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.corpus.packing import PACKED_SUFFIXES, suffix_of
from explorer.corpus.readers.arrow import ArrowReader, ParquetReader
from explorer.corpus.readers.json_rows import JsonReader, is_json
from explorer.corpus.readers.reader import Reader, Record, TableFile, Undecodable
from explorer.corpus.readers.separated import SeparatedReader
from explorer.corpus.readers.translations import PoReader, TmxReader
from explorer.corpus.readers.workbook import WORKBOOK_SUFFIXES, WorkbookReader
from explorer.corpus.skips import Skip
from explorer.corpus.text import OnRead, first_bytes
from explorer.corpus.values import as_text, flatten
from explorer.errors import FileError
from explorer.translation import _


@dataclass(frozen=True)
class Format:
    reader: type[Reader]
    suffixes: tuple[str, ...]
    signatures: tuple[bytes, ...] = ()  # How its files begin. A text format has none.


FORMATS = (
    Format(SeparatedReader, (".csv", ".tsv")),
    Format(JsonReader, (".jsonl", ".ndjson", ".json")),
    Format(ParquetReader, (".parquet", ".pq"), (b"PAR1\x15",)),
    Format(ArrowReader, (".arrow", ".arrows", ".feather"), (b"ARROW1\0", b"\xff\xff\xff\xff")),
    Format(WorkbookReader, WORKBOOK_SUFFIXES, (b"PK\x03\x04", b"\xd0\xcf\x11")),
    Format(PoReader, (".po", ".pot")),
    Format(TmxReader, (".tmx",)),
)
SUFFIXES = tuple(suffix for each in FORMATS for suffix in each.suffixes)
PATTERNS = tuple(f"*{suffix}" for suffix in (*SUFFIXES, ".txt", ".md", ".log", *PACKED_SUFFIXES))
"""The usual names of the files that can be read, for a file dialog."""


def is_table(path: Path) -> bool:
    """Whether the file's name says that it is a table."""
    return suffix_of(path) in SUFFIXES


def is_binary(path: Path) -> bool:
    """Whether the file's name says that it is a table that is not stored as text."""
    return any(each.signatures and suffix_of(path) in each.suffixes for each in FORMATS)


def begins_like_a_table(path: Path) -> bool:
    """Whether its first bytes are a binary table's. Hive, for one, gives its files no ending."""
    signatures = tuple(signature for each in FORMATS for signature in each.signatures)
    return path.is_file() and first_bytes(path).startswith(signatures)


@dataclass(frozen=True)
class Cells:
    line: int  # Where the row starts, counted from 1.
    cells: tuple[str, ...]  # One for each column, empty where the file has none.


class Table:
    """A table in any of the formats. Nested fields are columns such as "translation.en".

    Without a header, the first row of a CSV file or a sheet is data, and the columns are
    called "1", "2" and so on.
    """

    def __init__(
        self,
        path: Path | str,
        data: DataSet = NO_DATA,
        on_read: OnRead | None = None,
        header_as_row: bool = False,
    ) -> None:
        self.path = Path(path)
        self.data = data
        file = TableFile(self.path, data, on_read, header_as_row)
        self.reader = _reader_of(file)(file)
        self.columns = self.reader.columns
        if data.sheet and not isinstance(self.reader, WorkbookReader):
            self.reader.notes["sheet"] = _("It is no workbook, so the choice of sheet is not used.")

    @property
    def notes(self) -> list[str]:
        """What the user should be told. Complete once the rows have been read."""
        return list(self.reader.notes.values())

    def unbroken_records(self) -> Iterator[Record]:
        """Refuses a broken row, unless its only fault is that it does not decode."""
        for line, record in self.reader.records():
            if isinstance(record, FileError) and not isinstance(record, Undecodable):
                raise record
            yield line, record

    def rows(self) -> Iterator[Cells]:
        """Every cell as text. A row that does not decode is skipped, with a note."""
        skip, total, known = None, 0, set(self.columns)
        for line, record in self.unbroken_records():
            total += 1
            if isinstance(record, FileError):
                skip = skip or Skip(0, self.path, line, record.cause)
                skip.count += 1
                continue
            values = {name: value for name, value in flatten(record) if value is not None}
            if late := values.keys() - known:
                note = _("The field “{name}” first appears at line {line} and is left out.")
                self.reader.notes.setdefault("late", note.format(name=min(late), line=line))
            if record:
                yield Cells(line, tuple(as_text(values.get(name)) for name in self.columns))
        if skip:
            self.reader.notes["broken"] = skip.sentence("broken", total, "")

    def index(self, name: str) -> int:
        return place_of(name, self.columns, self.path)


def place_of(name: str, columns: tuple[str, ...], path: Path | str) -> int:
    """The place of the named column. Case matters only between columns that differ by it."""
    for fold in (str, str.casefold):
        places = [i for i, column in enumerate(columns) if fold(column) == fold(name)]
        if len(places) == 1:
            return places[0]
        if places:
            cause = _("several columns are called “{name}”").format(name=name)
            raise FileError(path, cause, _("Rename one."))
    remedy = _("Choose one of: {columns}.").format(columns=", ".join(columns[:50]))
    raise FileError(path, _("it has no column “{name}”").format(name=name), remedy)


def _reader_of(file: TableFile) -> type[Reader]:
    start, suffix = first_bytes(file.path), suffix_of(file.path)
    for each in FORMATS:
        if start.startswith(each.signatures):
            return each.reader
    named = next((each for each in FORMATS if suffix in each.suffixes), FORMATS[0])
    if named.reader is SeparatedReader and is_json(next(file.text().chunks())):
        return JsonReader
    return named.reader
