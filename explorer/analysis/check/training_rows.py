"""The audit of a data set: what its rows would train a model on."""

from collections.abc import Iterator

from explorer.analysis.check.finding import Finding, RowPlace, Status
from explorer.analysis.check.subject import Subject
from explorer.analysis.stats.findings import findings, row_notes
from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.row_notes import NoteKind
from explorer.analysis.stats.run import Options, count_rows
from explorer.analysis.stats.sentences import training
from explorer.corpus.rows import RowStream
from explorer.translation import _, join_sentences, ngettext


def training_rows(subject: Subject) -> Iterator[Finding]:
    """Texts get the start and end tokens that transformers adds by default."""
    if subject.data_set is None:
        return
    options = Options(add_special=True, limit=subject.limit)
    stats = count_rows(RowStream(subject.data_set), [subject.tokenizer], options)
    subject.notes.extend(row_notes(stats))
    found = findings(stats, 0)
    for each in found:
        yield Finding(
            Status.WARNING if each.first.kind.may_be_meant else Status.FAILURE,
            each.sentence(subject.tokenizer),
            count=each.total,
            rows=[RowPlace(row.path, row.line) for row in each.rows],
        )
    if stats.skipped and stats.all.figures[0].trained:
        message = ngettext(
            "{count:,} row could not be read, so it was not checked.",
            "{count:,} rows could not be read, so they were not checked.",
            stats.skipped,
        )
        yield Finding(Status.WARNING, message.format(count=stats.skipped), count=stats.skipped)
    if not found and (subject.limit or stats.all.figures[0].trained):
        yield Finding(Status.OK, _covered(stats, subject.limit))


def _covered(stats: Stats, limit: int | None) -> str:
    figures = stats.all.figures[0]
    rows = figures.distribution.rows
    verdict = ngettext(
        "No fault was found in {count:,} row.", "No fault was found in {count:,} rows.", rows
    )
    sentences = [verdict.format(count=rows), training(stats, 0, limit)]
    if not figures.trained:
        sentences.append(_("They have no labels or messages, so no mask was checked."))
    elif figures.estimated:
        sentences.append(_("The mask is our estimate, so your trainer's own was not checked."))
    sentences += row_notes(stats, only=[NoteKind.NO_TURNS])
    if limit is None:
        sentences.append(_("No limit was given, so lengths were not checked."))
    return join_sentences(sentences)
