"""Training labels as a mask over their ids: what the loss counts, and what it ignores."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.analysis.audit.auditor import Auditor
from explorer.analysis.audit.faults import FaultKind, SequenceFault
from explorer.analysis.ids.listed import Listed
from explorer.analysis.ids.roles import Role, words_of
from explorer.analysis.ids.spellings import Row
from explorer.analysis.warnings.note import Note
from explorer.engine.arrays import runs_of
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import checkpoint
from explorer.translation import _, join_list, ngettext

_MOST_RANGES = 8


@dataclass(frozen=True)
class Mask:
    trained: list[bool]  # for each id
    summary: str
    warnings: tuple[Note, ...]


def labels_by_list(lists: list[Listed], used: list[Listed]) -> tuple[dict[int, Listed], list[str]]:
    """The labels of each used list, by its number, and a note if any do not fit.

    They pair up in order, and `chosen_labels` goes with `chosen_input_ids`.
    """
    inputs: defaultdict[str, list[Listed]] = defaultdict(list)
    labels: defaultdict[str, list[Listed]] = defaultdict(list)
    best = min((one.role for one in lists if one.role is not Role.LABELS), default=Role.OTHER)
    for one in lists:
        if one.role is Role.LABELS and one.numeric and not one.stray:
            labels[_owner(one)].append(one)
        elif one.role is best < Role.ASIDE:
            inputs[_owner(one)].append(one)
    numbers, paired, misfit = {one.number for one in used}, {}, False
    only = next(iter(inputs.values())) if len(inputs) == len(labels) == 1 else []
    for owner, group in labels.items():
        for ids, own in zip(inputs.get(owner, only), group, strict=False):
            if ids.number not in numbers:
                continue
            if list(map(len, ids.rows)) == list(map(len, own.rows)):
                paired[ids.number] = own
            else:
                misfit = True
    note = _("The labels are not as long as the ids, so they are not read as a mask over them.")
    return paired, [note] * misfit


def mask_of(ids: list[int], labels: list[int], tokenizer: Tokenizer) -> Mask:
    """A negative label masks its place. PyTorch's loss ignores -100, and some others -1."""
    trained = [label >= 0 for label in labels]
    warnings = (
        Note(fault.sentence(tokenizer), fault.kind.title, fault.place)
        for fault in _faults(tokenizer, ids, labels)
        if fault.kind is not FaultKind.UNKNOWN_ID  # Decoding names those.
    )
    return Mask(trained, summary_of(trained), tuple(warnings))


def summary_of(trained: list[bool]) -> str:
    if not any(trained):
        return _("The labels train on none of these tokens.")
    return ngettext(
        "The labels train on {count:,} of {total:,} token: {places}.",
        "The labels train on {count:,} of {total:,} tokens: {places}.",
        len(trained),
    ).format(count=sum(trained), total=len(trained), places=_ranges(trained))


def batch_warnings(rows: Sequence[Row], tokenizer: Tokenizer) -> list[Note]:
    """Each fault of a pasted batch, with the sequences that have it. The gravest come first."""
    found: defaultdict[FaultKind, dict[int, SequenceFault]] = defaultdict(dict)  # by number
    for number, row in enumerate(rows, 1):
        checkpoint()
        for fault in _faults(tokenizer, row.ids or [], row.labels):
            if row.labels or fault.kind is not FaultKind.UNKNOWN_ID:
                found[fault.kind][number] = fault
    notes = []
    for kind in filter(found.__contains__, FaultKind):
        numbers = list(found[kind])
        sentence = ngettext(
            "{fault} in sequence {numbers}. {detail}",
            "{fault} in {count:,} sequences: {numbers}. In the first: {detail}",
            len(numbers),
        ).format(
            fault=kind.title,
            count=len(numbers),
            numbers=join_list(map(str, numbers), _MOST_RANGES),
            detail=found[kind][numbers[0]].sentence(tokenizer),
        )
        notes.append(Note(sentence, kind.title))
    return notes


@lru_cache(maxsize=1)
def _auditor(tokenizer: Tokenizer) -> Auditor:
    return Auditor(tokenizer)


def _faults(tokenizer: Tokenizer, ids: list[int], labels: list[int] | None) -> list[SequenceFault]:
    auditor = _auditor(tokenizer)
    return auditor.faults(np.array(ids, np.int64), np.array(labels, np.int64) if labels else None)


def _owner(listed: Listed) -> str:
    common = ("input", "ids", "label", "labels", "token", "tokens")
    return " ".join(word for word in words_of(listed.label) if word not in common)


def _ranges(trained: list[bool]) -> str:
    ranges = [
        f"#{start}" if stop == start + 1 else f"#{start}–{stop - 1}"
        for start, stop in runs_of(np.array(trained, np.bool_))
    ]
    return join_list(ranges, _MOST_RANGES)
