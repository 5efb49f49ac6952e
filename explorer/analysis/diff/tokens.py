"""Tokens that were added, removed or renumbered."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from explorer.analysis.diff.results import Difference, Example, Topic
from explorer.analysis.diff.search import Search
from explorer.analysis.diff.sides import Side
from explorer.analysis.diff.trial import Trial
from explorer.analysis.vocabulary.example import texts_holding
from explorer.analysis.vocabulary.scripts import SPECIAL, script_label, scripts_of
from explorer.analysis.vocabulary.strings import as_text
from explorer.engine.arrays import Ints, Mask
from explorer.engine.vocabulary import Kind
from explorer.translation import _, ngettext, number

_LISTED = 6
_MOST_TRIED = 2_000  # tokens; the first few are tried in every setting


def token_differences(search: Search) -> Iterator[Difference]:
    a, b = search.a, search.b
    moved = (a.other >= 0) & (a.other != np.arange(len(a.other)))
    if moved.any():
        yield _renumbered(search, moved)
    for topic, side in (Topic.ADDED, b), (Topic.REMOVED, a):
        if side.alone.any():
            yield _one_sided(search, topic, side)


def _renumbered(search: Search, moved: Mask) -> Difference:
    a, ids = search.a, np.flatnonzero(moved)
    shifts = Counter((a.other[ids] - ids).tolist())
    shift, count = shifts.most_common(1)[0]
    details = []
    if count == len(ids) > 1:
        message = _("{count:,} tokens are renumbered, each by {shift:+,}.")
    elif count > max(len(ids) / 2, 2):
        message = _("{count:,} tokens are renumbered, {most:,} of them by {shift:+,}.")
        details = [_moves(a, ids[a.other[ids] - ids != shift])]
    else:
        message = ngettext(
            "{count:,} token is renumbered.", "{count:,} tokens are renumbered.", len(ids)
        )
        details = [_by_script(a, ids)] * (len(ids) > _LISTED) + [_moves(a, ids)]

    def shows(trial: Trial, n: int) -> bool:
        return any(moved[id_] and a.other[id_] in trial.b.ids[n] for id_ in trial.a.ids[n])

    examples = search.first(_texts(a, ids), shows)
    message = message.format(count=len(ids), most=count, shift=shift)
    return Difference(Topic.RENUMBERED, message, tuple(details), examples, certain=True)


def _moves(a: Side, ids: Ints) -> str:
    return listed([f"{a.label(id_)} {id_} → {a.other[id_]}" for id_ in ids[: _LISTED + 1]])


def _one_sided(search: Search, topic: Topic, side: Side) -> Difference:
    ids = np.flatnonzero(side.alone)
    kinds = side.tokenizer.vocabulary.kinds[ids]
    cut_out = np.isin(kinds, (Kind.SPECIAL, Kind.ADDED))
    details = [_by_script(side, ids)] * (len(ids) > _LISTED)
    examples: tuple[Example, ...] = ()
    for group in filter(len, (ids[~cut_out], ids[cut_out])):
        details.append(listed([f"{side.label(id_)} {id_}" for id_ in group[: _LISTED + 1]]))
        examples += _giving(search, side, group)
    if topic is Topic.ADDED:
        message = ngettext(
            "{count:,} token is only in B.", "{count:,} tokens are only in B.", len(ids)
        )
    else:
        message = ngettext(
            "{count:,} token is only in A.", "{count:,} tokens are only in A.", len(ids)
        )
    padding = (kinds == Kind.UNUSED).all()  # some formats fill the embedding's spare rows
    return Difference(
        topic,
        message.format(count=len(ids)),
        tuple(details),
        examples or search.proof(topic),
        certain=not padding,
        ids=ids.tolist(),
    )


def _giving(search: Search, side: Side, ids: Ints) -> tuple[Example, ...]:
    wanted = set(ids.tolist())

    def shows(trial: Trial, n: int) -> bool:
        return not wanted.isdisjoint((trial.a if side is search.a else trial.b).ids[n])

    return search.first(_texts(side, ids), shows)


def _texts(side: Side, ids: Ints) -> Iterator[str]:
    """Words come first, as they are the easiest to read."""
    data = [side.data[id_] for id_ in ids[:_MOST_TRIED].tolist()]
    data.sort(key=lambda each: not (len(each) > 3 and as_text(each).lstrip().isalpha()))
    for tried, settings in (data, 2), (data[:20], 400):
        for each in filter(None, tried):
            yield from islice(texts_holding(each), settings)


def _by_script(side: Side, ids: Ints) -> str:
    kinds = side.tokenizer.vocabulary.kinds[ids]
    names, scripts = scripts_of([as_text(side.data[id_]) for id_ in ids.tolist()])
    scripts[np.isin(kinds, (Kind.SPECIAL, Kind.UNKNOWN))] = names.index(SPECIAL)
    counts = Counter(scripts.tolist()).most_common()
    shares = [f"{script_label(names[script])} {number(count)}" for script, count in counts]
    return _("By script: {scripts}").format(scripts=listed(shares, " · "))


def listed(items: list[str], separator: str = ",  ") -> str:
    """The first few, and an ellipsis for any more."""
    return separator.join(items[:_LISTED] + ["…"] * (len(items) > _LISTED))
