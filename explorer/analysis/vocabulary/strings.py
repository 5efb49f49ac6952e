"""Many byte strings in one array, searched all at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import Ints, Mask, lengths, offsets
from explorer.progress import blocks

BLOCK = 4_000  # tokens between checkpoints


@dataclass(frozen=True, eq=False)
class Strings:
    data: bytes
    bounds: Ints

    @classmethod
    def of(cls, count: int, string: Callable[[int], bytes]) -> "Strings":
        parts, sizes = [], np.zeros(count, np.int64)
        for block in blocks(count, BLOCK):
            strings = list(map(string, range(block.start, block.stop)))
            parts.append(b"".join(strings))
            sizes[block] = lengths(strings)
        return cls(b"".join(parts), offsets(sizes))

    def find(self, needle: bytes) -> tuple[Mask, Mask]:
        """Which strings contain the needle, and which are nothing else."""
        array = np.frombuffer(self.data, np.uint8)
        found = np.zeros(len(self.bounds) - 1, np.bool_)
        if 0 < len(needle) <= len(array):
            at = np.flatnonzero(array[: len(array) - len(needle) + 1] == needle[0])
            for step, byte in enumerate(needle[1:], 1):
                at = at[array[at + step] == byte]
            owner = np.searchsorted(self.bounds, at, "right") - 1
            found[owner[at + len(needle) <= self.bounds[owner + 1]]] = True
        return found, found & (np.diff(self.bounds) == len(needle))


def as_text(data: bytes) -> str:
    """Decode UTF-8, keeping each stray byte as a surrogate so that nothing is lost."""
    return data.decode("utf-8", "surrogateescape")


def folded(text: str) -> bytes:
    """The text case-folded and encoded, for a search that ignores case."""
    return text.casefold().encode("utf-8", "surrogateescape")
