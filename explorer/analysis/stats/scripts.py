"""The writing system of each row, for data that has no column to group by."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from explorer.display.characters import script
from explorer.engine.arrays import code_points, lengths, offsets, present, utf8_widths

NO_LETTERS, JAPANESE = "Common", "Japanese"  # as Unicode and ISO 15924 call them


def scripts_of_rows(texts: Sequence[str]) -> list[str]:
    """The script with the most bytes in each text. Han beside kana is Japanese.

    >>> scripts_of_rows(["Hello", "GPU の設定", "设置 GPU", "42"])
    ['Latin', 'Japanese', 'Han', 'Common']
    """
    codes, bounds = code_points("".join(texts)), offsets(lengths(texts))
    narrow = codes.astype(np.uint8)
    latin = ((narrow | 32) - ord("a") < 26) & (codes < 128)
    wide = np.flatnonzero(codes >= 128)
    names, codes = {NO_LETTERS: 0, "Latin": 1, "Han": 2, JAPANESE: 3}, codes[wide]
    number = np.zeros(codes.max(initial=0) + 1, np.int16)
    seen = present(codes)
    number[seen] = [names.setdefault(_script(code), len(names)) for code in seen.tolist()]
    row = np.repeat(np.arange(len(texts)), np.diff(np.searchsorted(wide, bounds)))
    cells = row * len(names) + number[codes]
    sizes = np.bincount(cells, utf8_widths(codes), len(texts) * len(names)).reshape(len(texts), -1)
    filled = np.diff(bounds) > 0
    sizes[filled, 1] += np.add.reduceat(latin, bounds[:-1][filled], dtype=np.int32)
    sizes[:, 0] = 0
    sizes[:, 3] += sizes[:, 2] * (sizes[:, 3] > 0)
    return list(map(list(names).__getitem__, sizes.argmax(axis=1).tolist()))


@cache
def _script(code: int) -> str:
    name = script(chr(code))
    if name in ("Hiragana", "Katakana"):
        return JAPANESE
    return NO_LETTERS if name in ("Inherited", "Unknown") else name
