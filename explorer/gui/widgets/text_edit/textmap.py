"""The mapping between the user's exact text and what Qt's editor holds.

Qt folds CR and U+2029 into paragraph breaks, draws nothing for many characters, and lays out a
whole paragraph for each key. So the widget holds a stand-in for each such character, and a very
long line as several rows (Qt's blocks) with breaks that exist only on screen.

An *offset* counts bytes of the exact UTF-8 text. A *position* counts the widget's UTF-16 units.
"""

import re
from collections.abc import Iterator

import numpy as np
import regex
from numpy.typing import NDArray

from explorer.engine.document import char_start

LONGEST_ROW = 4000  # characters; laying out more takes longer than a frame
BROKEN_ROW = 1500
_PART, _PART_LINES = 64_000, 4000  # bytes and lines that Qt takes in within a frame

# Each takes one UTF-16 unit, as its character does. Joiners, variation selectors and direction
# marks have no stand-in, because shaping needs them.
_UNSEEN = [*range(0x80, 0xA0), 0xAD, 0x200B, *range(0x2060, 0x2065), 0xFDD0, 0xFDD1, 0xFEFF, 0xFFFC]
STAND_INS = {
    **{chr(code): chr(0x2400 + code) for code in range(32) if chr(code) not in "\t\n"},
    **dict.fromkeys(map(chr, _UNSEEN), "⬚"),
    "\x7f": "␡",
    "\u2028": "↲",
    "\u2029": "¶",
}
_NEEDS_STAND_IN = re.compile(f"[{''.join(STAND_INS)}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CLUSTER = regex.compile(r"\X")


def utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def units(text: str) -> int:
    return len(utf16(text)) // 2


def utf8(text: str) -> bytes:
    """Half a surrogate pair has no UTF-8 form, and becomes U+FFFD."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()


class TextMap:
    """`data` is always the whole text. Its last `waiting` bytes have no positions yet."""

    def __init__(self) -> None:
        self.reset(b"")

    def reset(self, data: bytes) -> None:
        """Takes another text, all of which waits for `take_part`."""
        self.data, self.waiting = data, len(data)
        self._held = bytearray()
        self._offsets: NDArray[np.int64] = np.zeros(1, np.int64)  # where each row starts
        self._positions: NDArray[np.int64] = np.zeros(1, np.int64)

    @property
    def length(self) -> int:
        return len(self._held) // 2

    def held(self, start: int, end: int) -> str:
        return self._held[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")

    def row(self, number: int) -> tuple[int, str]:
        """A row's offset and exact text, which ends with a newline unless the line goes on."""
        start = int(self._offsets[number])
        last = number + 1 == len(self._offsets)
        end = len(self.data) - self.waiting if last else self._offsets[number + 1]
        return start, self.data[start:end].decode()

    def offset(self, position: int) -> int:
        number = int(self._positions.searchsorted(position, "right")) - 1
        start, text = self.row(number)
        before = utf16(text)[: 2 * (position - self._positions[number])]
        return start + len(before.decode("utf-16-le", "ignore").encode())

    def position(self, offset: int) -> int:
        """An offset inside a character gives the position before that character."""
        number = int(self._offsets.searchsorted(offset, "right")) - 1
        before = self.data[self._offsets[number] : offset].decode("utf-8", "ignore")
        return int(self._positions[number]) + units(before)

    def breaks_on_screen(self, position: int) -> bool:
        """Whether the unit at `position` is a break that is no part of the text."""
        return (
            0 <= position < self.length
            and self.held(position, position + 1) == "\n"
            and self.offset(position) == self.offset(position + 1)
        )

    def replace(self, start: int, end: int, text: str, as_is: bool = False) -> str:
        """Put `text` between two positions, and return what the widget must hold for it.

        `as_is` records text that Qt has already put in, without stand-ins or breaks.
        """
        first, last = self.offset(start), self.offset(end)
        pieces = [text] if as_is else list(_break_long_lines(text))
        held = self._hold(start, end, first, last, pieces, as_is)
        old = memoryview(self.data)
        self.data = b"".join([old[:first], text.encode(), old[last:]])
        return held

    def take_part(self) -> str:
        """Gives positions to some more rows, and returns what the widget must add for them."""
        data, first = self.data, len(self.data) - self.waiting
        size = _PART if data.count(b"\n", first, first + _PART) < _PART_LINES else _PART_LINES
        stop = data.find(b"\n", first + size, first + size + _PART)
        if stop < 0:
            stop = char_start(data, first + size + _PART)
        pieces = list(_break_long_lines(data[first:stop].decode()))
        if data[stop : stop + 1] not in (b"\n", b""):  # inside a long line: stop at a row's end
            stop -= len(pieces.pop().encode())
        if first and data[first] != 10:
            pieces.insert(0, "")
        self.waiting = len(data) - stop
        return self._hold(self.length, self.length, first, first, pieces)

    def _hold(
        self, start: int, end: int, first: int, last: int, pieces: list[str], as_is: bool = False
    ) -> str:
        """Maps new text between two positions, whose offsets are `first` and `last`."""
        held, data = "\n".join(pieces), "".join(pieces).encode()
        if not as_is:
            held = _NEEDS_STAND_IN.sub(lambda match: STAND_INS[match[0]], held)
        wide = utf16(held)
        positions = np.flatnonzero(np.frombuffer(wide, "<u2") == 10) + 1
        newlines = np.flatnonzero(np.frombuffer(data, np.uint8) == 10) + 1
        breaks = np.cumsum([len(piece.encode()) for piece in pieces[:-1]], dtype=np.int64)
        offsets = np.sort(np.concatenate([newlines, breaks]))

        kept, resumed = self._positions.searchsorted([start, end], "right")

        def spliced(rows: NDArray[np.int64], new: NDArray[np.int64], by: int) -> NDArray[np.int64]:
            return np.concatenate([rows[:kept], new, rows[resumed:] + by])

        self._offsets = spliced(self._offsets, offsets + first, len(data) - (last - first))
        self._positions = spliced(self._positions, positions + start, len(wide) // 2 - end + start)
        self._held[2 * start : 2 * end] = wide
        return held

    def untidy(self, start: int, end: int) -> tuple[int, int] | None:
        """The rows around two positions, if they lack a stand-in or have grown too long."""
        first, after = self._positions.searchsorted([start, end], "right")
        start = int(self._positions[first - 1])
        end = int(self._positions[after]) - 1 if after < len(self._positions) else self.length
        held = self.held(start, end)
        if _NEEDS_STAND_IN.search(held) or max(map(len, held.split("\n"))) > LONGEST_ROW:
            return start, end
        return None


def _break_long_lines(text: str) -> Iterator[str]:
    """Pieces of `text` with a break on screen between each and the next."""
    done = start = 0
    for length in map(len, text.split("\n")):
        if length > LONGEST_ROW:
            cut = start
            while start + length - cut > BROKEN_ROW:
                cut = _good_cut(text, cut + BROKEN_ROW)
                yield text[done:cut]
                done = cut
        start += length + 1
    yield text[done:]


def _good_cut(text: str, limit: int) -> int:
    """Before a space, else between two clusters, a little before `limit`."""
    space = text.rfind(" ", limit - 200, limit)
    if space >= 0:
        return space
    cluster = _CLUSTER.findall(text[limit - 40 : limit + 1])[-1]
    return limit + 1 - len(cluster)
