"""Character classes as the reference libraries know them.

Python's and `regex`'s tables move with each release, and ids must not. unicode.json is written by
packaging/make_unicode_tables.py.
"""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from explorer.engine.arrays import Ints, Mask, changes

CODE_POINTS = 0x110000


@cache
def _tables() -> Any:
    return json.loads(files("explorer.engine").joinpath("unicode.json").read_bytes())


def _ranges(written: str) -> Iterable[slice]:
    for item in written.split():
        first, _, last = item.partition("-")
        yield slice(int(first, 16), int(last or first, 16) + 1)


def members(written: str) -> Mask:
    """A table by code point, from hex ranges such as "41-5A AA"."""
    table = np.zeros(CODE_POINTS, np.bool_)
    for span in _ranges(written):
        table[span] = True
    return table


@cache
def char_set(name: str) -> Mask:
    """A table by code point of one of unicode.json's sets: "space", "punctuation", "Lu"..."""
    return members(_tables()["sets"][name])


@cache
def category_names() -> tuple[str, ...]:
    return tuple(name for name in _tables()["sets"] if len(name) == 2)


@cache
def categories(version: str) -> Ints:
    """By code point, an index into `category_names()`, in Unicode "16" or "15.1"."""
    table = np.zeros(CODE_POINTS, np.uint8)
    for index, name in enumerate(category_names()):
        for span in _ranges(_tables()["sets"][name]):
            table[span] = index
    if version != "16":
        table[char_set(f"unassigned-in-{version}")] = category_names().index("Cn")
    return table


def in_category(prefixes: str | tuple[str, ...], version: str) -> Mask:
    """A table by code point of a general category ("Lu") or a group of them ("L")."""
    wanted = np.array([name.startswith(prefixes) for name in category_names()])
    return np.take(wanted, categories(version))


def spelled_out(table: Mask) -> str:
    """The table as a character class for `regex`."""
    edges = np.flatnonzero(changes(np.concatenate(([False], table, [False]))))[1:] - 1
    return "[" + "".join(f"\\U{a:08X}-\\U{b - 1:08X}" for a, b in edges.reshape(-1, 2)) + "]"


@cache
def scripts() -> Ints:
    """By code point, the number of its script, or 0 for a character that joins any script."""
    table = np.zeros(CODE_POINTS, np.uint8)
    for number, written in enumerate(_tables()["scripts"], 1):
        for span in _ranges(written):
            table[span] = number
    return table


@cache
def lowercase() -> dict[str, str]:
    return {item[0]: item[1:] for item in _tables()["lowercase"].split(" ")}
