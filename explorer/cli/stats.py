"""The `stats` command: what a data set costs."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.errors import ExplorerError
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.stats.results import Stats

_LISTED_FAILURES = 10


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "stats",
        help=_("count the tokens of a data set"),
        description=_("Count the tokens in each row of a data set."),
    )
    add = parser.add_argument
    add("data", nargs="+", type=Path, metavar="DATA", help=_("tables, text files or folders"))
    add("--vocab", action="append", metavar="V", help=f"{options.VOCABULARY_HELP}; may be repeated")
    add("--pattern", metavar="P", help=_("the split pattern of an unknown rank file"))
    options.add_data(parser)
    add("--group-by", metavar="NAME", help=_("a column (default: each row's script)"))
    add("--limit", type=options.at_least(0), metavar="N", help=_("count the rows of over N tokens"))
    add("--sample", type=options.at_least(1), metavar="N", help=_("estimate from N random rows"))
    add("--seed", type=int, default=0, metavar="N", help=_("of the sample (default: 0)"))
    add(
        "--jobs", type=options.at_least(1), metavar="N", help=_("processes (default: one per core)")
    )
    options.add_switches(parser)
    add("--generation-prompt", action="store_true", help=_("end each conversation with one"))
    add("--rows", type=Path, metavar="OUT.csv", help=_("write a count for every row"))
    add(
        "--with",
        dest="columns",
        action="append",
        default=[],
        metavar="COLUMN",
        help=_("add this column, and each row's findings, to --rows; may be repeated"),
    )
    add("--format", choices=("table", "csv", "json"), default="table", help=_("default: table"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.analysis.stats.rows_file import without_earlier_rows
    from explorer.analysis.stats.run import Options, count_rows
    from explorer.analysis.stats.sentences import refuse_if_all_failed
    from explorer.corpus.preview import preview
    from explorer.corpus.rows import RowStream

    if args.columns and not args.rows:
        raise ExplorerError(_("--with adds a column to the file of --rows. Name that too."))
    data = without_earlier_rows(options.data_set(args.data, args), args.rows)
    console.note_left_out(data.left_out)
    stream = RowStream(data)
    chosen = Options(
        args.group_by and preview(data).find(args.group_by),
        args.parse_special,
        args.add_special,
        args.sample,
        args.seed,
        args.jobs,
        rows_file=args.rows,
        with_columns=tuple(preview(data).find(options.typed(name)) for name in args.columns),
        generation_prompt=args.generation_prompt,
        limit=args.limit,
    )
    tokenizers = [options.vocabulary(source, args.pattern) for source in args.vocab or [None]]
    latest: dict[str, Stats] = {}
    try:
        with console.progress_bar():
            stats = count_rows(stream, tokenizers, chosen, lambda now: latest.update(stats=now))
    except KeyboardInterrupt:
        if latest:
            _print(latest["stats"], args)
        raise
    refuse_if_all_failed(stats)
    _print(stats, args)


def _print(stats: "Stats", args: argparse.Namespace) -> None:
    from explorer.analysis.stats import export, sentences, table
    from explorer.display.text import one_line

    if args.format == "json":
        print(console.safe(export.as_json(stats, args.limit), mark="\\u{:04x}"), end="")
    elif args.format == "csv":
        print(export.as_csv(stats, args.limit), end="")
    else:
        print("\n".join(map(one_line, _tables(stats, args.limit))).rstrip())
    for note in table.notes(stats):
        console.note(one_line(note))
    for tokenizer, failures in zip(stats.tokenizers, stats.failures, strict=True):
        for row, reason in failures[:_LISTED_FAILURES]:
            console.note(one_line(f"{sentences.place(row)} ({tokenizer.name}): {reason}"))
    if any(len(failures) > _LISTED_FAILURES for failures in stats.failures):
        console.note(_("More rows failed. --rows lists them all."))


def _tables(stats: "Stats", limit: int | None) -> Iterator[str]:
    from explorer.analysis.stats import sentences, table

    for number, tokenizer in enumerate(stats.tokenizers):
        yield _("{name} (partial)").format(name=tokenizer.name) if stats.partial else tokenizer.name
        rows = table.cells(stats, number, limit)
        first, *widths = (max(map(console.width, column)) for column in zip(*rows, strict=True))
        for name, *cells in rows:
            padded = name + " " * (first - console.width(name))
            yield "  ".join([padded, *map(str.rjust, cells, widths)])
        yield from table.below(stats, number, limit)
        yield ""
    yield sentences.cheapest(stats)
