"""Which other vocabulary pasted ids seem to come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _

_SAMPLE = 2000  # ids
_FEWEST_BROKEN = 5  # pairs; a text that was encoded in pieces breaks fewer


@dataclass(frozen=True)
class Fit:
    tokenizer: Tokenizer
    reason: str


def better_fit(
    ids: list[int], text: str, current: Tokenizer, others: Sequence[Tokenizer]
) -> Fit | None:
    """One of `others` in which the ids spell `text`, or are sound while in `current` they are not.

    A tokenizer's own ids come back when their text is encoded again. Read in another vocabulary
    they are random tokens, which often merge or part. They often do not, so only the text is proof.
    """
    ids = [id for id in ids[:_SAMPLE] if id >= 0]
    others = [other for other in others if ids and other is not current and _knows(other, ids)]
    if not others or _spell(ids, text, current):
        return None
    for other in others:
        if _spell(ids, text, other):
            reason = _("In {name}, these ids spell the editor's text.")
            return Fit(other, reason.format(name=other.name))
    sound = [other for other in others if _broken_pairs(ids, other) <= len(ids) // 50]
    if not sound:
        return None
    wrapping = next((other for other in sound if _wraps(ids, other)), None)
    best, known = wrapping or sound[0], _knows(current, ids)
    if wrapping and not (known and current.vocabulary.kind(ids[0]) is Kind.SPECIAL):
        reason = _("These ids may be from {name}: they begin with its BOS.")
    elif not known:
        reason = _("These ids may be from {name}, which has them all.")
    elif _broken_pairs(ids, current) >= max(_FEWEST_BROKEN, len(ids) // 8):
        reason = _("These ids may be from {name}: there they re-encode to themselves.")
    else:
        return None
    return Fit(best, reason.format(name=best.name))


def _wraps(ids: list[int], tokenizer: Tokenizer) -> bool:
    return ids[0] in tokenizer.prefix_ids[:1]


def _knows(tokenizer: Tokenizer, ids: list[int]) -> bool:
    return all(id in tokenizer.vocabulary for id in ids)


def _stretches(ids: list[int], tokenizer: Tokenizer) -> list[list[int]]:
    """The runs of ids between special tokens."""
    kind = tokenizer.vocabulary.kind
    return [list(run) for skip, run in groupby(ids, lambda i: kind(i) is Kind.SPECIAL) if not skip]


def _spell(ids: list[int], text: str, tokenizer: Tokenizer) -> bool:
    """Whether the ids' text is `text`, apart from special tokens, white space and case."""
    if not _knows(tokenizer, ids):
        return False
    plain = [id for run in _stretches(ids, tokenizer) for id in run]
    wanted = "".join(text[: 20 * _SAMPLE].split()).casefold()
    for each in (ids, plain):
        spelled = "".join(tokenizer.decode(each).split()).casefold()
        if wanted and (spelled == wanted or (len(spelled) > 200 and spelled[:200] == wanted[:200])):
            return True
    return False


def _broken_pairs(ids: list[int], tokenizer: Tokenizer) -> int:
    """How many neighbouring ids do not come back when their text is encoded again."""
    checkpoint()
    runs = _stretches(ids, tokenizer)
    try:
        encodings = tokenizer.encode_batch([tokenizer.decode(run) for run in runs])
    except ExplorerError:  # the vocabulary cannot spell the text
        return len(ids)
    broken = 0
    for run, encoding in zip(runs, encodings, strict=True):
        again = set(pairwise(encoding.ids))
        broken += sum(pair not in again for pair in pairwise(run))
    return broken
