"""Reads Parquet, and Arrow's file and stream forms: the columns in use, a few rows at a time."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from explorer.corpus.readers.reader import Reader, Record, TableFile
from explorer.corpus.text import report_read
from explorer.corpus.values import flatten, leads_to
from explorer.translation import _

_BATCH_ROWS, _BATCH_BYTES = 1000, 4_000_000
_OF_DAMAGE = (OSError, ValueError, OverflowError, KeyError, MemoryError)
_PANDAS_INDEX = re.compile(r"__index_level_\d+__")

Batches = Iterator[tuple[Any, float]]
"""Each batch, with the share of the file that has been read."""


class _Leaf(NamedTuple):
    """A column or, if that is a struct, one of its fields."""

    name: str  # such as "image.path"
    top: int  # its column's place in the schema
    kind: Any


class _BatchReader(Reader):
    format_name: str

    def __init__(self, file: TableFile) -> None:
        super().__init__(file)
        with self._opened() as opened:
            self._leaves = [
                leaf
                for top, field in enumerate(self._schema(opened))
                if not _PANDAS_INDEX.fullmatch(field.name)
                for leaf in _leaves(field, top)
            ]
        self.columns = self._column_names()
        self.choose_columns((), others=True)

    def choose_columns(self, names: Sequence[str], others: bool) -> None:
        """The others never include pictures or sounds."""
        from explorer.corpus.readers.arrow_values import holds_bytes

        with_bytes = {leaf.top for leaf in self._leaves if holds_bytes(leaf.kind)}
        self._chosen = [
            leaf
            for leaf in self._leaves
            if (others and leaf.top not in with_bytes)
            or any(leads_to(leaf.name, name) or leads_to(name, leaf.name) for name in names)
        ]

    def records(self) -> Iterator[Record]:
        return enumerate(self._rows(self._chosen), 1)

    @abstractmethod
    def _schema(self, file: BinaryIO) -> Any: ...

    @abstractmethod
    def _batches(self, file: BinaryIO, leaves: list[_Leaf]) -> Batches: ...

    def _column_names(self) -> tuple[str, ...]:
        from explorer.corpus.readers.arrow_values import has_keys_of_its_own

        names = [leaf.name for leaf in self._leaves]
        if open_ended := [leaf for leaf in self._leaves if has_keys_of_its_own(leaf.kind)]:
            rows = islice(self._rows(open_ended), 100)
            inner = dict.fromkeys(name for row in rows for name, _value in flatten(row))
            names += [name for name in inner if name not in names]
        return tuple(names)

    def _rows(self, leaves: list[_Leaf]) -> Iterator[dict[str, Any]]:
        path = self.file.path
        with self._opened() as opened:
            size = path.stat().st_size
            for batch, share in self._batches(opened, leaves):
                batch.validate(full=True)  # pyarrow trusts the offsets in a file
                step = _rows_per_batch(batch.num_rows, batch.nbytes)
                for start in range(0, batch.num_rows, step):
                    report_read(self.file.on_read, path, int(share * size), size)
                    yield from self._converted(batch.slice(start, step))

    def _converted(self, batch: Any) -> list[dict[str, Any]]:
        from explorer.corpus.readers.arrow_values import ArrowValues

        rows: list[dict[str, Any]] = [{} for _row in range(batch.num_rows)]
        for name, column in zip(batch.schema.names, batch.columns, strict=True):
            values = ArrowValues()
            for row, value in zip(rows, values.of(column), strict=True):
                row[name] = value
            if values.dropped_keys and name.casefold() == "tools":
                self.notes["padding"] = _(
                    "The null keys that Arrow adds to “tools” are left out. "
                    "Code that keeps them gets more tokens."
                )
        return rows

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        import pyarrow

        try:
            with self.file.path.open("rb") as file:
                yield file
        except (pyarrow.ArrowException, *_OF_DAMAGE) as error:
            raise self.file.damaged(self.format_name, error) from error


class ParquetReader(_BatchReader):
    format_name = "Parquet"

    def _schema(self, file: BinaryIO) -> Any:
        return self._open(file).schema_arrow

    def _batches(self, file: BinaryIO, leaves: list[_Leaf]) -> Batches:
        parquet, names, done = self._open(file), [leaf.name for leaf in leaves], 0
        starts = tuple(f"{name}." for name in names)
        stored = [n for n, each in enumerate(parquet.schema) if f"{each.path}.".startswith(starts)]
        for number in range(parquet.num_row_groups):
            group = parquet.metadata.row_group(number)
            size = sum(group.column(place).total_uncompressed_size for place in stored)
            step = _rows_per_batch(group.num_rows, size)
            for batch in parquet.iter_batches(step, [number], names, use_threads=False):
                done += batch.num_rows
                yield batch, done / max(done, parquet.metadata.num_rows, 1)

    def _open(self, file: BinaryIO) -> Any:
        from pyarrow.parquet import ParquetFile

        # With a buffer, a row group is read a page at a time. It can be the whole file.
        # Spark's timestamps span more years than nanoseconds can.
        return ParquetFile(
            file, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit="us"
        )


class ArrowReader(_BatchReader):
    format_name = "Arrow"

    def _schema(self, file: BinaryIO) -> Any:
        return self._open(file, []).schema

    def _batches(self, file: BinaryIO, leaves: list[_Leaf]) -> Batches:
        from pyarrow import ipc

        reader = self._open(file, sorted({leaf.top for leaf in leaves}))
        if isinstance(reader, ipc.RecordBatchStreamReader):
            size = max(self.file.path.stat().st_size, 1)
            return ((batch, file.tell() / size) for batch in reader)
        count = reader.num_record_batches
        return ((reader.get_batch(number), (number + 1) / count) for number in range(count))

    def _open(self, file: BinaryIO, columns: list[int]) -> Any:
        """No columns means all."""
        from pyarrow import ipc

        is_stream = file.read(6) != b"ARROW1"
        file.seek(0)
        options = ipc.IpcReadOptions(included_fields=columns, use_threads=False)
        if is_stream:
            return ipc.open_stream(file, options=options)
        return ipc.open_file(file, options=options)


def _rows_per_batch(rows: int, size: int) -> int:
    """How many of these rows, which take `size` bytes together, are read at a time."""
    return max(1, min(_BATCH_ROWS, rows * _BATCH_BYTES // max(size, 1)))


def _leaves(field: Any, top: int, prefix: str = "") -> Iterator[_Leaf]:
    from pyarrow.types import is_struct

    if is_struct(field.type):
        for inner in field.type:
            yield from _leaves(inner, top, f"{prefix}{field.name}.")
    else:
        yield _Leaf(prefix + field.name, top, field.type)
