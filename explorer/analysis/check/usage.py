"""Checks for tokens that no text gives, and for those that the data never or rarely gives."""

from collections.abc import Iterator

import numpy as np

from explorer.analysis.check.finding import MOST_EXAMPLES, Finding, Status, not_run
from explorer.analysis.check.subject import RARELY, Subject
from explorer.analysis.vocabulary.example import example
from explorer.analysis.vocabulary.index import PARTIAL, RARE, UNREACHABLE, UNUSED, Index
from explorer.engine.arrays import Mask
from explorer.translation import _, ngettext

_USES_NEEDED = 10  # for each token on average; with fewer, many are unused by chance


def unreachable(subject: Subject) -> Iterator[Finding]:
    index, marked = subject.index, subject.unreachable
    if ids := np.flatnonzero(marked).tolist():
        sentence = ngettext(
            "{count:,} token is not produced even by its own text. "
            "A few such are normal, as are reserved places; they only waste ids.",
            "{count:,} tokens are not produced even by their own text. "
            "A few such are normal, as are reserved places; they only waste ids.",
            len(ids),
        )
        examples = [index.texts[id_] for id_ in _spread(index, marked)]
        yield Finding(Status.WARNING, sentence.format(count=len(ids)), examples, ids)
    else:
        yield Finding(Status.OK, _("No unreachable token was found."))
    if whole := int((index.kinds[UNREACHABLE] & ~marked).sum()):
        sentence = ngettext(
            "No merge leads to {count:,} token, which is given only for a whole pre-token.",
            "No merge leads to {count:,} tokens, which are given only for a whole pre-token.",
            whole,
        )
        yield Finding(Status.OK, sentence.format(count=whole))


def unused(subject: Subject) -> Iterator[Finding]:
    if subject.data is None:
        yield not_run(_("This check needs data, and was not run."))
        return
    index, never = subject.index, subject.usage[UNUSED]
    size, tokens = int(index.present.sum()), int(subject.data.uses.sum())
    if ids := np.flatnonzero(never).tolist():
        sentence = ngettext(
            "{count:,} token of {size:,} never occurs in the data. "
            "A model trained on this data alone learns nothing about it.",
            "{count:,} tokens of {size:,} never occur in the data. "
            "A model trained on this data alone learns nothing about them.",
            len(ids),
        ).format(count=len(ids), size=size)
        examples = list(filter(None, (example(index, id_) for id_ in _spread(index, never))))
        yield Finding(Status.WARNING, sentence, examples, ids)
    else:
        yield Finding(Status.OK, _("The data uses every token that plain text can give."))
    if rare := int(subject.usage[RARE].sum()):
        sentence = ngettext(
            "{count:,} token occurs only 1 to {most} times.",
            "{count:,} tokens occur only 1 to {most} times.",
            rare,
        )
        yield Finding(Status.OK, sentence.format(count=rare, most=RARELY))
    if ids and tokens < _USES_NEEDED * size:
        sentence = ngettext(
            "The data has only {count:,} token, so many are missing by chance.",
            "The data has only {count:,} tokens, so many are missing by chance.",
            tokens,
        )
        yield Finding(Status.OK, sentence.format(count=tokens))


def _spread(index: Index, marked: Mask) -> list[int]:
    """A few of the marked tokens that are whole text, from all over the vocabulary."""
    whole = marked & ~index.kinds[PARTIAL]
    ids = np.flatnonzero(whole & index.compound if (whole & index.compound).any() else whole)
    return [int(part[len(part) // 2]) for part in np.array_split(ids, MOST_EXAMPLES) if len(part)]
