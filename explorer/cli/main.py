"""The command line. Without a command it opens the window."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from explorer import __version__
from explorer.analysis import child_process
from explorer.cli import console, wildcards, window
from explorer.errors import ExplorerError
from explorer.translation import _

PROGRAM = "tokenizer-explorer"
COMMANDS = (
    "encode",
    "decode",
    "explain",
    "train",
    "trim",
    "languages",
    "stats",
    "diff",
    "check",
    "tokens",
    "tour",
)
"""Modules of this package. Each has add_parser(subparsers), which sets the default `run`."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else list(argv)
    if len(arguments) == 2 and arguments[0] == child_process.OPTION:
        child_process.serve(arguments[1])
        return 0
    console.prepare()
    try:
        args = _parse(arguments)
        wildcards.expand(args)
        status: int | None = args.run(args)
        sys.stdout.flush()
    except ExplorerError as error:
        console.note(f"{PROGRAM}: {error}")
        return 1
    except MemoryError:
        pass  # the message waits until the failed work has let go of its memory
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if console.is_closed_pipe(error):
            console.discard_output()  # or Python would complain as it flushes on the way out
            return 141
        console.note(f"{PROGRAM}: {error}")  # such as output to a full disk
        return 1
    else:
        return status or 0
    message = _("There is not enough memory for this, so use a smaller input or free some memory.")
    console.note(f"{PROGRAM}: {message}")
    return 1


def _parse(argv: list[str]) -> argparse.Namespace:
    # argparse cannot take either a file or a command in first place, so there are two parsers.
    if not {*argv[:1]} & {*COMMANDS} and not {*argv} & {"-h", "--help"}:
        parser = _parser()
        window.add_file_argument(parser, COMMANDS)
        return parser.parse_args(argv)
    parser = _parser()
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", prog=PROGRAM)
    for command in COMMANDS:
        import_module(f"explorer.cli.{command}").add_parser(subparsers)
    return parser.parse_args(argv if argv[0] in COMMANDS else ["--help"])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        usage="%(prog)s [FILE] [--vocab V] [--text T]\n       %(prog)s COMMAND ...",
        description="See how language models cut text into tokens, and why. "
        "Without a command, opens the window on FILE or T.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    window.add_options(parser)
    return parser
