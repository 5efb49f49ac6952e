"""Word-frequency tables: any table, a JSON object, "word 12" lines, or the output of `uniq -c`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from explorer.corpus.dataset import DataSet
from explorer.corpus.tables import Cells, Table, is_table
from explorer.corpus.text import TextStream
from explorer.corpus.values import as_text
from explorer.errors import FileError
from explorer.translation import N_, _, join_sentences

_NUMBER = re.compile(r"\d{1,19}(\.\d{1,19})?([eE]\+?\d{1,2})?")
_THOUSANDS = re.compile(r"\d{1,3}([,_ \u00a0\u202f]\d{3})+|\d{1,3}(\.\d{3}){2,}")
_POINT_AND_THREE = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_RANKED = re.compile(r" *\d+[.)]? +([^\t]*[^\t ]) +(\d+) *")
_COUNT_LAST = re.compile(r"([^\t]*[^\t ]) +(\d+) *")
_COUNT_FIRST = re.compile(r" *(\d+) ([^\t]*)")
_COUNT_NAMES = (
    re.compile(r"\W*(counts?|freq(uency)?|n|occurrences)\W*"),
    re.compile(r"(?!.*(rank|rel|log|lg|per|%)).*(count|freq|occurr).*"),
)
"""The surest first."""
_RANK_NAME = re.compile(r".*rank.*|id|index|no\.?|#")
_WORD_NAME = re.compile(r"(word|token|term|lemma|text|(word ?)?form|ngram)s?")
_SUM_NAMES = ("Total", "TOTAL", "Grand Total", "Sum")
_SAMPLE = 100
_REMEDY = N_("Each row needs a word and a whole number, such as “hello,7”.")


def read_frequencies(path: Path, data: DataSet, notes: list[str]) -> Iterator[tuple[int, str, int]]:
    """Each row's line, word and count. The field names the words' column if there is a choice.

    What the user should be told about the file is added to `notes` at the end.
    """
    stream, table = TextStream(path, data.encoding, lenient=True), None
    names: Sequence[str] = ()
    rows = None if is_table(path) else _spaced_rows(stream)
    if rows is None:
        table = Table(path, replace(data, header=True), header_as_row=True)
        rows = _json_pairs(table)
        rows, names = (rows, ()) if rows else (table.rows(), table.columns)
    sample = list(islice(rows, _SAMPLE))
    if data.header and len(sample) > 1 and all(_count(cell) is None for cell in sample[0].cells):
        names = [cell.strip() for cell in sample.pop(0).cells]
    try:
        if len(data.fields) > 1:
            raise FileError(path, _("its words are in one column"), _("Give only one --field."))
        field = next(iter(data.fields), None)
        word_at, count_at = _columns(path, sample, [name.casefold() for name in names], field)
    except FileError as error:  # A wrong guess of the encoding may be the cause.
        remedy = join_sentences([*(table.notes if table else []), error.remedy])
        raise FileError(path, error.cause, remedy) from None
    if len(names) > 2:
        note = _("The words are those of the column “{words}”, and the counts of “{counts}”.")
        notes.append(note.format(words=names[word_at], counts=names[count_at]))
    cells = [row.cells[count_at].strip() for row in sample]
    points_group = any(cell.isdigit() or cell.count(".") > 1 for cell in cells)
    has_decimals = any(re.fullmatch(r"\d{4,}\.\d+", cell) for cell in cells)
    total = 0
    for row in chain(sample, rows):
        cell = row.cells[count_at].strip()
        if _POINT_AND_THREE.fullmatch(cell) and not has_decimals:
            if not points_group:
                cause = _("the point in “{count}” at line {line} may mark thousands or decimals")
                remedy = _("Save the counts as whole numbers without separators.")
                raise FileError(path, cause.format(count=cell, line=row.line), remedy)
            cell = cell.replace(".", "")
        count = _count(cell)
        if count is None:
            cause = _("the count “{count}” at line {line} is not a whole number")
            raise FileError(path, cause.format(count=cell[:40], line=row.line), _(_REMEDY))
        if count == total and row.cells[word_at].strip(" :") in _SUM_NAMES:
            continue  # a spreadsheet's last row
        total += count
        yield row.line, row.cells[word_at], count
    notes += table.notes if table else filter(None, [stream.note, stream.loss])


def _json_pairs(table: Table) -> Iterator[Cells] | None:
    """The rows, if the file is one object such as {"the": 500, "of": 300}."""
    records = list(islice(table.reader.records(), 2))
    if len(records) != 1 or isinstance(counts := records[0][1], FileError):
        return None
    if not all(isinstance(count, int | float) for count in counts.values()):
        return None
    return (Cells(records[0][0], (word, as_text(count))) for word, count in counts.items())


def _spaced_rows(stream: TextStream) -> Iterator[Cells] | None:
    """The rows, if only spaces stand between the words and the counts."""
    numbered = enumerate(stream.sound_lines(), 1)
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
                cause = _("line {line} is not a word and a count").format(line=number)
                raise FileError(stream.path, cause, _(_REMEDY))

    if len(body) > 1 and all(map(_RANKED.fullmatch, body)):
        ranks = [int(line.split()[0].rstrip(".)")[:18]) for line in body]
        if ranks == sorted(ranks) and ranks[0] < ranks[-1]:
            return rows(_RANKED)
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
        raise FileError(path, _("it has no column of counts beside the words"), _(_REMEDY))
    titles = dict(enumerate(names))
    named = [
        i
        for pattern in _COUNT_NAMES
        for i in places
        if numbers[i] and pattern.fullmatch(titles.get(i, ""))
    ]

    def is_rank(i: int) -> bool:
        counts = [_count(row.cells[i]) for row in sample]
        is_run = len(counts) > 2 and counts in ([*range(n, len(counts) + n)] for n in (0, 1))
        return is_run or bool(_RANK_NAME.fullmatch(titles.get(i, "")))

    count_at = named[0] if named else max(places, key=lambda i: (numbers[i], not is_rank(i), i))
    if column is None:
        others = [i for i in places if i != count_at]
        words = [i for i in others if _WORD_NAME.fullmatch(titles.get(i, ""))]
        return min(words or others, key=numbers.__getitem__), count_at
    if column.casefold() not in names:
        cause = _("it has no column “{column}”").format(column=column)
        raise FileError(
            path, cause, _("Choose one of: {columns}.").format(columns=", ".join(names))
        )
    return names.index(column.casefold()), count_at


def _count(cell: str) -> int | None:
    cell = cell.strip()
    if _THOUSANDS.fullmatch(cell):
        cell = re.sub(r"\D", "", cell)
    if not _NUMBER.fullmatch(cell):
        return None
    number = Decimal(cell)
    return int(number) if number == int(number) else None
