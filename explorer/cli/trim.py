"""The `trim` command: keeps the tokens that some scripts or data need, and saves a folder."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.errors import ExplorerError
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.adaptation.trimming.report import Trimmed


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "trim",
        help="make a vocabulary smaller",
        description="Keep only the tokens that some scripts or some data need.",
    )
    add = parser.add_argument
    add("data", nargs="*", type=Path, metavar="DATA", help="text that must be cut as before")
    add("--vocab", required=True, metavar="V", help="a BPE, Unigram or WordPiece vocabulary")
    add("--pattern", metavar="P", help="the split pattern of V, if it is an unknown rank file")
    add(
        "--script",
        action="append",
        default=[],
        metavar="NAME",
        help="such as Latin or Devanagari (may be repeated; default: those of the data)",
    )
    add("--vocab-size", type=int, metavar="N", help="default: what the scripts, or the data, need")
    add("-o", "--output", required=True, type=Path, metavar="FOLDER/", help="a model folder")
    add("--replace", action="store_true", help="move another tokenizer's files out of FOLDER/")
    options.add_data(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.adaptation.trimming.report import trim_to
    from explorer.cli.train_outputs import Outputs
    from explorer.corpus.corpus import Corpus
    from explorer.formats.folder_saving import save_folder
    from explorer.training.scripts import scripts_named

    if not (args.data or args.script) and args.vocab_size is None:
        raise ExplorerError(_("Say what to keep: give data, --script or --vocab-size."))
    if args.output.suffix == ".json":
        raise ExplorerError(_("A trimmed vocabulary is saved as a folder. Give -o FOLDER/."))
    scripts = scripts_named(map(options.typed, args.script))
    outputs = Outputs([f"{args.output}/"], False, args.replace, options.data_set(args.data, args))
    outputs.check_places(None)
    data = outputs.corpus_without_earlier()
    console.note_left_out(data.left_out)
    base = options.vocabulary(args.vocab, args.pattern)
    with console.progress_bar():
        trimming = trim_to(base, [Corpus.of(data)] if args.data else [], scripts)
        needed = trimming.sizes[-1] if scripts else trimming.ranking.alphabet
        result = trimming.at(needed if args.vocab_size is None else args.vocab_size)
        kept = result.kept_ids.tolist()
        notes = save_folder(
            result.tokenizer, args.output, trimming.base, data, replace=args.replace, kept_ids=kept
        )
    if len(kept) < (args.vocab_size or 0):
        notes.append(_("There are only {count:,} tokens to keep.").format(count=len(kept)))
    saved = _("Saved {paths}").format(paths=args.output)
    for line in (*trimming.notes, *notes, saved, *_findings(result)):
        console.note(line)


def _findings(result: "Trimmed") -> Iterator[str]:
    from explorer.adaptation.sentences import cost, no_held_out
    from explorer.adaptation.trimming import sentences

    trimming, size = result.trimming, len(result.kept_ids)
    yield f"{sentences.headline(trimming, size)}. {sentences.parameters(trimming, size)}".strip()
    yield from sentences.promises(result)
    yield from sentences.changes(result)
    if result.held_out and trimming.held_out:
        yield _("On held-out text:")
        yield from (f"  {cost(each)}" for each in result.held_out.costs)
        curve = trimming.held_out.curve
        for kept, tokens in zip(curve.added[::-2][::-1], curve.tokens[::-2][::-1], strict=True):
            yield _("  With {kept:>7,} kept: {tokens:>9,} tokens").format(kept=kept, tokens=tokens)
        yield f"  {result.held_out.basis}"
    else:
        yield no_held_out(trimming.why_no_held_out)
    yield from sentences.unspelled(result)
    yield from sentences.other_costs(result)
    yield _(sentences.CAUTION)
