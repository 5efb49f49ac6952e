"""The faults and the notes of a data set's rows, summed up."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from explorer.analysis.audit.faults import FaultKind, SequenceFault
from explorer.analysis.stats.results import Figures, Stats
from explorer.analysis.stats.row_notes import NoteKind, RowNote
from explorer.analysis.stats.sentences import place
from explorer.corpus.rows import Row
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _, ngettext


class RowsAtFault(NamedTuple):
    first: SequenceFault  # that of the first of `rows`
    total: int
    rows: tuple[Row, ...]  # some of them

    def sentence(self, tokenizer: Tokenizer) -> str:
        return ngettext(
            "{fault} in {count:,} row ({row}). {detail}",
            "{fault} in {count:,} rows, such as {row}. {detail}",
            self.total,
        ).format(
            fault=self.first.kind.title,
            count=self.total,
            row=place(self.rows[0]),
            detail=self.first.sentence(tokenizer),
        )


def findings(stats: Stats, number: int, limit: int | None = None) -> list[RowsAtFault]:
    """One vocabulary's, the gravest first. `limit` is for rows that were counted without one."""
    faults, notes = stats.remarks[number]
    found = {kind: RowsAtFault(*each) for kind, each in faults.items()}
    if limit is not None:
        found |= {each.first.kind: each for each in _of_length(stats.all.figures[number], limit)}
    blocks, unended = notes.get(RowNote(NoteKind.BLOCK)), found.get(FaultKind.NO_END)
    if blocks and unended and unended.total <= blocks.total:
        del found[FaultKind.NO_END]  # Some blocks happen to start where a conversation does.
    return [found[kind] for kind in FaultKind if kind in found]


def row_notes(stats: Stats, only: Collection[NoteKind] = tuple(NoteKind)) -> Iterator[str]:
    """How the conversations were counted, and what a template did with them."""
    for tokenizer, remarks in zip(stats.tokenizers, stats.remarks, strict=True):
        for note, (_first, total, rows) in remarks.notes.items():
            if note.kind in only:
                sentence = note.sentence(total, place(rows[0]), tokenizer.name)
                yield with_name(sentence, stats, tokenizer)


def with_name(sentence: str, stats: Stats, tokenizer: Tokenizer) -> str:
    """Says which vocabulary the sentence is about, if there are several."""
    if len(stats.tokenizers) == 1 or tokenizer.name in sentence:
        return sentence
    return _("{name}: {note}").format(name=tokenizer.name, note=sentence)


def _of_length(figures: Figures, limit: int) -> Iterator[RowsAtFault]:
    if trained := figures.trained:
        for kind, total, kept in (
            (FaultKind.NOTHING_KEPT, trained.firsts.beyond(limit).rows, figures.latest_trained),
            (FaultKind.CUT_OFF, trained.rows_cut_off(limit), figures.furthest_trained),
        ):
            if rows := tuple(row for reach, row in kept if reach > limit):
                yield RowsAtFault(SequenceFault(kind, limit), total, rows)
