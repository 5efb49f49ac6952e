"""The `explain` command: every stage from a text to its ids."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import tee
from typing import TYPE_CHECKING

from explorer.cli import console, options

if TYPE_CHECKING:
    from explorer.analysis.explain.layout import TileRow
    from explorer.analysis.explain.merge_tree import MergeTree
    from explorer.analysis.explain.stages import Row
    from explorer.engine.document import Document

_TITLE = 16  # columns
_MOST_SYMBOLS = 32  # of a longer pre-token, each merge shows only the pair that it joins
_WITHOUT_ISOLATES = {0x2068: None, 0x2069: None}


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "explain",
        help="show why a text gives its tokens",
        description="Show every stage from a text to its ids, and the model's steps.",
    )
    options.add_text(parser)
    options.add_vocabulary(parser)
    options.add_switches(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.engine.document import Document

    text = options.text(args)
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    with console.progress_bar():
        document = Document.of(tokenizer, text, args.parse_special, args.add_special)
    for line in lines(document):
        print(console.safe(line.translate(_WITHOUT_ISOLATES)).rstrip())


def lines(document: "Document") -> Iterator[str]:
    from explorer.analysis.explain.explanation import explain
    from explorer.analysis.explain.stages import each_row
    from explorer.display.text import shortened, visible
    from explorer.engine.trace import trace_all

    tokens = range(len(document.encoding))
    traces, again = tee(trace_all(document))
    for row in each_row(document, tokens, traces, most_bytes=4 * len(document.data)):
        yield from _stage(row)
    for trace in {(trace.text, trace.ids): trace for trace in again}.values():
        # A trace keeps its steps, so a copy is explained, and dropped with them.
        explanation = explain(document, replace(trace), trace.tokens.start)
        steps = _merges(explanation.tree) if explanation.tree else _rows(explanation.rows)
        yield ""
        yield f"{shortened(visible(trace.data), 80)} → {' '.join(map(str, trace.ids))}"
        yield from (f"  {line}" for line in (*steps, explanation.sentence))
    yield ""
    yield f"{'Ids':{_TITLE}}{' '.join(map(str, document.encoding.ids))}"


def _stage(row: "Row") -> Iterator[str]:
    text = "".join(part.text for part in row.text)
    tiles = " ".join(f"[{part.text}]" for part in row.tiles)
    title = row.title
    for line in [line for line in (text, tiles, row.summary, row.rule) if line] or [""]:
        yield f"{title:{_TITLE}}{line}"
        title = ""


def _merges(tree: "MergeTree") -> Iterator[str]:
    for step in range(len(tree.merges) + 1):
        node = tree.merges[step - 1] if step else None
        if node and tree.leaf_count > _MOST_SYMBOLS:
            shown = " + ".join(f"[{tree.nodes[part].text}]" for part in node.parts)
        else:
            shown = " ".join(f"[{each.text}]" for each in tree.standing(step))
        caption = f"merge {node.merge:,}" if node else "start"
        yield f"{caption:{_TITLE - 2}}{shown}"


def _rows(rows: "tuple[TileRow, ...]") -> Iterator[str]:
    for row in rows:
        if row.heading:
            yield row.heading
        tiles = " ".join(f"[{tile.text}] {tile.note}".rstrip() for tile in row.tiles)
        joint = " = " if row.tiles[0].note else ": "
        yield f"  {tiles}{joint if row.caption else ''}{row.caption}"
