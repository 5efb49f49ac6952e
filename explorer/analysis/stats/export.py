"""A data set's figures as records, JSON and CSV."""

import csv
import io
import json
from typing import Any

from explorer.analysis.stats.results import Group, Stats
from explorer.display.text import csv_cell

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
    rows, trained = figures.distribution, figures.trained
    beyond = (0, 0) if limit is None else figures.beyond(limit)
    return {
        "vocabulary": stats.tokenizers[number].name,
        "group": group.name,
        "rows": estimate(rows.rows),
        "tokens": estimate(figures.tokens),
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
        "trained_tokens": trained and estimate(trained.tokens),
        "trained_tokens_over_limit": trained and estimate(trained.tokens_beyond(limit)),
        "rows_without_trained": trained and estimate(trained.rows_without(limit)),
        "estimated": figures.estimated,
    }


def as_json(stats: Stats, limit: int | None = None) -> str:
    return json.dumps(records(stats, limit), ensure_ascii=False, indent=2) + "\n"


def as_csv(stats: Stats, limit: int | None = None) -> str:
    out, rows = io.StringIO(), records(stats, limit)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([rows[0], *(map(csv_cell, row.values()) for row in rows)])
    return out.getvalue()
