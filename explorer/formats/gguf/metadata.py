"""The key-value table at the head of a GGUF file. The weights after it are never touched."""

import mmap
import struct
from pathlib import Path
from typing import Any

from explorer.errors import ExplorerError
from explorer.formats.files import MAX_BYTES, MAX_TOKENS, unsupported
from explorer.progress import blocks
from explorer.translation import _

_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING, _ARRAY = 8, 9
_LENGTH = struct.Struct("<Q")


def read_metadata(path: Path) -> dict[str, Any]:

    with path.open("rb") as file:
        size = min(path.stat().st_size, MAX_BYTES)
        with mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ) as data:
            return _Reader(data).table()


class _Reader:
    def __init__(self, data: mmap.mmap) -> None:
        self.data, self.at = data, len(b"GGUF")

    def table(self) -> dict[str, Any]:
        version = self.numbers("I", 1)[0]
        if version not in (2, 3):
            if version >> 24:
                raise unsupported(_("Big-endian GGUF is not supported."))
            raise unsupported(_("GGUF version {version} is not supported.").format(version=version))
        _tensors, count = self.numbers("Q", 2)
        table = {}
        for _entry in range(self.claimed(count, 13)):
            key, kind = self.strings(1)[0], self.numbers("I", 1)[0]
            if kind == _ARRAY:
                table[key] = self.values(self.numbers("I", 1)[0], self.numbers("Q", 1)[0])
            else:
                table[key] = self.values(kind, 1)[0]
        return table

    def values(self, kind: int, count: int) -> list[Any]:
        if kind == _STRING:
            return self.strings(count)
        if kind not in _NUMBERS:
            raise ExplorerError(
                _("Its metadata has a value of the unknown type {kind}").format(kind=kind)
            )
        return self.numbers(_NUMBERS[kind], count)

    def claimed(self, count: int, size: int) -> int:
        """The count, if the rest of the file can hold that many things of this size."""
        if count * size > len(self.data) - self.at or count > 2 * MAX_TOKENS:
            raise ExplorerError(_("Its metadata is cut off, or claims more than the file holds"))
        return count

    def numbers(self, code: str, count: int) -> list[Any]:
        layout = struct.Struct(f"<{self.claimed(count, struct.calcsize(code))}{code}")
        self.at += layout.size
        return list(layout.unpack_from(self.data, self.at - layout.size))

    def strings(self, count: int) -> list[str]:
        strings = []
        for block in blocks(self.claimed(count, 8), 5_000):
            for _each in range(block.start, block.stop):
                self.claimed(1, 8)
                (size,) = _LENGTH.unpack_from(self.data, self.at)
                self.claimed(1, 8 + size)
                self.at += 8 + size
                strings.append(self.data[self.at - size : self.at].decode(errors="replace"))
        return strings
