"""The text that a vocabulary is known to have been trained on."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Seen:
    lines: frozenset[str] = frozenset()  # digests
    files: frozenset[str] = frozenset()  # whole files, by their resolved paths

    @classmethod
    def of(cls, lines: Iterable[str] = (), files: Iterable[Path] = ()) -> "Seen":
        return cls(frozenset(map(_digest, lines)), frozenset(str(f.resolve()) for f in files))

    def __or__(self, other: "Seen") -> "Seen":
        return Seen(self.lines | other.lines, self.files | other.files)

    def count(self, lines: list[str], files: Iterable[Path]) -> int:
        """How many of these lines, which come from these files, were trained on."""
        if self.files and self.files & Seen.of(files=files).files:
            return len(lines)
        return sum(_digest(line) in self.lines for line in lines) if self.lines else 0


def _digest(line: str) -> str:
    return hashlib.blake2b(line.encode(errors="replace"), digest_size=8).hexdigest()
