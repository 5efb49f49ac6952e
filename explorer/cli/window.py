"""Opening the window, which is what happens without a command."""

import argparse
import builtins
import gc
import os
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from explorer.cli import options, preflight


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


def run(args: argparse.Namespace) -> int:
    text = None if args.text is None else options.typed(args.text)
    preflight.check()
    _import_qt_for_a_quick_start()
    import explorer.gui.app

    gc.freeze()  # or every full collection would walk through all the modules
    return explorer.gui.app.run(args.file, args.vocab, text)


def _import_qt_for_a_quick_start() -> None:
    gc.disable()  # The window's worker takes over collecting garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    # PySide's hook reads the source of each later module, for its `__feature__` imports, which we
    # do not use. That is a tenth of the start.
    builtins.__import__ = plain_import
