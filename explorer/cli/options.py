"""The options that several commands share, and what they lead to."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import explorer
from explorer.cli import console
from explorer.errors import ExplorerError, PatternNeeded
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.corpus.dataset import DataSet
    from explorer.engine.tokenizer import Tokenizer

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

VOCABULARY_HELP = (
    "a file, a model's folder, a Hugging Face id, or a name such as gpt2 or o200k_base "
    "(default: the starter vocabulary)"
)


def add_vocabulary(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vocab", metavar="V", help=VOCABULARY_HELP)
    parser.add_argument(
        "--pattern", metavar="P", help="the split pattern of an unknown rank file: a name or regex"
    )


def vocabulary(source: str | None, pattern: str | None = None) -> "Tokenizer":
    """Loads with a progress bar, and prints the vocabulary's notes."""
    from explorer.engine.stages.patterns import NAMED
    from explorer.vocabularies.sources import STARTER

    try:
        with console.progress_bar():
            tokenizer = explorer.load(STARTER if source is None else source, pattern)
    except PatternNeeded as error:
        remedy = f"Give --pattern with a regular expression or one of {', '.join(NAMED)}."
        raise PatternNeeded(error.path, error.cause, remedy) from error
    for note in tokenizer.notes:
        console.note(note)
    return tokenizer


def add_data(parser: argparse.ArgumentParser, field: Sequence[str] = ("--field",)) -> None:
    """Adds the options that say how data files are read. `field` is that option's spellings."""
    add = parser.add_argument
    parser.set_defaults(field=None)
    if field:
        about = _("a column to read; may be repeated (default: the columns tell)")
        add(*field, action="append", metavar="NAME", help=about)
    add("--sheet", metavar="NAME", help=_("the sheet of a workbook to read"))
    add(
        "--no-header",
        dest="header",
        action="store_false",
        help=_("the first row is data, and the columns are called 1, 2 and so on"),
    )
    add("--encoding", metavar="E", help=_("the files' encoding (default: detected)"))


def data_set(paths: Sequence[Path], args: argparse.Namespace) -> "DataSet":
    """The files, to be read as the options of `add_data` say."""
    from explorer.corpus.dataset import DataSet

    return DataSet(
        tuple(paths),
        fields=tuple(dict.fromkeys(map(typed, filter(None, args.field or ())))),
        sheet=args.sheet and typed(args.sheet),
        header=args.header,
        encoding=args.encoding,
    )


def add_switches(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--add-special", action="store_true", help="add the model's own start and end tokens"
    )
    parser.add_argument(
        "--no-parse-special",
        dest="parse_special",
        action="store_false",
        help="treat the likes of <|endoftext|> as ordinary text",
    )


def add_text(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("file", nargs="?", metavar="FILE", help="a text file (default: stdin)")
    either.add_argument("--text", metavar="T", help="the text itself")
    parser.add_argument("--encoding", metavar="E", help="FILE's encoding (default: detected)")


def text(args: argparse.Namespace) -> str:
    """The text that the options of `add_text` name."""
    return read(args.file, args.encoding) if args.text is None else typed(args.text)


def read(file: str | None, encoding: str | None = None) -> str:
    from explorer.corpus.text import read_text

    if file is not None and file != "-":
        result = read_text(file, encoding)
    elif sys.stdin is None:
        raise ExplorerError("Standard input is closed. Give the input as an argument.")
    else:
        if sys.stdin.isatty():
            console.note("Type or paste, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        result = read_text("standard input", encoding, file=sys.stdin.buffer)
    if result.note:
        console.note(result.note + (" Use --encoding to change it." if result.guessed else ""))
    return result.text


def typed(argument: str) -> str:
    """An argument as text. Under an ASCII locale, Python hands over UTF-8 as stray bytes."""
    try:
        argument.encode()
    except UnicodeError:
        try:
            return os.fsencode(argument).decode()
        except UnicodeError:
            raise ExplorerError(
                "The text is not valid UTF-8. Put it in a file, whose encoding can be detected."
            ) from None
    return argument


def at_least(least: int) -> Callable[[str], int]:
    def number(written: str) -> int:
        if (value := int(written)) < least:
            raise argparse.ArgumentTypeError(_("it must be at least {least}").format(least=least))
        return value

    return number
