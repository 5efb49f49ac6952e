"""Reads Parquet, and Arrow's file and stream forms, a batch of rows at a time."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from explorer.corpus.reader import Reader, Record, Source
from explorer.corpus.text import report_read

_BATCH_ROWS = 1000
_OF_DAMAGE = (OSError, ValueError, OverflowError, KeyError, MemoryError)

Batches = Iterator[tuple[Any, float]]
"""Each batch, with the share of the file that has been read."""


class _BatchReader(Reader):
    format_name: str

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        with self._opened() as (schema, _batches):
            self.columns = tuple(_names(schema))

    def records(self) -> Iterator[Record]:
        path, number = self.source.path, 0
        with self._opened() as (_schema, batches):
            size = path.stat().st_size
            for batch, share in batches:
                batch.validate(full=True)  # pyarrow trusts the offsets in a file
                for start in range(0, batch.num_rows, _BATCH_ROWS):
                    report_read(self.source.on_read, path, int(share * size), size)
                    for row in batch.slice(start, _BATCH_ROWS).to_pylist():
                        number += 1
                        yield number, row

    @abstractmethod
    def _open(self, file: BinaryIO) -> tuple[Any, Batches]:
        """The schema, and the batches."""

    @contextmanager
    def _opened(self) -> Iterator[tuple[Any, Batches]]:
        import pyarrow

        try:
            with self.source.path.open("rb") as file:
                yield self._open(file)
        except (pyarrow.ArrowException, *_OF_DAMAGE) as error:
            raise self.source.damaged(self.format_name, error) from error


class ParquetReader(_BatchReader):
    format_name = "Parquet"

    def _open(self, file: BinaryIO) -> tuple[Any, Batches]:
        from pyarrow.parquet import ParquetFile

        # With a buffer, a row group is read a page at a time. It can be the whole file.
        parquet = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)

        def batches() -> Batches:
            done = 0
            for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
                done += batch.num_rows
                yield batch, done / max(done, parquet.metadata.num_rows, 1)

        return parquet.schema_arrow, batches()


class ArrowReader(_BatchReader):
    format_name = "Arrow"

    def _open(self, file: BinaryIO) -> tuple[Any, Batches]:
        from pyarrow import ipc

        is_stream = file.read(6) != b"ARROW1"
        file.seek(0)
        if is_stream:
            stream, size = ipc.open_stream(file), self.source.path.stat().st_size
            return stream.schema, ((batch, file.tell() / size) for batch in stream)
        whole = ipc.open_file(file)
        count = whole.num_record_batches
        return whole.schema, ((whole.get_batch(n), (n + 1) / count) for n in range(count))


def _names(fields: Any, prefix: str = "") -> Iterator[str]:
    from pyarrow.types import is_struct

    for field in fields:
        if is_struct(field.type):
            yield from _names(field.type, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name
