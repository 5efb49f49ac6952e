"""Adds up the counts of batches, in memory that does not grow with the rows."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from explorer.analysis.stats.counts import Counts, reach
from explorer.analysis.stats.distribution import Distribution
from explorer.analysis.stats.remarks import Remarks, RemarkTally
from explorer.analysis.stats.results import (
    MOST_GROUPS,
    OTHER_GROUPS,
    CountedRow,
    Failure,
    Figures,
    Group,
)
from explorer.analysis.stats.row_notes import ESTIMATES, WITHOUT_TEMPLATE, NoteKind
from explorer.analysis.stats.training import TrainedTally
from explorer.corpus.rows import Row
from explorer.engine.arrays import Ints

MOST_FAILURES = 100
_LISTED_ROWS, _SAMPLED_ROWS = 50, 2_000
_KEPT_CHARACTERS, _MOST_FOR_A_LIST = 40_000_000, 2_000_000
_ROW_OVERHEAD = 500  # what a row takes beyond its text, in characters' worth
_SLOTS = MOST_GROUPS + 2  # slot 0 is all rows, and the last is OTHER_GROUPS
_LENGTH_BITS = 40


class _Top:
    """For each group, its rows with the highest positive keys, within a bound on their size."""

    def __init__(self, most: int) -> None:
        self._most, self._serial = most, 0
        self._heaps: dict[int, list[tuple[int, int, int, Row]]] = {}
        self._sizes: Counter[int] = Counter()
        self._floors = np.zeros(_SLOTS, np.int64)  # the highest key that was dropped

    def add(self, rows: Sequence[Row], slots: Ints, keys: Ints, budget: int) -> None:
        chosen = np.flatnonzero(keys > self._floors[slots])
        for place in chosen[np.argsort(-keys[chosen], kind="stable")].tolist():
            slot, key, row = int(slots[place]), int(keys[place]), rows[place]
            if key > self._floors[slot]:
                size = _ROW_OVERHEAD + len(str(row.fields) if row.fields else row.text or "")
                self._serial += 1
                heapq.heappush(self._heaps.setdefault(slot, []), (key, -self._serial, size, row))
                self._sizes[slot] += size
                self._trim(slot, budget)
        for slot in self._heaps:
            self._trim(slot, budget)

    def of(self, slot: int) -> tuple[CountedRow, ...]:
        ordered = sorted(self._heaps.get(slot, ()), reverse=True)
        return tuple(CountedRow(key, row) for key, *_rest, row in ordered)

    def _trim(self, slot: int, budget: int) -> None:
        heap = self._heaps[slot]
        while len(heap) > self._most or (self._sizes[slot] > budget and len(heap) > 1):
            self._floors[slot], _serial, size, _row = heapq.heappop(heap)
            self._sizes[slot] -= size


class _VocabularyTally:
    def __init__(self) -> None:
        self.lengths: Counter[int] = Counter()  # rows, by slot and number of tokens
        self.sums = np.zeros((4, _SLOTS), np.int64)  # unknown, lost, template, failed
        self.longest, self.most_lost = _Top(_LISTED_ROWS), _Top(_LISTED_ROWS)
        self.latest, self.furthest = _Top(_LISTED_ROWS), _Top(_LISTED_ROWS)
        self.shorter: defaultdict[int, Counter[int]] = defaultdict(Counter)  # by slot, as the next
        self.trained: defaultdict[int, TrainedTally] = defaultdict(TrainedTally)
        self.noted: defaultdict[int, set[NoteKind]] = defaultdict(set)
        self.failures: list[Failure] = []
        self.remarks = RemarkTally()

    def add(self, rows: Sequence[Row], slots: Ints, counts: Counts, budget: int) -> None:
        failed = np.zeros(len(rows), np.bool_)
        failed[list(counts.failures)] = True
        keys, times = np.unique(
            (slots << _LENGTH_BITS | counts.tokens)[~failed], return_counts=True
        )
        self.lengths.update(dict(zip(keys.tolist(), times.tolist(), strict=True)))
        for sums, values in zip(
            self.sums, (counts.unknown, counts.lost, counts.template, failed), strict=True
        ):
            sums += np.bincount(slots, values, _SLOTS).astype(np.int64)
        if budget:
            self.longest.add(rows, slots, counts.tokens * ~failed, budget)
            self.most_lost.add(rows, slots, counts.lost, budget)
        slot_of = slots.tolist()
        for place in np.flatnonzero(counts.shorter * ~failed).tolist():
            self.shorter[slot_of[place]][int(counts.shorter[place])] += 1
        for place, runs in counts.trained.items():
            if not failed[place]:
                self.trained[slot_of[place]].add(runs)
        for place, notes in counts.notes.items():
            self.noted[slot_of[place]].update(note.kind for note in notes)

    def add_examples(self, rows: Sequence[Row], counts: Counts, budget: int) -> None:
        """Keeps what is listed for all rows together, and not for each group."""
        self.remarks.add(rows, counts)
        first = sorted(counts.failures)[: MOST_FAILURES - len(self.failures)]
        self.failures += [Failure(rows[place], counts.failures[place]) for place in first]
        if budget and counts.trained:
            reaches = np.array([reach(counts.trained.get(n, [])) for n in range(len(rows))])
            for top, keys in zip((self.latest, self.furthest), reaches.T, strict=True):
                top.add(rows, np.zeros(len(rows), np.int64), keys, budget)

    def figures(self, slots: int) -> list[Figures]:
        lengths: list[dict[int, int]] = [{} for _slot in range(slots)]
        for key, rows in self.lengths.items():
            slot, length = divmod(key, 1 << _LENGTH_BITS)
            lengths[slot][length] = rows
        return [
            Figures(
                Distribution.of(lengths[slot]),
                unknown,
                lost,
                template,
                failed,
                shorter=Distribution.of(self.shorter[slot]),
                trained=self.trained[slot].figures() if slot in self.trained else None,
                estimated=not self.noted[slot].isdisjoint(ESTIMATES),
                lacks_template=not self.noted[slot].isdisjoint(WITHOUT_TEMPLATE),
                texts_alone=NoteKind.TEXTS_ALONE in self.noted[slot],
                longest=self.longest.of(slot),
                most_lost=self.most_lost.of(slot),
                latest_trained=self.latest.of(slot),
                furthest_trained=self.furthest.of(slot),
            )
            for slot, (unknown, lost, template, failed) in enumerate(self.sums.T[:slots].tolist())
        ]


class Tally:
    def __init__(self, vocabularies: int, keep_rows: bool) -> None:
        self._slots: dict[str | None, int] = {None: 0}
        self._rows = np.zeros(_SLOTS, np.int64)
        self._vocabularies = [_VocabularyTally() for _number in range(vocabularies)]
        self._keep_rows, self._sample = keep_rows, _Top(_SAMPLED_ROWS)
        self._random = np.random.default_rng(0)
        self.overflowed = False

    @property
    def rows(self) -> int:
        return int(self._rows[0])

    def add(self, rows: Sequence[Row], groups: Sequence[str], counts: Sequence[Counts]) -> None:
        slot_of = {name: self._slot(name) for name in dict.fromkeys(groups)}
        own = np.fromiter(map(slot_of.__getitem__, groups), np.int64, len(groups))
        lists = len(self._slots) * (1 + len(self._vocabularies))
        budget = min(_KEPT_CHARACTERS // lists, _MOST_FOR_A_LIST) * self._keep_rows
        chances = self._random.integers(1, 2**62, len(rows))
        for slots in (np.zeros_like(own), own):
            self._rows += np.bincount(slots, minlength=_SLOTS)
            if budget:
                self._sample.add(rows, slots, chances, budget)
            for tally, each in zip(self._vocabularies, counts, strict=True):
                tally.add(rows, slots, each, budget)
        for tally, each in zip(self._vocabularies, counts, strict=True):
            tally.add_examples(rows, each, budget)

    def groups(self) -> dict[str | None, Group]:
        figures = [tally.figures(len(self._slots)) for tally in self._vocabularies]
        groups = [
            Group(
                name,
                int(self._rows[slot]),
                tuple(each[slot] for each in figures),
                tuple(kept.row for kept in self._sample.of(slot)),
            )
            for name, slot in self._slots.items()
        ]
        groups.sort(key=lambda group: -group.figures[0].tokens)
        return {group.name: group for group in groups}

    def failures(self) -> tuple[tuple[Failure, ...], ...]:
        return tuple(tuple(tally.failures) for tally in self._vocabularies)

    def remarks(self) -> tuple[Remarks, ...]:
        return tuple(tally.remarks.remarks() for tally in self._vocabularies)

    def _slot(self, name: str) -> int:
        if name not in self._slots and len(self._slots) > MOST_GROUPS:
            name, self.overflowed = OTHER_GROUPS, True
        return self._slots.setdefault(name, len(self._slots))
