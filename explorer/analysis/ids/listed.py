"""A list that was found in a paste, and what its neighbours tell about it."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import prod

from explorer.analysis.ids.records import Item
from explorer.analysis.ids.roles import Role


@dataclass
class Listed:
    label: str
    role: Role = Role.OTHER
    rows: list[list[Item]] = field(default_factory=list)
    elided: bool = False  # the program printed "..." for some of it
    cut_off: bool = False  # its bracket is never closed
    first_missing: bool = False  # logprobs have no entry for a prompt's first token
    stray: str = ""  # the first thing in it that is no id or token
    number: int = 0  # its place among the lists, from 1

    @property
    def numeric(self) -> bool:
        return all(isinstance(item, int) for row in self.rows for item in row)


def demote_masks(lists: list[Listed]) -> None:
    """A list with no telling label, shaped like another, may be that one's mask or labels."""
    masks, of_ids = [], set()
    for listed in lists:
        values = {item for row in listed.rows for item in row}
        shape = tuple(map(len, listed.rows))
        if not (values <= {0, 1} or -100 in values):
            of_ids.add(shape)
        elif listed.role in (Role.LIKELY_IDS, Role.UNNAMED_IDS):
            masks.append((listed, shape, Role.LABELS if -100 in values else Role.OTHER))
    for listed, shape, role in masks:
        if shape in of_ids:
            listed.role = role


def join_streamed(lists: list[Listed]) -> list[Listed]:
    """Joins the lists of a streamed response, whose events hold a token or two each."""
    first: dict[str, Listed] = {}
    for listed in lists:
        whole = first.setdefault(listed.label, listed)
        if whole is not listed:
            whole.rows = whole.rows or [[]]
            whole.rows[-1] += [item for row in listed.rows for item in row]
            whole.role, whole.stray = min(whole.role, listed.role), whole.stray or listed.stray
            whole.elided |= listed.elided
            whole.cut_off |= listed.cut_off
    return list(first.values())


def reshape(lists: list[Listed]) -> None:
    """Cuts flat `data` into rows by the `dims` before it, as tensors in JavaScript are printed."""
    for dims, data in pairwise(lists):
        if dims.label == "dims" and dims.numeric and len(dims.rows) == len(data.rows) == 1:
            sizes, flat = [int(size) for size in dims.rows[0][:8]], data.rows[0]
            if sizes and min(sizes) > 0 and prod(sizes) == len(flat):
                data.rows = [flat[at : at + sizes[-1]] for at in range(0, len(flat), sizes[-1])]
