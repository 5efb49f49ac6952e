"""Sorts tokens by writing system."""

from collections.abc import Sequence

import numpy as np

from explorer.display.characters import category, script, script_name
from explorer.engine.arrays import Ints, code_points, lengths, offsets
from explorer.engine.unicode import CODE_POINTS
from explorer.progress import blocks
from explorer.translation import N_, _

SPECIAL = N_("Special tokens")
# For tokens with no letter of any script. The first that a token has a character of is its group.
GROUPS = (N_("Stray bytes"), N_("Digits"), N_("Symbols"), N_("White space"), SPECIAL)


def scripts_of(texts: Sequence[str]) -> tuple[list[str], Ints]:
    """Names, and for each text the number of its name: the script of its first letter."""
    numbers = {name: number for number, name in enumerate(GROUPS)}
    of_code = np.full(CODE_POINTS, -1, np.int16)
    result = np.full(len(texts), numbers[SPECIAL], np.int16)
    for block in blocks(len(texts), 1_000):
        codes, sizes = code_points("".join(texts[block])), lengths(texts[block])
        for code in set(codes[of_code[codes] < 0].tolist()):
            of_code[code] = numbers.setdefault(_group(chr(code)), len(numbers))
        found, count = of_code[codes].astype(np.int64), len(codes)
        # Letters come first, by their place, and then the other groups in their order.
        order = np.where(found >= len(GROUPS), np.arange(count), count + found)
        first = np.minimum.reduceat(order, offsets(sizes)[:-1][sizes > 0])
        result[block][sizes > 0] = np.append(found, np.arange(len(GROUPS)))[first]
    return list(numbers), result


def script_label(name: str) -> str:
    """One of the names that `scripts_of` gives, in the user's language."""
    return _(name) if name in GROUPS else script_name(name)


def _group(character: str) -> str:
    if (name := script(character)) not in ("Common", "Inherited", "Unknown"):
        return name
    if character.isspace():
        return "White space"
    return {"Cs": "Stray bytes", "Nd": "Digits"}.get(category(character), "Symbols")
