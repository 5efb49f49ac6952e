"""Helpers for arrays of offsets, runs and code points."""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.progress import blocks

Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def text_of(codes: Ints) -> str:
    return codes.astype(np.int32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def utf8_widths(codes: Ints) -> Ints:
    return np.int8(1) + (codes >= 0x80) + (codes >= 0x800) + (codes >= 0x10000)


def lengths(items: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.int64, len(items))


def offsets(counts: Ints) -> Ints:
    """Where each run starts, and where the last one ends: [2, 3] gives [0, 2, 5]."""
    result = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=result[1:])
    return result


def runs(starts: Ints, counts: Ints) -> Ints:
    """All the ranges in a row: starts [10, 20] and counts [2, 3] give [10, 11, 20, 21, 22]."""
    begin = offsets(counts)
    return np.arange(begin[-1]) + np.repeat(starts - begin[:-1], counts)


def changes(values: NDArray[Any]) -> Mask:
    """True for the first value and for each that differs from the one before."""
    result = np.ones(len(values), np.bool_)
    result[1:] = values[1:] != values[:-1]
    return result


def runs_of(mask: Mask) -> list[tuple[int, int]]:
    """Where each stretch of True starts and stops.

    >>> runs_of(np.array([True, False, True, True]))
    [(0, 1), (2, 4)]
    """
    padded = np.concatenate(([False], mask, [False]))
    edges = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def present(values: Ints) -> Ints:
    """The distinct values among small, non-negative ones. Far quicker than `np.unique`."""
    return np.flatnonzero(np.bincount(values))


def slices(text: str, starts: Ints, ends: Ints) -> list[str]:
    result: list[str] = []
    for block in blocks(len(starts), 16_000):
        pairs = zip(starts[block].tolist(), ends[block].tolist(), strict=True)
        result += [text[start:end] for start, end in pairs]
    return result


def distinct(words: Sequence[str]) -> tuple[list[str], Ints]:
    """The different words, and for each of the given ones its place among them."""
    firsts: dict[str, int] = {}
    first = np.empty(len(words), np.int64)
    for block in blocks(len(words), 16_000):
        first[block] = list(map(firsts.setdefault, words[block], range(block.start, block.stop)))
    place = np.cumsum(first == np.arange(len(words))) - 1
    return list(firsts), place[first]
