"""A data set's figures as records, JSON and CSV, and a count for every row."""

import csv
import io
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from explorer.analysis.stats.counting import Counts
from explorer.analysis.stats.results import Group, Stats
from explorer.corpus.rows import Row
from explorer.display.text import csv_cell
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import FileError
from explorer.translation import _

Record = dict[str, Any]


def records(stats: Stats, limit: int | None = None) -> list[Record]:
    """For each vocabulary, all rows and then each group. A sample's sums are estimates."""
    return [
        _record(stats, group, number, limit)
        for number in range(len(stats.tokenizers))
        for group in stats.groups.values()
    ]


def _record(stats: Stats, group: Group, number: int, limit: int | None) -> Record:
    figures, estimate = group.figures[number], stats.estimate
    rows = figures.distribution
    beyond = (0, 0) if limit is None else rows.beyond(limit)
    return {
        "vocabulary": stats.tokenizers[number].name,
        "group": group.name,
        "rows": estimate(rows.rows),
        "tokens": estimate(rows.tokens),
        "median": rows.median,
        "p99": rows.p99,
        "max": rows.max,
        "over_limit": estimate(beyond[0]),
        "unknown": estimate(figures.unknown),
        "skipped": estimate(figures.failed) + stats.skipped * (group.name is None),
        "failed": estimate(figures.failed),
        "tokens_over_limit": estimate(beyond[1]),
        "lost_characters": estimate(figures.lost),
        "template_tokens": estimate(figures.template),
        "cheapest": group.cheapest.vocabulary == number,
        "flattered": figures.flattered,
        "counted_rows": rows.rows,
        "margin": stats.margin(figures),
        "partial": stats.partial,
    }


def as_json(stats: Stats, limit: int | None = None) -> str:
    return json.dumps(records(stats, limit), ensure_ascii=False, indent=2) + "\n"


def as_csv(stats: Stats, limit: int | None = None) -> str:
    out, rows = io.StringIO(), records(stats, limit)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([rows[0], *(map(csv_cell, row.values()) for row in rows)])
    return out.getvalue()


@contextmanager
def writing_rows(
    path: Path | None, tokenizers: Sequence[Tokenizer]
) -> Iterator[Callable[[Sequence[Row], Sequence[str], Sequence[Counts]], None]]:
    """Gives the function that writes a batch. The file is touched only once all are counted."""
    if path is None:
        yield lambda rows, groups, counts: None
        return
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise FileError(path, _("it cannot be written"), _("Choose a file in a folder of yours."))
    with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as draft:
        writer, cell = csv.writer(draft, lineterminator="\n"), lru_cache(1_000)(csv_cell)
        names = [tokenizer.name for tokenizer in tokenizers]
        writer.writerow(map(cell, ["file", "line", "group", *names, "error"]))

        def write(rows: Sequence[Row], groups: Sequence[str], counts: Sequence[Counts]) -> None:
            if path.exists() and any(
                each and path.samefile(each) for each in {r.path for r in rows}
            ):
                raise FileError(path, _("it is part of the data"), _("Write to another file."))
            columns: list[list[Any]] = [each.tokens.tolist() for each in counts]
            errors = [""] * len(rows)
            for column, each in zip(columns, counts, strict=True):
                for place, reason in each.failures.items():
                    column[place], errors[place] = "", errors[place] or reason
            files, lines = (cell(str(row.path or "")) for row in rows), (row.line for row in rows)
            cells = files, lines, map(cell, groups), *columns, map(cell, errors)
            writer.writerows(zip(*cells, strict=True))

        yield write
        draft.seek(0)
        try:
            with path.open("w", encoding="utf-8", newline="") as file:
                shutil.copyfileobj(draft, file)
        except OSError as error:
            cause = _("it cannot be written ({reason})").format(reason=error.strerror)
            raise FileError(path, cause, _("Check that the disk has room.")) from error
