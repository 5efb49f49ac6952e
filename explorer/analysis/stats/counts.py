"""What counting gives for a batch of rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from explorer.analysis.audit.faults import FaultKind, SequenceFault
from explorer.analysis.stats.row_notes import RowNote
from explorer.engine.arrays import Ints

Runs = list[tuple[int, int]]
"""Where each stretch of trained tokens starts and stops."""


@dataclass
class Counts:
    """Arrays with an entry for each row, and dicts by the place of the rows that have one."""

    tokens: Ints  # of a pair, the longer sequence's
    unknown: Ints  # tokens
    lost: Ints  # characters, white space aside, that are dropped or become the unknown token
    template: Ints  # tokens that a chat template added
    shorter: Ints  # the tokens of a pair's other sequence
    failures: dict[int, str] = field(default_factory=dict)  # why
    trained: dict[int, Runs] = field(default_factory=dict)  # of the rows that have a mask
    notes: dict[int, list[RowNote]] = field(default_factory=dict)
    faults: dict[int, list[SequenceFault]] = field(default_factory=dict)

    @classmethod
    def zeros(cls, size: int) -> Self:
        return cls(*np.zeros((5, size), np.int64))

    def add(self, other: "Counts", places: Sequence[int]) -> None:
        """Adds each of the other's entries to one of ours. Several may go to the same place."""
        for name in ("tokens", "unknown", "lost", "template"):
            np.add.at(getattr(self, name), list(places), getattr(other, name))
        for number, why in other.failures.items():
            self.failures.setdefault(places[number], why)
        for name in ("trained", "notes", "faults"):
            for number, items in getattr(other, name).items():
                getattr(self, name).setdefault(places[number], []).extend(items)

    def add_faults_of_length(self, limit: int) -> None:
        for place in np.flatnonzero(self.tokens > limit).tolist():
            first, last = reach(self.trained.get(place, []))
            if last <= limit:
                kinds = [FaultKind.OVER_LIMIT]
            elif first <= limit:
                kinds = [FaultKind.CUT_OFF]
            else:
                kinds = [FaultKind.NOTHING_KEPT, FaultKind.CUT_OFF]
            self.faults.setdefault(place, []).extend(SequenceFault(kind, limit) for kind in kinds)


def reach(runs: Runs) -> tuple[int, int]:
    """The least limits that keep one trained token, and all. Both are 0 if there is none."""
    if not runs:
        return 0, 0
    return min(runs)[0] + 1, max(stop for _start, stop in runs)
