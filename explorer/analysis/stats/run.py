"""Counts a stream of rows: the one entry point of the tab, the command and `explorer.stats`."""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from explorer.analysis.chat.rows import guarded_prompt
from explorer.analysis.stats import pool
from explorer.analysis.stats.batches import Task, in_batches
from explorer.analysis.stats.results import MOST_GROUPS, OTHER_GROUPS, Stats
from explorer.analysis.stats.rows_file import check_rows_file, writing_rows
from explorer.analysis.stats.tally import Tally
from explorer.corpus.content import Content, Conversation, parts_of, with_generation_prompt
from explorer.corpus.rows import Row, RowStream
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import report
from explorer.translation import ENGLISH, _, current_language

_SECONDS_BETWEEN_PARTIALS = 0.5


@dataclass(frozen=True)
class Options:
    group_by: str | None = None  # a column; None is by script
    parse_special: bool = True
    add_special: bool = False
    sample: int | None = None  # count only this many rows, chosen at random
    seed: int = 0
    jobs: int | None = None
    executor: Executor | None = None
    keep_rows: bool = False  # some of each group's, for `details`
    rows_file: Path | None = None  # gets a count for every row, as CSV
    with_columns: tuple[str, ...] = ()  # of the data, which that file gets too
    only_at_fault: bool = False  # that file gets only the rows with a fault
    generation_prompt: bool = False
    limit: int | None = None  # gives the rows beyond it a fault


def count_rows(
    stream: RowStream,
    tokenizers: Sequence[Tokenizer],
    options: Options | None = None,
    on_partial: Callable[[Stats], object] | None = None,
) -> Stats:
    """`on_partial` gets the figures so far: regularly, and once more if the work is cut short."""
    options, tokenizers = options or Options(), tuple(tokenizers)
    if options.rows_file:
        check_rows_file(options.rows_file, stream.data, tokenizers)
    task = Task(tokenizers, options.parse_special, options.add_special, options.group_by is None)
    wanted = [*filter(None, [options.group_by]), *options.with_columns]
    stream.choose_columns(wanted, others=options.keep_rows)
    stream.takes_ids = True
    tally = Tally(len(tokenizers), options.keep_rows)
    rows: Iterable[Row] = (
        _sampled(stream, options.sample, options.seed) if options.sample else stream
    )
    sampled = len(rows) if isinstance(rows, list) and len(rows) < stream.rows else 0
    if options.generation_prompt:
        rows = (row._replace(content=with_generation_prompt(row.content)) for row in rows)

    def stats(partial: bool) -> Stats:
        notes = (*stream.notes(), *_notes(tally, sampled, stream.rows))
        return Stats(
            tokenizers,
            tally.groups(),
            options.group_by,
            failures=tally.failures(),
            remarks=tally.remarks(),
            skipped=stream.skipped,
            notes=notes,
            left_out=() if stream.data.fields else tuple(stream.left_out_notes()),
            partial=partial,
            population=stream.rows if sampled else None,
        )

    batches = _checked(in_batches(rows), tokenizers)
    language = ENGLISH if options.rows_file else current_language()  # that file is exported data
    results = pool.counted(task, batches, language, options.jobs, options.executor)
    file = writing_rows(options.rows_file, tokenizers, options.with_columns, options.only_at_fault)
    due = 0.0
    try:
        with file as write, closing(results):
            for batch, (counts, scripts) in results:
                groups = scripts or [row.cell(options.group_by or "") for row in batch]
                if options.limit is not None:
                    for each in counts:
                        each.add_faults_of_length(options.limit)
                tally.add(batch, groups, counts)
                write(batch, groups, counts)
                # A sample is in the order of the file, so a part of it is no sample.
                if on_partial and not sampled and (start := time.monotonic()) >= due:
                    on_partial(stats(partial=True))
                    now = time.monotonic()
                    due = now + max(_SECONDS_BETWEEN_PARTIALS, 10 * (now - start))
                done = (tally.rows, sampled) if sampled else (stream.done, stream.total)
                report(_("Counting tokens"), *done)
    except BaseException:
        if on_partial and tally.rows and not sampled:
            on_partial(stats(partial=True))
        raise
    result = stats(partial=stream.partial)
    if result.groups.keys() == {None, ""}:
        message = _("No row has a value in the column “{name}”. Group by another one.")
        raise ExplorerError(message.format(name=options.group_by))
    return result


def _checked(
    batches: Iterator[list[Row]], tokenizers: Sequence[Tokenizer]
) -> Iterator[tuple[list[Row], list[Content]]]:
    """Refuses at once a chat template that runs away on the first row."""
    for number, rows in enumerate(batches):
        first = parts_of(rows[0].content)[0]
        if number == 0 and isinstance(first, Conversation):
            for tokenizer in tokenizers:
                guarded_prompt(tokenizer, first)
        yield rows, [row.content for row in rows]


def _sampled(stream: RowStream, size: int, seed: int) -> list[Row]:
    """A reservoir sample, in the order of the stream."""
    chance, kept = random.Random(seed).random, list[tuple[int, Row]]()
    for number, row in enumerate(stream):
        if number < size:
            kept.append((number, row))
        elif (place := int(chance() * (number + 1))) < size:
            kept[place] = number, row
        if not number % 5_000:
            report(_("Choosing a sample"), stream.done, stream.total)
    return [row for _number, row in sorted(kept)]


def _notes(tally: Tally, sampled: int, population: int) -> Iterator[str]:
    if sampled:
        yield _(
            "A random sample was counted: {count:,} of the {total:,} rows. Totals are estimates "
            "for all rows, with 95% margins. The longest row may not be in the sample."
        ).format(count=sampled, total=population)
    if tally.overflowed:
        yield _(
            "The column has over {count:,} values. The rows of all later ones are in “{name}”."
        ).format(count=MOST_GROUPS, name=OTHER_GROUPS)
