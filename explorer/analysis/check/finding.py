"""What a check finds, and how its findings are written."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from explorer.display.text import quoted, shortened, visible

MOST_EXAMPLES = 3  # of one finding


class Status(StrEnum):
    """From the best to the worst."""

    OK = "ok"
    WARNING = "warning"  # worth knowing, and may be normal for this kind of model
    FAILURE = "failure"

    @property
    def severity(self) -> int:
        return list(Status).index(self)


class Finding(NamedTuple):
    status: Status
    sentence: str
    examples: Sequence[str] = ()  # texts that show it when they are encoded
    ids: Sequence[int] = ()  # every token that it is about


def shown(text: str, length: int = 40) -> str:
    """A text as it stands in a sentence."""
    return quoted(shortened(visible(text), length))


def listed(items: Iterable[str], most: int = 8) -> str:
    every = list(items)
    return ", ".join(every[:most]) + "…" * (len(every) > most)
