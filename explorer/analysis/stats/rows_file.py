"""The CSV file with a count for every row."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from explorer.analysis.stats.counts import Counts
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import Row
from explorer.corpus.values import value_at
from explorer.display.text import csv_cell, is_formula
from explorer.engine.tokenizer import Tokenizer
from explorer.storage.atomic import writing
from explorer.storage.outputs import check_output, same_files

_LONGEST_HEADER = 65_536  # bytes


def without_earlier_rows(data: DataSet, path: Path | None) -> DataSet:
    """The data, less the file that an earlier run wrote to `path` in one of its folders."""
    if path is None or not _is_rows_file(path):
        return data
    return replace(data, left_out=frozenset(same_files(path, data.files())))


def check_rows_file(path: Path, data: DataSet, tokenizers: Sequence[Tokenizer]) -> None:
    """Raises if the file cannot be written or is an input. Earlier output is one only if named."""
    if _is_rows_file(path):
        check_output(path, data.paths)
    else:
        check_output(path, [*data.files(), *(file for each in tokenizers for file in each.files)])


@contextmanager
def writing_rows(
    path: Path | None, tokenizers: Sequence[Tokenizer], columns: Sequence[str], only_at_fault: bool
) -> Iterator[Callable[[Sequence[Row], Sequence[str], Sequence[Counts]], None]]:
    """Gives the function that writes a batch. The file appears only once all are counted.

    With some of the data's own `columns` it is a list to work from, so it names the faults too.
    """
    if path is None:
        yield lambda rows, groups, counts: None
        return
    with writing(path) as write:
        names = [csv_cell(tokenizer.name) for tokenizer in tokenizers]
        if columns or only_at_fault:
            names += ["findings", *map(csv_cell, columns)]
        write(_as_csv([["file", "line", "group", *names, "error"]]))

        def write_batch(
            rows: Sequence[Row], groups: Sequence[str], counts: Sequence[Counts]
        ) -> None:
            lines = _lines(rows, groups, counts)
            if columns or only_at_fault:
                lines = _with_faults(lines, rows, counts, columns, only_at_fault)
            write(_as_csv(lines))

        yield write_batch


def _is_rows_file(path: Path) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 (it never raises)
        return False
    with path.open("rb") as file:
        header = file.readline(_LONGEST_HEADER)
    return header.startswith(b"file,line,group,") and header.endswith(b",error\n")


def _lines(
    rows: Sequence[Row], groups: Sequence[str], counts: Sequence[Counts]
) -> Iterable[Sequence[object]]:
    cell = lru_cache(csv_cell)  # most rows share their file and group
    columns: list[list[Any]] = [each.tokens.tolist() for each in counts]
    errors = [""] * len(rows)
    for column, each in zip(columns, counts, strict=True):
        for place, reason in each.failures.items():
            column[place], errors[place] = "", errors[place] or reason
    files, lines = (cell(str(row.path or "")) for row in rows), (row.line for row in rows)
    return zip(files, lines, map(cell, groups), *columns, map(cell, errors), strict=True)


def _with_faults(
    lines: Iterable[Sequence[object]],
    rows: Sequence[Row],
    counts: Sequence[Counts],
    columns: Sequence[str],
    only_at_fault: bool,
) -> Iterator[Sequence[object]]:
    for place, ((*figures, error), row) in enumerate(zip(lines, rows, strict=True)):
        faults = {fault.kind.value: None for each in counts for fault in each.faults.get(place, ())}
        if faults or error or not only_at_fault:
            yield [*figures, " ".join(faults), *(_own_cell(row, name) for name in columns), error]


def _own_cell(row: Row, name: str) -> object:
    """The whole value, with its line breaks. A text that would run as a formula starts with '."""
    text = row.cell(name)
    is_number = isinstance(value_at(row.fields, name), int | float)
    return f"'{text}" if is_formula(text) and not is_number else text


def _as_csv(lines: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue().encode(errors="backslashreplace")
