"""The `languages` command: what the same text costs in each language."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.progress import report

if TYPE_CHECKING:
    from explorer.analysis.languages.export import Results
    from explorer.analysis.languages.row import Row
    from explorer.corpus.parallel import ParallelText
    from explorer.engine.tokenizer import Tokenizer


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "languages",
        help="compare what languages cost",
        description="Measure how many tokens the same text takes in each language.",
    )
    add = parser.add_argument
    add(
        "path",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="FLORES-200's .tar.gz or folder, a folder with a file per language, or a table "
        "with a column per language (default: the built-in sample)",
    )
    add("--vocab", action="append", metavar="V", help=f"{options.VOCABULARY_HELP}; may be repeated")
    add("--pattern", metavar="P", help="the split pattern of an unknown rank file")
    add("--reference", metavar="LANG", help="a code or a name (default: English)")
    add("--format", choices=("table", "csv", "json"), default="table", help="default: table")
    add("--not-parallel", action="store_true", help="the lines are not translations of each other")
    options.add_data(parser, field=())
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.analysis.languages import export, names
    from explorer.corpus.parallel_sources import open_parallel
    from explorer.display.text import one_line

    with console.progress_bar():
        text = open_parallel(options.data_set([args.path], args) if args.path else None)
    if args.not_parallel:
        text = text.unaligned()
    for note in text.notes:
        console.note(note)
    reference = names.reference_among(text.languages, args.reference)
    if args.reference is None and names.find(text.languages, "English") is None:
        console.note(f"No language is English, so the reference is {reference}. See --reference.")
    tokenizers = [options.vocabulary(source, args.pattern) for source in args.vocab or [None]]
    with console.progress_bar():
        results = [_measure(tokenizer, text, reference) for tokenizer in tokenizers]
    if args.format == "json":
        print(console.safe(export.as_json(results), mark="\\u{:04x}"), end="")
    elif args.format == "csv":
        print(export.as_csv(results), end="")
    else:
        print("\n".join(_tables(results)))
    for note in _cautions(results):
        console.note(one_line(note))


def _measure(tokenizer: "Tokenizer", text: "ParallelText", reference: str) -> list["Row"]:
    from explorer.analysis.languages.measure import LanguageMeter
    from explorer.analysis.languages.metrics import cheapest_first
    from explorer.vocabularies.training_text import recall

    meter, rows = LanguageMeter(tokenizer, text, reference, recall(tokenizer)), []
    for number, code in enumerate(text.languages):
        report(f"Measuring with {tokenizer.name}", number, len(text.languages))
        rows.append(meter.measure(code))
    return cheapest_first(rows)


def _tables(results: "Results") -> Iterator[str]:
    from explorer.analysis.languages.metrics import METRICS, fairness
    from explorer.display.text import one_line

    ranking = []
    for number, (rows, fair) in enumerate(zip(results, fairness(results), strict=True)):
        title = rows[0].vocabulary
        if fair:
            ranking += [(fair.rank, title)] if fair.rank else []
            title += f" · {rows[0].reference} = 1 · {fair}"
        yield "\n" * bool(number) + one_line(title)
        table = [["Language", *(metric.title for metric in METRICS)]]
        table += [[one_line(row.name), *(metric.text(row) for metric in METRICS)] for row in rows]
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        flags = ["", *(", ".join(row.flag_labels()) for row in rows)]
        for (name, *cells), flag in zip(table, flags, strict=True):
            yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths), flag]).rstrip()
    if len(ranking) > 1:
        yield "\nFairest first: " + ", ".join(one_line(name) for _, name in sorted(ranking))


def _cautions(results: "Results") -> Iterator[str]:
    """Each flag's sentence once, with the languages that it is true of."""
    from explorer.translation import listed

    for rows in results:
        flagged: dict[str, list[str]] = {}
        for row in rows:
            for sentence in row.flags.values():
                flagged.setdefault(sentence, []).append(row.name)
        for sentence, languages in flagged.items():
            yield f"{listed(languages)} under {rows[0].vocabulary}: {sentence}"
