"""The `train` command: trains or extends a vocabulary, and saves it."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.errors import FileError
from explorer.training.settings import DEFAULT_MODEL, END_OF_WORD, SPLITS, TIE_BREAKS, Settings
from explorer.training.trainer_table import TRAINERS, keys_with

if TYPE_CHECKING:
    from explorer.training.run import Run


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "train", help="train a vocabulary", description="Train a vocabulary, or extend one."
    )
    add = parser.add_argument
    add("corpus", nargs="+", type=Path, metavar="CORPUS", help="texts, tables and folders")
    add("--vocab-size", type=int, required=True, metavar="N", help="counting every token")
    add(
        "-o",
        "--output",
        action="append",
        type=Path,
        required=True,
        metavar="OUT.json",
        help="a tokenizer.json; or NAME.tiktoken, or vocab.json with merges.txt (may be repeated)",
    )
    add("--model", choices=TRAINERS, default=DEFAULT_MODEL, help=f"default: {DEFAULT_MODEL}")
    add("--split", metavar="S", help=f"{', '.join(SPLITS)} or a regex (default: the model's own)")
    add("--min-frequency", type=int, default=2, metavar="N", help="default: 2")
    add("--special", action="append", default=[], metavar="TOKEN", help="may be repeated")
    add("--tie-break", choices=TIE_BREAKS, default="id", help="default: id")
    add(
        "--end-of-word",
        action="store_const",
        const=END_OF_WORD,
        default="",
        help=f"mark the ends of words with {END_OF_WORD} ({keys_with('end_of_word')})",
    )
    add("--extend", metavar="V", help="a byte-level BPE vocabulary to add tokens to")
    add("--pattern", metavar="P", help="the split pattern of V, if it is an unknown rank file")
    add("--field", "--column", metavar="NAME", help="of a table (default: text, or else messages)")
    add("--frequencies", action="store_true", help="the files list words with their counts")
    add("--encoding", metavar="E", help="the files' encoding (default: detected)")
    add("--keep", action="store_true", help="also keep the result in the window's library")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.corpus.corpus import Corpus, name_of
    from explorer.formats.saving import check_savable, save_as
    from explorer.training.trainer import prepare
    from explorer.vocabularies import library
    from explorer.vocabularies.training_text import result_of

    paths = tuple(args.corpus)
    for output in args.output:
        _check_output(output, paths)
    settings = _settings(args)
    corpus = Corpus(name_of(paths), (), paths, args.field, args.frequencies, args.encoding)
    with console.progress_bar():
        training = prepare(corpus, settings)
    for note in training.notes:
        console.note(note)
    for output in args.output:
        check_savable(training.tokenizer(), output)
    _learn(training, args.output[0])

    tokenizer = result_of(training)
    saved = [path for output in args.output for path in save_as(tokenizer, output)]
    if args.keep:
        saved.append(library.save(tokenizer.name, tokenizer).path)
    console.note(f"{training.outcome} The corpus: {training.compression(training.steps)}")
    console.note(f"Saved {', '.join(map(str, saved))}")


def _settings(args: argparse.Namespace) -> Settings:
    return Settings(
        args.vocab_size,
        args.model,
        args.split and options.typed(args.split),
        args.min_frequency,
        tuple(map(options.typed, args.special)),
        args.tie_break,
        args.end_of_word,
        options.vocabulary(args.extend, args.pattern) if args.extend else None,
    )


def _check_output(output: Path, corpus: tuple[Path, ...]) -> None:
    """Fail before the work, not after it."""
    if output.is_dir():
        raise FileError(output, "it is a folder", "Name a file in it, such as tokenizer.json.")
    if output.resolve() in {path.resolve() for path in corpus}:
        raise FileError(output, "it is part of the corpus", "Save under another name.")
    nearest = next(path for path in (output, *output.absolute().parents) if path.exists())
    if not os.access(nearest, os.W_OK) or not (nearest == output or nearest.is_dir()):
        raise FileError(output, "it cannot be written", "Save it somewhere else.")


def _learn(training: "Run", output: Path) -> None:
    """Ctrl-C saves what was learned beside the output, so that it replaces no finished file."""
    from explorer.formats.saving import save_as

    try:
        with console.progress_bar():
            training.learn()
    except KeyboardInterrupt:
        if training.steps:
            partial = output.with_suffix(".partial.json")
            save_as(training.tokenizer(), partial)
            console.note(f"{training.outcome} Saved {partial}")
        raise
