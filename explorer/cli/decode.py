"""The `decode` command: ids to text."""

import argparse
import json
import sys
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.errors import ExplorerError
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.ids.pasted import Pasted
    from explorer.engine.tokenizer import Tokenizer


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "decode", help="turn ids back into text", description="Turn ids back into text."
    )
    parser.add_argument(
        "ids",
        nargs="*",
        metavar="IDS",
        help="ids as a log prints them, tokens such as Ġthe or ▁the, or hex (default: stdin)",
    )
    options.add_vocabulary(parser)
    parser.add_argument(
        "--as",
        dest="form",
        choices=("ids", "tokens", "hex"),
        help="what IDS are (default: detected)",
    )
    parser.add_argument(
        "--list",
        dest="lists",
        action="append",
        default=[],
        metavar="NAME",
        help="the list to use, by its label or its number from 1; may be repeated "
        "(default: those that are ids or tokens)",
    )
    parser.add_argument(
        "--format",
        choices=("text", "json"),
        default="text",
        help="the sequences' text joined in order, or each with its ids (default: text)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.analysis.ids.decoding import decode
    from explorer.analysis.ids.pasted import ListRefused, read_pasted

    written = options.read(None) if args.ids in ([], ["-"]) else options.typed(" ".join(args.ids))
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    remedy = _("Choose a list with --list and its label or number.")
    try:
        pasted = read_pasted(written, tokenizer.vocabulary, args.form, args.lists)
    except ListRefused as error:
        if len(error.lists) > 1 or any(listed.label for listed in error.lists):
            raise ExplorerError(f"{error} {remedy}") from None
        raise
    decoded = decode(pasted, tokenizer)
    if args.format == "json":
        print(console.safe(_json(pasted, tokenizer), "\\u{:04x}"), flush=True)
    else:
        print(console.safe(decoded.text) if sys.stdout.isatty() else decoded.text, flush=True)
    if pasted.choice:
        console.note(f"{pasted.choice} {remedy}" if pasted.left_out else pasted.choice)
    if args.format == "text" and (count := len(pasted.sequences)) > 1:
        message = _("The {count:,} sequences are joined in order. --format json keeps them apart.")
        console.note(message.format(count=count))
    for note in decoded.notes:
        console.note(note)
    if decoded.unknown:
        raise ExplorerError(decoded.unknown)


def _json(pasted: "Pasted", tokenizer: "Tokenizer") -> str:
    from explorer.analysis.ids.decoding import text_of

    sequences = [
        {"ids": row.ids, "text": text_of(row, tokenizer)}
        | ({"labels": row.labels} if row.labels else {})
        for row in pasted.sequences
    ]
    return json.dumps({"sequences": sequences}, ensure_ascii=False)
