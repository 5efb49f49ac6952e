"""The `train` command: trains or extends a vocabulary, and saves it."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.errors import FileError
from explorer.training.settings import (
    DEFAULT_MODEL,
    DIGITS,
    END_OF_WORD,
    NORMAL_FORMS,
    SPLITS,
    TIE_BREAKS,
    Settings,
)
from explorer.training.trainer_table import TRAINERS, keys_with
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.cli.train_outputs import Outputs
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
        required=True,
        metavar="OUT.json",
        help="a tokenizer.json; or FOLDER/, NAME.model, NAME.tiktoken, or vocab.json with "
        "merges.txt (may be repeated)",
    )
    add("--replace", action="store_true", help="move another tokenizer's files out of FOLDER/")
    add("--model", choices=TRAINERS, help=f"default: {DEFAULT_MODEL}")
    add("--split", metavar="S", help=f"{', '.join(SPLITS)} or a regex (default: the model's own)")
    add("--min-frequency", type=int, default=2, metavar="N", help="default: 2")
    add("--special", action="append", default=[], metavar="TOKEN", help="may be repeated")
    add("--bos", default="", metavar="T", help="the special token that is put before a text")
    add("--eos", default="", metavar="T", help="the special token that ends a text")
    add("--pad", default="", metavar="T", help="the special token for padding")
    add("--token", action="append", default=[], metavar="TEXT", help="added, but not special")
    add("--chat-template", metavar="FILE", help="a Jinja template, to be saved in FOLDER/")
    add("--digits", type=int, choices=DIGITS, help="the most digits in a token")
    add("--normalize", type=str.lower, choices=NORMAL_FORMS, help="default: none")
    add("--max-token-length", type=int, metavar="N", help="bytes for byte-bpe, else characters")
    add("--balance", action="store_true", help="level the languages: a line-aligned file for each")
    add("--tie-break", choices=TIE_BREAKS, default="id", help="default: id")
    add(
        "--end-of-word",
        action="store_const",
        const=END_OF_WORD,
        default="",
        help=f"mark the ends of words with {END_OF_WORD} ({keys_with('end_of_word')})",
    )
    add("--extend", metavar="V", help="a byte-level or SentencePiece BPE vocabulary to add to")
    add("--own-script", action="store_true", help="add only tokens of the corpus's main scripts")
    add("--exclude", metavar="FILE", help="add no token that holds one of this file's words")
    add("--pattern", metavar="P", help="the split pattern of V, if it is an unknown rank file")
    options.add_data(parser, field=("--field", "--column"))
    add("--frequencies", action="store_true", help="the files list words with their counts")
    add("--keep", action="store_true", help="also keep the result in the window's library")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.cli import train_report
    from explorer.cli.train_outputs import Outputs
    from explorer.corpus.corpus import Corpus
    from explorer.training.trainer import prepare
    from explorer.vocabularies.training_text import result_of

    data, settings = options.data_set(args.corpus, args), _settings(args)
    lists = tuple(Path(name) for name in (args.exclude, args.chat_template) if name)
    outputs = Outputs(args.output, args.keep, args.replace, data, lists)
    outputs.check_places(settings.base)
    corpus = Corpus.of(outputs.corpus_without_earlier(), args.frequencies)
    console.note_left_out(corpus.data.left_out)
    with console.progress_bar():
        training = prepare(corpus, settings)
    for note in training.notes:
        console.note(note)
    if training.cut_scripts:
        console.note(train_report.cut_at_marks(training))
    _check_has_text(training)
    if settings.chat_template and not (outputs.folders or args.keep):
        console.note(_("Only a model folder holds the chat template. Add -o FOLDER/ to save it."))
    outputs.check_formats(training.tokenizer())
    _learn(training, outputs)

    saved = outputs.save(result_of(training), settings.base)
    compression = training.compression(training.steps)
    summary = _("{outcome} The corpus: {compression}")
    console.note(summary.format(outcome=training.outcome, compression=compression))
    console.note(_("Saved {paths}").format(paths=", ".join(map(str, saved))))
    train_report.show(training)


def _settings(args: argparse.Namespace) -> Settings:
    from explorer.training.bpe.barring import struck_in
    from explorer.training.recipe import read_template

    base = options.vocabulary(args.extend, args.pattern) if args.extend else None
    struck = options.read(args.exclude).splitlines() if args.exclude else []
    settings = Settings(
        vocab_size=args.vocab_size,
        model=args.model or DEFAULT_MODEL,
        split=args.split and options.typed(args.split),
        min_frequency=args.min_frequency,
        special=tuple(map(options.typed, args.special)),
        tie_break=args.tie_break,
        end_of_word=args.end_of_word,
        base=base,
        balance=args.balance,
        max_token_length=args.max_token_length,
        bos=options.typed(args.bos),
        eos=options.typed(args.eos),
        pad=options.typed(args.pad),
        tokens=tuple(map(options.typed, args.token)),
        digits=args.digits,
        normalize=args.normalize,
        chat_template=read_template(Path(args.chat_template)) if args.chat_template else "",
        own_script=args.own_script,
        exclude=struck_in(struck, byte_level=bool(base and base.vocabulary.byte_level)),
    )
    if args.model not in (None, settings.model):
        note = _("The vocabulary to extend decides the model, so --model {model} is not used.")
        console.note(note.format(model=args.model))
    return settings


def _check_has_text(training: "Run") -> None:
    from explorer.engine.stages.stage import SPACE_MARK

    if not training.excerpt.replace(SPACE_MARK.encode(), b" ").strip():
        names = ", ".join(map(str, training.corpus.paths))
        cause = _("there is no text to train on, so nothing was saved")
        raise FileError(names, cause, _("Choose a corpus that has text."))


def _learn(training: "Run", outputs: "Outputs") -> None:
    """Ctrl-C saves what was learned."""
    try:
        with console.progress_bar():
            training.learn()
    except KeyboardInterrupt:
        if training.steps:
            partial = outputs.save_spare(training.tokenizer(), "partial")
            console.note(_("{outcome} Saved {path}").format(outcome=training.outcome, path=partial))
        raise
