"""Opening the window, which is what happens without a command."""

import argparse
import os
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from explorer import process
from explorer.cli import options, preflight

_WITHOUT_QT = (
    "explorer.vocabularies.sources",
    "explorer.analysis.explain.explanation",
    "explorer.analysis.explain.selection",
    "explorer.analysis.explain.stages",
    "explorer.analysis.explain.token_facts",
    "explorer.analysis.history.merge_history",
    "explorer.analysis.totals.counts",
    "explorer.corpus.samples",
    "explorer.corpus.text",
    "explorer.display.tiles",
    "explorer.storage.workspace",
)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vocab", metavar="V", help=options.VOCABULARY_HELP)
    parser.add_argument("--text", metavar="T", help="the text to show")
    parser.set_defaults(run=run)


def add_file_argument(parser: argparse.ArgumentParser, commands: Sequence[str]) -> None:
    def file(name: str) -> Path:
        if not os.path.lexists(name) and (close := get_close_matches(name, commands, 1, 0.8)):
            parser.error(f"there is no file {name!r}; the command {close[0]} must come first")
        return Path(name)

    parser.add_argument("file", nargs="?", type=file, metavar="FILE")


def prepare() -> None:
    """Imports what needs no Qt first: once Qt is there, it reads each new module's source."""
    process.prepare_for_window()
    for module in _WITHOUT_QT:
        import_module(module)


def run(args: argparse.Namespace) -> int:
    text = None if args.text is None else options.typed(args.text)
    preflight.check()
    prepare()
    import explorer.gui.shell.app

    process.finish_imports()
    return explorer.gui.shell.app.run(args.file, args.vocab, text)
