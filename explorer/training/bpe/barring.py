"""The tokens that an extension must not learn: struck ones, and those outside its own script."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from explorer.display.text import MARKS
from explorer.engine.bytemap import from_g_form
from explorer.engine.stages.stage import SPACE_MARK
from explorer.training.scripts import characters_in, data_of, pieces_in, pieces_of
from explorer.training.settings import Settings

_SHOWN = regex.compile(r"‹U\+([0-9A-F]{4,5})›|‹([0-9A-F]{2})›")
_UNMARKED = str.maketrans({"◌": "", SPACE_MARK: " "} | {mark: c for c, mark in MARKS.items()})


@dataclass(frozen=True)
class Barring:
    byte_level: bool = False
    struck: tuple[bytes, ...] = ()
    """No token may hold one of these, by whichever merges it would be made."""
    own: frozenset[str] | None = None
    """Every token must hold one of these letters, marks or parts of them."""

    @classmethod
    def of(cls, settings: Settings, scripts: Sequence[str]) -> "Barring":
        byte_level, own = settings.trainer.byte_level, None
        if settings.own_script:
            every = "".join(character for name in scripts for character in characters_in(name))
            own = frozenset(pieces_of(regex.findall(r"[\p{L}\p{M}]", every)))
        return cls(byte_level, settings.exclude, own)

    def bars(self, spelling: str) -> bool:
        if not self.struck and self.own is None:
            return False
        text = spelling if self.byte_level else spelling.replace(SPACE_MARK, " ")
        data = data_of(text, byte_level=self.byte_level)
        if any(struck in data for struck in self.struck):
            return True
        return self.own is not None and self.own.isdisjoint(pieces_in(data))


def struck_in(lines: Iterable[str], *, byte_level: bool) -> tuple[bytes, ...]:
    r"""The words of a list. Each is plain text, a token as we show it, or a file's spelling.

    >>> struck_in(['"Asha",Rao', "300\t12\t␣‹E0›‹A4›", "▁Li"], byte_level=False)
    (b'Asha', b'Rao', b' \xe0\xa4', b' Li')
    """
    struck = []
    for word in (word for line in lines for word in _words(line.strip())):
        text = _SHOWN.sub(_unshown, word.translate(_UNMARKED))
        struck.append(text.encode(errors="surrogateescape"))
        if byte_level and len(word) > 1 and (data := from_g_form(word)):
            struck.append(data)
    return tuple(dict.fromkeys(filter(None, struck)))


def _words(line: str) -> list[str]:
    """A row that `train` listed has one token. Any other line may be a table's, of names."""
    if row := regex.fullmatch(r"\d+\t\d+\t(\S+)", line):
        return [row[1]]
    return list(regex.findall(r'[^\s,;"]+', line)) or line.split()


def _unshown(match: regex.Match) -> str:
    character, byte = match.groups()
    if byte:
        return bytes.fromhex(byte).decode(errors="surrogateescape")
    return chr(int(character, 16)).encode(errors="replace").decode()
