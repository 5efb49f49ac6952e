"""The `tokens` command: the Vocabulary tab's search, and what the embedding table adds to it."""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

Figures = dict[str, list[float]]  # by their keys in JSON, each with a value for every listed token

_NEAREST = 20


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "tokens",
        help=_("search a vocabulary's tokens"),
        description=_(
            "List the tokens that match, the closest first. --near and --untrained use the "
            "model's embedding table, and download it if need be."
        ),
    )
    add = parser.add_argument
    add("query", nargs="?", default="", metavar="QUERY", help="hello, 262, Ġthe, 'E4 BD', '/ing$/'")
    options.add_vocabulary(parser)
    add("--near", metavar="TEXT", help=_("only the 20 that are most like this token"))
    add("--untrained", action="store_true", help=_("only those whose rows look untrained"))
    add("--format", choices=("table", "ids", "json"), default="table", help=_("default: table"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    with console.progress_bar():
        ids, figures = _found(tokenizer, args)
    if not ids:
        console.note(_("No token matches."))
    if args.format == "ids":
        print(*ids)
    elif args.format == "json":
        records = (
            json.dumps(each, ensure_ascii=False) for each in _records(tokenizer, ids, figures)
        )
        print(console.safe("[" + ",\n ".join(records) + "]", mark="\\u{:04x}"))
    elif ids:
        print(console.safe("\n".join(_table(tokenizer, ids, figures))))


def _found(tokenizer: "Tokenizer", args: argparse.Namespace) -> tuple[list[int], Figures]:
    from explorer.analysis.embeddings.sentences import untrained_summary
    from explorer.analysis.vocabulary.index import UNTRAINED, Index
    from explorer.analysis.vocabulary.search import Query, search, token_named
    from explorer.vocabularies import weights

    index, table, figures = Index.of(tokenizer), None, Figures()
    near = None if args.near is None else token_named(index, options.typed(args.near))
    if args.untrained or near is not None:
        table = weights.fetch_table(tokenizer, console.note)
        index = index.with_table(table)
        if missing := int((index.present & ~table.has_row).sum()):
            console.note(
                _("Left out for having no row in the table: {count:,}.").format(count=missing)
            )
    ids = search(
        index, Query(options.typed(args.query), kind=UNTRAINED if args.untrained else "")
    ).ids
    listed: list[int] = ids.tolist()
    if table and near is not None:
        neighbours = table.nearest(near, _NEAREST, among=ids)
        listed = [each.id for each in neighbours]
        figures["similarity"] = [each.similarity for each in neighbours]
    if table and args.untrained:
        console.note(untrained_summary(table))
        figures["distance"] = table.distances[listed].tolist()
    return listed, figures


def _records(
    tokenizer: "Tokenizer", ids: list[int], figures: Figures
) -> Iterator[dict[str, object]]:
    from explorer.engine.bytemap import hex_form

    for place, token_id in enumerate(ids):
        data = tokenizer.vocabulary.bytes_of(token_id)
        yield {
            "id": token_id,
            "text": data.decode(errors="replace"),
            "spelling": tokenizer.vocabulary.spelling(token_id),
            "bytes": hex_form(data),
            **{name: round(values[place], 6) for name, values in figures.items()},
        }


def _table(tokenizer: "Tokenizer", ids: list[int], figures: Figures) -> Iterator[str]:
    from explorer.display.glossary import spelling_term
    from explorer.display.labels import Form, label_of

    spelling = spelling_term(tokenizer.vocabulary.byte_level)
    rows = [["Id", *map(str.capitalize, figures), "Text", spelling, "Bytes"]]
    for place, token_id in enumerate(ids):
        numbers = (f"{values[place]:.3f}" for values in figures.values())
        rows.append(
            [str(token_id), *numbers, *(label_of(tokenizer, token_id, each) for each in Form)]
        )
    return console.aligned(rows)
