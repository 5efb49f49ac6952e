"""The `diff` command: how two tokenizers differ."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.diff.results import Diff, Difference, Example
    from explorer.engine.tokenizer import Tokenizer

DIFFERENT = 3  # the exit status


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "diff",
        help=_("find how two tokenizers differ"),
        description=_(
            "Find how two tokenizers differ, with a short text that proves each difference. "
            "The exit status is 3 if ids, decoding, stop tokens, settings or chat templates differ."
        ),
    )
    add = parser.add_argument
    add("a", metavar="A", help=_("a file, a model's folder, a Hugging Face id, or a name"))
    add("b", metavar="B", help=_("another, in any format"))
    add(
        "data",
        nargs="*",
        default=[],
        type=Path,
        metavar="DATA",
        help=_("tables, text files or folders"),
    )
    options.add_data(parser)
    add("--pattern", metavar="P", help=_("the split pattern of an unknown rank file"))
    add("--format", choices=("text", "json"), default="text", help=_("default: text"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from explorer.analysis.diff.run import compare
    from explorer.display.text import one_line

    data = options.data_set(args.data, args) if args.data else None
    a, b = (options.vocabulary(source, args.pattern) for source in (args.a, args.b))
    with console.progress_bar():
        diff = compare(a, b, data)
    if args.format == "json":
        written = json.dumps(diff.as_dict(), ensure_ascii=False, indent=2)
        print(console.safe(written, mark="\\u{:04x}"))
    else:
        lines = [diff.message, f"A: {args.a}", f"B: {args.b}", *_lines(diff, a, b)]
        # A terminal would show the marks that isolate right-to-left text.
        print(
            "\n".join(one_line(each.replace("\u2068", "").replace("\u2069", "")) for each in lines)
        )
    for note in diff.data.notes if diff.data else ():
        console.note(one_line(note))
    return 0 if diff.same else DIFFERENT


def _lines(diff: "Diff", a: "Tokenizer", b: "Tokenizer") -> Iterator[str]:
    if diff.data:
        yield from ("", diff.data.message, *(f"  {line}" for line in diff.data.details))
    for difference in diff.differences:
        yield ""
        yield from _difference(difference, a, b)
    if diff.unproven:
        yield from ("", _("These are not counted, as no example was found:"))
    for difference in diff.unproven:
        yield from (f"  {line}" for line in _difference(difference, a, b))
    yield from ("", *diff.scope)


def _difference(difference: "Difference", a: "Tokenizer", b: "Tokenizer") -> Iterator[str]:
    yield f"{difference.topic.heading}: {difference.message}"
    yield from (f"  {line}" for line in difference.lines)
    for example in difference.examples:
        if example.is_of_files:
            yield from _example(example, a, b)


def _example(example: "Example", a: "Tokenizer", b: "Tokenizer") -> Iterator[str]:
    from explorer.display.labels import label_of
    from explorer.display.text import visible

    switches = " --add-special" * example.add_special
    switches += " --no-parse-special" * (not example.parse_special)
    yield "  " + _("Example: “{text}”").format(text=visible(example.text)) + switches
    for name, tokenizer, ids in ("A", a, example.a), ("B", b, example.b):
        yield f"    {name}: {' '.join(label_of(tokenizer, id_) for id_ in ids)}  {ids}"
