"""What a check finds, and how its findings are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from explorer.display.text import one_line, quoted, shortened, visible
from explorer.translation import join_list

MOST_EXAMPLES = 3  # of one finding
MOST_ROWS = 1_000  # likewise


class Status(StrEnum):
    """From the best to the worst."""

    OK = "ok"
    WARNING = "warning"  # worth knowing, and may be normal for this kind of model
    FAILURE = "failure"

    @property
    def severity(self) -> int:
        return list(Status).index(self)


class RowPlace(NamedTuple):
    """Where a row of the data is."""

    file: Path | None  # None for rows in memory
    line: int  # as in `Row`

    @property
    def label(self) -> str:
        return one_line(f"{self.file.name}:{self.line}") if self.file else str(self.line)


@dataclass(frozen=True)
class Finding:
    status: Status
    sentence: str
    examples: Sequence[str] = ()  # texts that show it when they are encoded
    ids: Sequence[int] = ()  # every token that it is about
    count: int = 0  # of the data's rows that are at fault
    rows: Sequence[RowPlace] = ()  # the first MOST_ROWS of them
    tried: bool = True  # if not, the sentence says what could not be checked

    @property
    def first_rows(self) -> str:
        return join_list((row.label for row in self.rows), most=8)


def not_run(sentence: str) -> Finding:
    return Finding(Status.OK, sentence, tried=False)


def shown(text: str, length: int = 40) -> str:
    """A text as it stands in a sentence."""
    return quoted(shortened(visible(text), length))
