"""The `decode` command: ids to text."""

import argparse
import re
import sys

from explorer.cli import console, options
from explorer.errors import ExplorerError


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "decode", help="turn ids back into text", description="Turn ids back into text."
    )
    parser.add_argument(
        "ids", nargs="*", metavar="IDS", help="with any commas and brackets (default: stdin)"
    )
    options.add_vocabulary(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    ids = _parse(options.read(None) if args.ids in ([], ["-"]) else " ".join(args.ids))
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    text = tokenizer.decode([id for id in ids if id in tokenizer.vocabulary])
    print(console.safe(text) if sys.stdout.isatty() else text, flush=True)
    if unknown := list(dict.fromkeys(id for id in ids if id not in tokenizer.vocabulary)):
        named = ", ".join(map(str, unknown[:10])) + (" and more" if unknown[10:] else "")
        raise ExplorerError(
            f"Left out as unknown to {tokenizer.name}: {'ids' if unknown[1:] else 'id'} {named}. "
            "Check that --vocab names the vocabulary that made them."
        )


def _parse(written: str) -> list[int]:
    """Reads ids as they come out of logs: 1 2, [1, 2], tensor([[1, 2]], device='cuda:0')."""
    bare = re.sub(r"[A-Za-z_][\w.]*\(|\b(device|dtype)=[^\s,)]+", " ", written)
    words = re.findall(r"[^\s,;\[\]()]+", bare)
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,18}", word):
            raise ExplorerError(f"“{word[:40]}” is not an id. Ids are whole numbers.")
    return list(map(int, words))
