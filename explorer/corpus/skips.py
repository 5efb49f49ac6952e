"""Counts the rows that are left out, by reason, and says so."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from explorer.translation import _, ngettext

Reason = Literal["broken", "missing", "empty", "not-text"]


@dataclass
class Skip:
    """How many rows were skipped for one reason, and the first of them."""

    count: int
    path: Path | None
    line: int
    detail: str = ""  # What is wrong with a broken row, or the columns of one without the field.

    def sentence(self, reason: Reason, total: int, field: str) -> str:
        count = self.count
        sentences = {
            "broken": ngettext(
                "{count:,} of {total:,} rows is broken and was skipped ({place}: {detail}).",
                "{count:,} of {total:,} rows are broken and were skipped "
                "(the first is {place}: {detail}).",
                count,
            ),
            "missing": ngettext(
                "{count:,} of {total:,} rows has no “{field}” and was skipped "
                "({place}, which has: {detail}).",
                "{count:,} of {total:,} rows have no “{field}” and were skipped "
                "(the first is {place}, which has: {detail}).",
                count,
            ),
            "empty": ngettext(
                "{count:,} of {total:,} rows has no text and was skipped ({place}).",
                "{count:,} of {total:,} rows have no text and were skipped (the first is {place}).",
                count,
            ),
            "not-text": ngettext(
                "{count:,} of {total:,} rows holds neither text nor messages in “{field}” "
                "and was skipped ({place}).",
                "{count:,} of {total:,} rows hold neither text nor messages in “{field}” "
                "and were skipped (the first is {place}).",
                count,
            ),
        }
        place = f"{self.path.name}:{self.line}" if self.path else _("row {n}").format(n=self.line)
        return sentences[reason].format(
            count=count, total=total, field=field, place=place, detail=self.detail
        )
