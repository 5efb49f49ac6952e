"""`explorer.check`: the `check` command for a script."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from explorer.analysis.check.run import Report, run_checks
from explorer.analysis.vocabulary.index import Index
from explorer.api import arguments, results
from explorer.api.stats import row_stream
from explorer.api.tokenizer import load
from explorer.errors import ExplorerError
from explorer.translation import _
from explorer.vocabularies.weights import fetch_table


def check(
    tokenizer: object, data: Any, field: object, limit: object, weights: bool, accept: object
) -> list[dict[str, Any]]:
    most = arguments.optional_count("limit", limit)
    if data is None and (field is not None or most):
        raise ExplorerError(_("“field” and “limit” are for the rows of “data”. Give that too."))
    data_set = None if data is None else row_stream(data, field).data
    if data_set and isinstance(data_set.items, Iterator):  # The rows are read twice.
        data_set = replace(data_set, items=list(data_set.items))
    loaded, accepted = load(tokenizer), arguments.names("accept", accept)
    table = fetch_table(loaded, _announce, may_be_short=True) if weights else None
    report = run_checks(Index.of(loaded), data_set, limit=most, weights=table, accept=accepted)
    records = results.DrawnList(result.record() for result in report.results)
    records.html = _html(loaded.name, report)
    return records


def _announce(download: str) -> None:
    print(download, file=sys.stderr)


def _html(name: str, report: Report) -> str:
    rows = []
    for result in sorted(report.results, key=lambda each: -each.status.severity):
        lines = []
        for finding, sentence in zip(result.findings, result.plain_sentences, strict=True):
            places = finding.first_rows if finding.count > 1 else ""
            lines.append(f"{sentence} [{places}]" if places else sentence)
        rows.append([result.status.value, result.check.replace("-", "\u2011"), "\n".join(lines)])
    return results.block(
        results.heading(f"{name} · {report.summary()}"),
        results.table(rows, words=3, has_header=False),
        results.remarks(report.notes),
    )
