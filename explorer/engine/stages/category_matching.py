"""Matches the named patterns quickly, on a copy of the text with one byte per character.

ASCII stays as it is, and any other character becomes a byte that stands for its general category.
The standard library matches that twice as fast as `regex` matches the text, and the
categories are the pinned ones whatever is installed.
"""

import re
from functools import cache
from itertools import pairwise

import numpy as np

from explorer.engine import unicode
from explorer.engine.arrays import Ints, lengths
from explorer.progress import checkpoint

_FIRST_CATEGORY, _LONG_S, _SPACE = 0x80, 0xFE, 0xFF
_CHUNK = 100_000
_UNSURE = 4  # the last matches of a chunk may depend on what follows it


def match_lengths(source: str, codes: Ints, bounds: Ints) -> Ints:
    """The lengths of the matches, which leave no gaps, in each codes[bounds[n]:bounds[n + 1]]."""
    findall, sketch = _compiled(source).findall, _table().take(codes).tobytes()
    found: list[bytes] = []
    sizes: list[Ints] = []
    for start, end in pairwise(bounds.tolist()):
        reach = _CHUNK
        while start + reach < end:  # in chunks, because `re` keeps the GIL
            checkpoint()
            sure = lengths(findall(sketch, start, start + reach)[:-_UNSURE])
            sizes += lengths(found), sure
            found, start, reach = [], start + int(sure.sum()), _CHUNK if len(sure) else 2 * reach
        found += findall(sketch, start, end)
        if len(found) > _CHUNK // 10:
            checkpoint()
            sizes.append(lengths(found))
            found = []
    return np.concatenate([*sizes, lengths(found)])


@cache
def _compiled(source: str) -> re.Pattern[bytes]:
    """Only for patterns that are ASCII, nest no classes, and ignore case only in contractions."""

    def translated(match: re.Match[str]) -> str:
        item = match[0]
        if item.startswith("["):
            return re.sub(r"\\p\{\w+\}|\\s", lambda inner: _members(inner[0]), item)
        if item.startswith("(?i:"):  # ſ is a case of s
            return item.replace("[s", rf"[\x{_LONG_S:X}s").replace("'s", rf"'[s\x{_LONG_S:X}]")
        return {r"\S": f"[^{_members(item)}]", r"\z": r"\Z"}.get(item, f"[{_members(item)}]")

    return re.compile(
        re.sub(r"\(\?i:.*?\)|\[.*?\]|\\p\{\w+\}|\\[sSz]", translated, source).encode()
    )


def _members(item: str) -> str:
    """The bytes of \\p{..}, or else of white space."""
    if not item.startswith(r"\p"):
        return rf"\t-\r \x{_SPACE:X}"
    wanted = [n for n, name in enumerate(unicode.category_names()) if name.startswith(item[3:-1])]
    categories = unicode.categories("16")
    members = [code for code in range(128) if categories[code] in wanted]
    members += [_FIRST_CATEGORY + n for n in wanted] + [_LONG_S] * (
        int(categories[ord("ſ")]) in wanted
    )
    return "".join(rf"\x{byte:02X}" for byte in members)


@cache
def _table() -> Ints:
    table = unicode.categories("16") + np.uint8(_FIRST_CATEGORY)
    table[unicode.char_set("space")] = _SPACE
    table[ord("ſ")] = _LONG_S
    table[:128] = np.arange(128)
    return table
