"""GPT-2's split in whole-array steps, several times as fast as matching its pattern."""

from functools import cache

import numpy as np

from explorer.engine import unicode
from explorer.engine.arrays import Ints, changes
from explorer.engine.segments import Segments

_OTHER, _LETTER, _NUMBER, _SPACE = range(4)
_CONTRACTIONS = "s", "t", "re", "ve", "m", "ll", "d"


def gpt2_cuts(segments: Segments) -> Ints:
    """Where each match starts: at every change of kind, but for spaces and contractions."""
    codes, first = segments.codes, segments.first
    kinds = _kinds().take(codes)
    cuts = np.append(changes(kinds) | first, True)

    # The last of some white space leaves the rest, and a plain space joins what follows it.
    white = kinds == _SPACE
    last = white[:-1] & ~white[1:] & ~first[1:]
    cuts[:-2] |= last
    cuts[1:-1] &= ~(last & (codes[:-1] == ord(" ")))

    quotes = np.flatnonzero((codes == ord("'")) & cuts[:-1])
    for letters in _CONTRACTIONS if len(quotes) else ():
        found = quotes[quotes + len(letters) < len(codes)]
        for offset, letter in enumerate(letters, 1):
            found = found[(codes[found + offset] == ord(letter)) & ~first[found + offset]]
        cuts[found + 1] = False
        cuts[found + 1 + len(letters)] = True
    return np.flatnonzero(cuts[:-1])


@cache
def _kinds() -> Ints:
    kinds = [{"L": _LETTER, "N": _NUMBER}.get(name[0], _OTHER) for name in unicode.category_names()]
    translated = bytearray(unicode.categories("16").data).translate(bytes(kinds).ljust(256))
    table = np.frombuffer(translated, np.uint8)
    table[unicode.char_set("space")] = _SPACE
    return table
