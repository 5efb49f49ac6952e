"""Word-frequency tables: CSV, TSV, JSON Lines, "word 12" lines, or the output of `uniq -c`."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from explorer.corpus.tables import Cells, Table, is_table
from explorer.corpus.text import TextStream
from explorer.errors import FileError

_NUMBER = re.compile(r"\d{1,19}(\.\d{1,19})?([eE]\+?\d{1,2})?")
_THOUSANDS = re.compile(r"\d{1,3}([,_ \u00a0\u202f]\d{3})+|\d{1,3}(\.\d{3}){2,}")
_COUNT_LAST = re.compile(r"([^\t]*[^\t ]) +(\d+) *")
_COUNT_FIRST = re.compile(r" *(\d+) ([^\t]*)")
_COUNT_NAMES = ("count", "counts", "frequency", "freq", "n", "occurrences")
_SUM_NAMES = ("Total", "TOTAL", "Grand Total", "Sum")
_SAMPLE = 100
_REMEDY = "Each row needs a word and a whole number, such as “hello,7”."


def read_frequencies(
    path: Path, column: str | None, encoding: str | None, notes: list[str]
) -> Iterator[tuple[int, str, int]]:
    """Each row's line, word and count. `column` names the words' column if there is a choice.

    What the user should be told about the file is added to `notes` at the end.
    """
    stream, table = TextStream(path, encoding), None
    names: Sequence[str] = ()
    rows = None if is_table(path) else _spaced_rows(stream)
    if rows is None:
        table = Table(path, encoding, header=False)
        rows, names = table.rows(), table.columns
    sample = list(islice(rows, _SAMPLE))
    if len(sample) > 1 and all(_count(cell) is None for cell in sample[0].cells):
        names = [cell.strip() for cell in sample.pop(0).cells]
    word_at, count_at = _columns(path, sample, [name.casefold() for name in names], column)
    total = 0
    for row in chain(sample, rows):
        count = _count(row.cells[count_at])
        if count is None:
            cause = (
                f"the count “{row.cells[count_at][:40]}” at line {row.line} is not a whole number"
            )
            raise FileError(path, cause, _REMEDY)
        if count == total and row.cells[word_at].strip(" :") in _SUM_NAMES:
            continue  # a spreadsheet's last row
        total += count
        yield row.line, row.cells[word_at], count
    notes += table.notes if table else filter(None, [stream.note])


def _spaced_rows(stream: TextStream) -> Iterator[Cells] | None:
    """The rows, if only spaces stand between the words and the counts."""
    numbered = enumerate(stream.lines(), 1)
    lines = ((number, line.rstrip("\r\n")) for number, line in numbered if line.strip())
    head = list(islice(lines, _SAMPLE))
    body = [line for _, line in head[len(head) > 1 :]]
    if all(re.search(r"[,;] \d+ *$", line) for line in body):
        return None

    def rows(pattern: re.Pattern[str]) -> Iterator[Cells]:
        for number, line in chain(head, lines):
            if match := pattern.fullmatch(line):
                yield Cells(number, match.groups())
            elif number != head[0][0]:  # the first may be a heading
                raise FileError(stream.path, f"line {number} is not a word and a count", _REMEDY)

    for pattern in (_COUNT_LAST, _COUNT_FIRST):
        if all(map(pattern.fullmatch, body)):
            return rows(pattern)
    return None


def _columns(
    path: Path, sample: list[Cells], names: list[str], column: str | None
) -> tuple[int, int]:
    """The places of the words and of the counts."""
    places = range(len(sample[0].cells) if sample else 0)
    numbers = [sum(_count(row.cells[i]) is not None for row in sample) for i in places]
    if len(places) < 2 or not any(numbers):
        raise FileError(path, "it has no column of counts beside the words", _REMEDY)
    named = [i for i, name in enumerate(names) if name in _COUNT_NAMES and numbers[i]]
    count_at = named[0] if named else max(places, key=lambda i: (numbers[i], i))
    if column is None:
        return min((i for i in places if i != count_at), key=numbers.__getitem__), count_at
    if column.casefold() not in names:
        raise FileError(path, f"it has no column “{column}”", f"Choose one of: {', '.join(names)}.")
    return names.index(column.casefold()), count_at


def _count(cell: str) -> int | None:
    cell = cell.strip()
    if _THOUSANDS.fullmatch(cell):
        cell = re.sub(r"\D", "", cell)
    if not _NUMBER.fullmatch(cell):
        return None
    number = Decimal(cell)
    return int(number) if number == int(number) else None
