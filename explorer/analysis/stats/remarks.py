"""Adds up the faults and the notes of rows, in memory that does not grow with them."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from explorer.analysis.audit.faults import FaultKind, SequenceFault, first_of_each_kind
from explorer.analysis.stats.counts import Counts
from explorer.analysis.stats.row_notes import RowNote
from explorer.corpus.rows import Row

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

PLACED_ROWS = 1_000  # of each fault, whose file and line are kept
WHOLE_ROWS = 50  # and whose content is
_MOST_KEYS = 100


class Marked(NamedTuple, Generic[T]):
    """The rows that share a fault or a note."""

    first: T  # as the first row has it
    total: int
    rows: tuple[Row, ...]


class Remarks(NamedTuple):
    faults: Mapping[FaultKind, Marked[SequenceFault]]
    notes: Mapping[RowNote, Marked[RowNote]]


class _Marks(Generic[K, T]):
    def __init__(self, placed: int, whole: int) -> None:
        self._placed, self._whole = placed, whole
        self._totals: Counter[K] = Counter()
        self._kept: dict[K, tuple[T, list[Row]]] = {}

    def add(self, key: K, mark: T, row: Row) -> None:
        if key in self._kept or len(self._kept) < _MOST_KEYS:
            self._totals[key] += 1
            _first, rows = self._kept.setdefault(key, (mark, []))
            if len(rows) < self._placed:
                rows.append(row if len(rows) < self._whole else Row(row.path, row.line, "", {}))

    def marked(self) -> dict[K, Marked[T]]:
        kept = self._kept.items()
        return {key: Marked(first, self._totals[key], tuple(rows)) for key, (first, rows) in kept}


class RemarkTally:
    def __init__(self) -> None:
        self._faults = _Marks[FaultKind, SequenceFault](PLACED_ROWS, WHOLE_ROWS)
        self._notes = _Marks[RowNote, RowNote](placed=1, whole=0)

    def add(self, rows: Sequence[Row], counts: Counts) -> None:
        """A row counts once, also if both sequences of a pair have the fault."""
        for place, faults in sorted(counts.faults.items()):
            for fault in first_of_each_kind(faults):
                self._faults.add(fault.kind, fault, rows[place])
        for place, notes in sorted(counts.notes.items()):
            for note in dict.fromkeys(notes):
                self._notes.add(note, note, rows[place])

    def remarks(self) -> Remarks:
        return Remarks(self._faults.marked(), self._notes.marked())
