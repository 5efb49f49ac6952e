"""How a CSV or TSV file is laid out, judged from its first lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from explorer import process
from explorer.corpus.text import MAX_TEXT_BYTES

TEXT_NAMES = frozenset(
    word + ending
    for word in ("text", "sentence", "message", "content", "prompt", "body", "comment", "review")
    for ending in ("", "s")
)
"""What a table's only column is usually called."""

_NO_SEPARATOR = "\uffff"
_SEPARATORS = ("\t", ",", ";", "|")
_SEPARATOR = re.compile(f"[{''.join(_SEPARATORS)}]")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_BLANK = re.compile(r"\s*|```\w*")
_COMMENT = re.compile(r"# [^\t:]{1,30}: [^\t]*")
_MAX_TITLE_ROWS = 10
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Layout:
    separator: str
    quoted: bool
    title_lines: int = 0
    spaced: bool = False  # A space follows each separator.

    def reader(self, lines: Iterable[str]) -> Any:
        process.allow_csv_cells(MAX_TEXT_BYTES)
        return csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.spaced,
            strict=True,
        )


@dataclass(frozen=True)
class _Row:
    lines_before: int
    cells: list[str]
    after_gap: bool


def find_layout(lines: list[str], is_tsv: bool, header: bool = True) -> Layout:
    """Takes the separator that gives the most rows the same number of cells."""
    if top := _preamble(lines, header):
        below = find_layout(lines[top:], is_tsv, header)
        return replace(below, title_lines=top + below.title_lines)
    hint = _EXCEL_HINT.fullmatch(lines[0])
    separators = (hint[1],) if hint else _SEPARATORS
    layouts = [Layout(s, _is_quoted(lines, s), spaced=_is_spaced(lines, s)) for s in separators]
    samples = {layout: _sample(lines, layout)[bool(hint) :] for layout in layouts}
    best = max(layouts, key=lambda layout: _regularity(samples[layout], layout))
    rows = samples[best]
    if not rows:
        return best
    if not hint and _is_one_column(rows, lines, best, header):
        return Layout(_NO_SEPARATOR, _fits_quoting(lines, _NO_SEPARATOR))
    if not hint and _regularity(rows, best) <= 0.5:
        # One column, or ragged rows: the first row decides.
        first_widths = {layout: len(rows[0].cells) for layout, rows in samples.items() if rows}
        widest = max(first_widths, key=first_widths.__getitem__)
        return widest if first_widths[widest] > 1 else layouts[0 if is_tsv else 1]
    first = _header(rows)
    if not (header or first.after_gap):  # A row with one filled cell is then data, and no title.
        first = rows[0]
    return replace(best, title_lines=first.lines_before)


def column_names(rows: list[list[str]], header: bool) -> tuple[str, ...]:
    """The names in the first row. A column without one is called by its number."""
    names = [cell.strip() for cell in rows[0]]
    # Spreadsheets save columns that were once used and are now empty.
    width = max(n for cells in rows for n, cell in enumerate(cells, 1) if cell.strip())
    del names[width:]
    return tuple(name if name and header else str(n) for n, name in enumerate(names, 1))


def count_titles(rows: list[tuple[int, list[str]]], header: bool = True) -> int:
    """How many of a sheet's filled rows, given with their numbers, stand above its header.

    A title has one cell. Lines such as "Author | Ada" are narrower than the header, above a gap.
    Where there is no header, only a gap sets a title apart from a row with one cell.
    """
    filled = [sum(bool(cell.strip()) for cell in cells) for _number, cells in rows]
    top = range(min(len(rows), _MAX_TITLE_ROWS + 1))
    after_gaps = [n for n in top[1:] if rows[n][0] > rows[n - 1][0] + 1]
    start = max((n for n in after_gaps if max(filled[:n]) < filled[n]), default=0)
    return next((n for n in top[start:] if filled[n] > 1), start) if header else start


def _preamble(lines: list[str], header: bool) -> int:
    """How many lines stand above a table whose width does not set them apart.

    They are comments such as "# Source: a shop", or a title and a gap above a lone "text".
    """
    top = [line.strip('\r\n"') for line in lines[: _MAX_TITLE_ROWS + 1]]
    comments = len(list(takewhile(_COMMENT.fullmatch, top)))
    for number, line in enumerate(top[1:], 1):
        if header and line.casefold() in TEXT_NAMES and (number == comments or not top[number - 1]):
            is_title = top[0].casefold() not in TEXT_NAMES and not _SEPARATOR.search(top[0])
            return number if is_title else 0
    return 0 if header or comments == len(top) else comments


def _is_one_column(rows: list[_Row], lines: list[str], layout: Layout, header: bool) -> bool:
    """Whether the separators are only the punctuation of sentences, under one heading or none."""
    if (header and len(rows[0].cells) > 1) or len(rows) < 2 or rows[1].after_gap:
        return False
    if header and rows[0].cells[0].strip().casefold() in TEXT_NAMES and layout.separator != "\t":
        return True
    is_prose = not re.search(re.escape(layout.separator) + r"[^\s\d]", "".join(lines))
    body = rows[rows.index(_header(rows)) :] if header else rows
    is_ragged = len({len(row.cells) for row in body}) > 1
    return layout.separator != "\t" and is_prose and is_ragged


def _is_quoted(lines: list[str], separator: str) -> bool:
    """TSV is often written with no quoting, so that a quotation mark is only text."""
    if separator != "\t":
        return True
    filled = [line for line in lines if line.strip()]
    is_even = len({line.count("\t") for line in filled}) == 1 and "\t" in filled[0]
    if is_even and any(line.count('"') % 2 for line in filled):
        return False  # Each line is a whole row, so no quotation runs on to the next.
    return _fits_quoting(lines, separator)


def _fits_quoting(lines: list[str], separator: str) -> bool:
    plain = r'[^"\t\r\n]*+' if separator == "\t" else r'(?!")[^\r\n]*+'
    cell = rf'(?:"(?:[^"]++|"")*+(?:"|\Z)|{plain})'
    return re.fullmatch(rf"{cell}(?:[{separator}\r\n]{cell})*+", "".join(lines)) is not None


def _is_spaced(lines: list[str], separator: str) -> bool:
    return separator != "\t" and not re.search(re.escape(separator) + '[^ "]', "".join(lines))


def is_blank(cells: list[str]) -> bool:
    """True of an empty row, and of the fence around a table copied from Markdown."""
    return _BLANK.fullmatch("".join(cells)) is not None


def _sample(lines: list[str], layout: Layout) -> list[_Row]:
    rows: list[_Row] = []
    reader = layout.reader(lines)
    before, gap = 0, False
    with suppress(csv.Error):
        for cells in reader:
            is_empty = is_blank(cells)
            if not is_empty:
                rows.append(_Row(before, cells, gap))
            before, gap = reader.line_num, is_empty
            if len(rows) == _SAMPLE_ROWS:
                break
    return rows


def _usual_width(rows: list[_Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _regularity(rows: list[_Row], layout: Layout) -> float:
    """The share of rows, from the header on, that are as wide as the header."""
    if not rows or (width := _usual_width(rows)) == 1:
        return 0
    titles = rows.index(_header(rows))
    share = sum(len(row.cells) == width for row in rows[titles:]) / (len(rows) - titles)
    # Sentences are full of commas, and almost never hold tabs.
    return share - 0.01 * titles + (0.2 if layout.separator == "\t" else 0)


def _header(rows: list[_Row]) -> _Row:
    """The first row that is not a title. Spreadsheets pad a title to the table's width."""
    width = _usual_width(rows)
    top = rows[: _MAX_TITLE_ROWS + 1]
    for row, below in zip(top, [*rows[1:], None], strict=False):
        filled = [index for index, cell in enumerate(row.cells) if cell.strip()]
        is_title = width > 1 and filled == [0]
        is_narrow = len(row.cells) < width and (below is None or below.after_gap)
        if not (is_title or is_narrow):
            return row
    return rows[0]
