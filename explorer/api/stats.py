"""`explorer.stats`: the `stats` command for a script."""

import os
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from itertools import chain, islice
from pathlib import Path
from typing import Any

from explorer.analysis.stats import sentences, table
from explorer.analysis.stats.export import records
from explorer.analysis.stats.findings import row_notes
from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.row_notes import NoteKind
from explorer.analysis.stats.rows_file import without_earlier_rows
from explorer.analysis.stats.run import Options, count_rows
from explorer.api import arguments, results
from explorer.api.tokenizer import load
from explorer.corpus.dataset import DataSet
from explorer.corpus.items import rows_in
from explorer.corpus.rows import RowStream
from explorer.errors import ExplorerError
from explorer.translation import _

_MISLEADING = (NoteKind.UNUSED, NoteKind.SERVERS, NoteKind.LEFT_OUT)  # No record tells these.
_FIRST_ITEMS = 50
_DATA = "str | Path | Iterable[Path] | Iterable[str] | Iterable[dict]"


def stats(
    data: Any, tokenizer: object, field: object, limit: object, rows: object, **given: Any
) -> list[dict[str, Any]]:
    if given["executor"] is not None and not isinstance(given["executor"], Executor):
        raise arguments.wrong("executor", given["executor"], "concurrent.futures.Executor")
    if rows is not None and not isinstance(rows, str | os.PathLike):
        raise arguments.wrong("rows", rows, "str | Path")
    for name in ("sample", "jobs"):
        given[name] = arguments.optional_count(name, given[name])
    given["seed"] = arguments.optional_count("seed", given["seed"], least=0) or 0
    arguments.optional_text("group_by", given["group_by"])
    limit = arguments.optional_count("limit", limit, least=0)
    given["with_columns"] = arguments.names("with_columns", given["with_columns"])
    if given["with_columns"] and rows is None:
        raise ExplorerError(_("“with_columns” are columns for the file “rows”. Name that too."))
    stream = row_stream(data, field)
    several = tokenizer if isinstance(tokenizer, list | tuple) and tokenizer else [tokenizer]
    options = Options(rows_file=None if rows is None else Path(rows), limit=limit, **given)
    if stream.data.paths:
        stream = RowStream(without_earlier_rows(stream.data, options.rows_file))
    result = count_rows(stream, list(map(load, several)), options)
    sentences.refuse_if_all_failed(result)
    for note in (*stream.cautions(), *result.left_out, *row_notes(result, _MISLEADING)):
        warnings.warn(note, stacklevel=3)
    found = results.DrawnList(records(result, limit))
    found.html = _html(result, limit)
    return found


def _html(stats: Stats, limit: int | None) -> str:
    parts = []
    for number, tokenizer in enumerate(stats.tokenizers):
        parts.append(results.heading(tokenizer.name))
        parts.append(results.table(table.cells(stats, number, limit), words=1))
        parts.append(results.remarks(table.below(stats, number, limit)))
    return results.block(*parts, results.remarks([sentences.cheapest(stats), *table.notes(stats)]))


def row_stream(data: Any, field: object) -> RowStream:
    """One string is a path. Among several, strings are texts unless they all name files."""
    fields = arguments.names("field", field)
    if isinstance(data, str | os.PathLike):
        data = [Path(arguments.text("data", os.fspath(data)))]
    if isinstance(data, list | tuple) and data and all(map(_is_path, data)):
        return RowStream(DataSet(tuple(Path(each).expanduser() for each in data), fields))
    if not isinstance(data, Mapping) and rows_in(data):
        return RowStream.of(data, fields)
    if isinstance(data, Mapping) or hasattr(data, "columns"):
        message = _("Iterating over a {kind} gives no rows. Pass one column, or a list of rows.")
        raise ExplorerError(message.format(kind=type(data).__name__))
    items = iter(arguments.iterable("data", data, _DATA))
    first = list(islice(items, _FIRST_ITEMS))
    if first and isinstance(first[0], os.PathLike):
        paths = [*first, *items]
        if not all(isinstance(each, str | os.PathLike) for each in paths):
            raise arguments.wrong("data", data, _DATA)
        return row_stream(list(map(Path, paths)), field)
    if first and 2 * sum(map(_names_a_file, first)) >= len(first):
        message = _(
            "Many of the strings are names of files, but they are counted as texts. "
            "To read the files, pass each as a pathlib.Path."
        )
        warnings.warn(message, stacklevel=4)
    return RowStream.of(chain(first, items), fields)


def _is_path(item: object) -> bool:
    if isinstance(item, str):
        return bool(Path(item).suffix) and _names_a_file(item)
    return isinstance(item, os.PathLike)


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and os.path.isfile(item)  # noqa: PTH113 (it never raises)
