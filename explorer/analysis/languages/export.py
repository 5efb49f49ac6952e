"""Measurements as CSV and JSON."""

import csv
import io
import json
from collections.abc import Sequence

from explorer.analysis.languages.diagnosis import diagnosis
from explorer.analysis.languages.metrics import METRICS, gini
from explorer.analysis.languages.row import FLAG_LABELS, Row
from explorer.display.text import csv_cell
from explorer.translation import untranslated

Results = Sequence[Sequence[Row]]
"""The rows of each vocabulary."""


@untranslated()
def records(results: Results) -> list[dict[str, object]]:
    return [
        {
            "vocabulary": row.vocabulary,
            "language": row.language,
            "name": row.name,
            "reference": row.reference,
            "lines": row.lines,
            **{metric.key: metric.of(row) for metric in METRICS},
            "gini": fairness,
            "flags": "; ".join(FLAG_LABELS[key] for key in row.flags),
            "diagnosis": diagnosis(row),
        }
        for rows in results
        for fairness in [gini(rows)]
        for row in rows
    ]


def as_json(results: Results) -> str:
    return json.dumps(records(results), ensure_ascii=False, indent=2) + "\n"


def as_csv(results: Results) -> str:
    out, rows = io.StringIO(), records(results)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows(list(row) for row in rows[:1])
    writer.writerows(map(csv_cell, row.values()) for row in rows)
    return out.getvalue()
