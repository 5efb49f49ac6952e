"""What a comparison of vocabularies on one text comes to, in a sentence."""

from collections.abc import Sequence

import numpy as np

from explorer.analysis.compare.differences import Differences, id_shift
from explorer.engine.encoding import Encoding
from explorer.translation import _, ngettext


def verdict(encodings: Sequence[Encoding], found: Differences) -> str:
    first, *others = encodings
    if places := len(found):
        differ = ngettext(
            "They differ in {count:,} place.", "They differ in {count:,} places.", places
        )
        return differ.format(count=places)
    if all(np.array_equal(first.id_array, other.id_array) for other in others):
        return _("They all cut this text at the same places, and give it the same ids.")
    count = max(int(each.sum()) for each in found.renumbered)
    if not count:
        return _("They all cut this text at the same places, but add or drop different tokens.")
    if len(others) == 1 and (shift := id_shift(first, others[0])):
        shifted = ngettext(
            "The cuts are the same, but {count:,} id differs, by {shift:+,}.",
            "The cuts are the same, but {count:,} ids differ, each by {shift:+,}.",
            count,
        )
        return shifted.format(count=count, shift=shift)
    renumbered = ngettext(
        "The cuts are the same, but {count:,} id differs.",
        "The cuts are the same, but {count:,} ids differ.",
        count,
    )
    return renumbered.format(count=count)
