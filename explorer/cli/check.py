"""The `check` command: faults of one vocabulary, for a person or for CI."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.errors import ExplorerError
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.check.run import Report
    from explorer.engine.tokenizer import Tokenizer

_FAILED = 3
_INDENT = " " * 9


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "check",
        help=_("look for faults in a vocabulary"),
        description=_("Look for faults in a vocabulary. The exit status is 3 on a failure."),
    )
    add = parser.add_argument
    add("data", nargs="*", type=Path, metavar="DATA", help=_("tables, text files or folders"))
    options.add_vocabulary(parser)
    options.add_data(parser)
    add(
        "--limit", type=options.at_least(1), metavar="N", help=_("training keeps N tokens of a row")
    )
    add("--weights", action="store_true", help=_("check the model's embedding table too"))
    add("--strict", action="store_true", help=_("exit with 3 on a warning too"))
    add(
        "--accept",
        action="append",
        default=[],
        metavar="CHECK",
        help=_("let this check's warnings pass --strict"),
    )
    add("--format", choices=("text", "json"), default="text", help=_("default: text"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from explorer.analysis.check.run import run_checks
    from explorer.analysis.vocabulary.index import Index
    from explorer.vocabularies.weights import fetch_table

    if args.field and not args.data:
        raise ExplorerError(_("--field names a column of DATA. Give a data file too."))
    if args.limit and not args.data:
        raise ExplorerError(_("--limit is for the rows of DATA. Give a data file too."))
    data = options.data_set(args.data, args) if args.data else None
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    with console.progress_bar():
        table = fetch_table(tokenizer, console.note, may_be_short=True) if args.weights else None
        report = run_checks(
            Index.of(tokenizer), data, limit=args.limit, weights=table, accept=args.accept
        )
    for note in report.notes:
        console.note(note)
    if args.format == "json":
        records = (json.dumps(each.record(), ensure_ascii=False) for each in report.results)
        print(console.safe("[\n  " + ",\n  ".join(records) + "\n]", mark="\\u{:04x}"))
    else:
        print(console.safe("\n".join(_lines(tokenizer, report))))
    return _FAILED if report.fails(args.strict) else 0


def _lines(tokenizer: "Tokenizer", report: "Report") -> Iterator[str]:
    from explorer.display.text import shortened, visible

    yield tokenizer.name
    for result in report.results:
        name = (
            _("{check} (accepted)").format(check=result.check) if result.accepted else result.check
        )
        status = result.status.value if result.ran else "not run"
        yield f"{status:{len(_INDENT)}}{name}"
        for finding, sentence in zip(result.findings, result.plain_sentences, strict=True):
            yield _INDENT + sentence
            if finding.rows:
                yield f"{_INDENT}  {finding.first_rows}"
        for text in result.examples:
            yield f"{_INDENT}  {shortened(visible(text), 80)}  →  {_tokens(tokenizer, text)}"
    yield report.summary()


def _tokens(tokenizer: "Tokenizer", text: str) -> str:
    from explorer.display.labels import label_of
    from explorer.display.text import shortened

    try:
        ids = tokenizer.encode(text).ids
    except ExplorerError:
        return _("an error")
    return shortened(" ".join(label_of(tokenizer, id_) for id_ in ids), 80) or _("no token")
