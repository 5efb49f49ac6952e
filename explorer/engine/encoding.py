"""The tokens of one text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.engine.arrays import Ints, Mask


@dataclass(frozen=True, eq=False)
class Encoding:
    """Arrays with one entry per token. Spans are offsets into the text's UTF-8 bytes.

    Neither starts nor ends ever run backwards. A gap is text that the tokenizer dropped, an empty
    span is a token that it inserted, and tokens overlap where one typed character became several.
    """

    id_array: Ints
    starts: Ints
    ends: Ints
    opens: Mask  # the first token of its pre-token; added and inserted tokens stand alone

    @classmethod
    def inserted(cls, ids: Sequence[int], at: int) -> "Encoding":
        place = np.full(len(ids), at, np.int32)
        return cls(np.array(ids, np.int32), place, place, np.ones(len(ids), np.bool_))

    @classmethod
    def joined(cls, *parts: "Encoding") -> "Encoding":
        return cls(*map(np.concatenate, zip(*(part.arrays for part in parts), strict=True)))

    @classmethod
    def collected(cls, parts: Iterable["Encoding"]) -> "Encoding":
        """Joins parts as they come, in buffers that grow, so that no token is held twice."""
        buffers = [bytearray() for _ in range(4)]
        for part in parts:
            for buffer, array in zip(buffers, part.arrays, strict=True):
                buffer += array.data
        ids, starts, ends = (np.frombuffer(buffer, np.int32) for buffer in buffers[:3])
        return cls(ids, starts, ends, np.frombuffer(buffers[3], np.bool_))

    def __len__(self) -> int:
        return len(self.id_array)

    def __getitem__(self, part: slice) -> "Encoding":
        return Encoding(self.id_array[part], self.starts[part], self.ends[part], self.opens[part])

    @cached_property
    def ids(self) -> list[int]:
        ids: list[int] = self.id_array.tolist()
        return ids

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        if np.array_equal(self.starts[1:], self.ends[:-1]):  # half the numbers, so twice as fast
            return list(pairwise(np.append(self.starts[:1], self.ends).tolist()))
        return list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))

    @property
    def arrays(self) -> tuple[Ints, Ints, Ints, Mask]:
        return self.id_array, self.starts, self.ends, self.opens

    def shifted(self, by: int) -> "Encoding":
        return Encoding(self.id_array, self.starts + int(by), self.ends + int(by), self.opens)

    def spliced(self, old: range, new: "Encoding", growth: int) -> "Encoding":
        """With `new` in the place of some tokens, and the later ones moved by `growth` bytes."""
        result = Encoding.joined(self[: old.start], new, self[old.stop :])
        for offsets in result.starts, result.ends:
            offsets[old.start + len(new) :] += growth
        return result

    def pre_token_of(self, index: int) -> range:
        """The tokens that come from the same pre-token as this one."""
        earlier, later = self.opens[index::-1], self.opens[index + 1 :]
        return range(index - _until_true(earlier), index + 1 + _until_true(later))


def _until_true(marks: Mask) -> int:
    """How many come before the first true one. It looks no further than it must, in few steps."""
    reach = 64
    while reach < len(marks) and not marks[:reach].any():
        reach *= 16
    return int(np.append(marks[:reach], True).argmax())
