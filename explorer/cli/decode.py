"""The `decode` command: ids to text."""

import argparse
import sys

from explorer.cli import console, options
from explorer.errors import ExplorerError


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
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.analysis.ids.decoding import decode
    from explorer.analysis.ids.pasted import read_pasted

    written = options.read(None) if args.ids in ([], ["-"]) else options.typed(" ".join(args.ids))
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    decoded = decode(read_pasted(written, tokenizer.vocabulary, args.form), tokenizer)
    print(console.safe(decoded.text) if sys.stdout.isatty() else decoded.text, flush=True)
    for note in decoded.notes:
        console.note(note)
    if decoded.unknown:
        raise ExplorerError(decoded.unknown)
