"""A group of a data set's rows, as a corpus to learn from."""

from collections.abc import Iterator
from itertools import islice

from explorer.adaptation.held_out import MOST_CHARACTERS, evenly
from explorer.analysis.stats.batches import text_of
from explorer.analysis.stats.results import OTHER_GROUPS, Stats
from explorer.analysis.stats.scripts import scripts_of_rows
from explorer.corpus.corpus import Corpus
from explorer.corpus.rows import RowStream
from explorer.progress import report
from explorer.translation import _


def corpus_of_group(
    name: str, stream: RowStream, stats: Stats, group: str | None, notes: list[str]
) -> Corpus:
    """The group None is all rows. Messages give their contents, without a template."""
    texts, total = evenly(_texts(stream, stats, group), MOST_CHARACTERS)
    if len(texts) < total:
        note = _("It learned from an even sample of {count:,} of the {total:,} rows of {name}.")
        notes.append(note.format(count=len(texts), total=total, name=name))
    return Corpus(name, tuple(texts))


def _texts(stream: RowStream, stats: Stats, group: str | None) -> Iterator[str]:
    stream.takes_ids = True
    rows, column = iter(stream), stats.group_by
    while batch := list(islice(rows, 500)):
        texts = [text_of(row.content, stats.tokenizers[0]) for row in batch]
        groups = [row.cell(column) for row in batch] if column else scripts_of_rows(texts)
        for text, found in zip(texts, groups, strict=True):
            if group in (None, found) or (group == OTHER_GROUPS and found not in stats.groups):
                yield text
        report(_("Reading the corpus"), stream.done, stream.total)
