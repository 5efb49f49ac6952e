"""The `encode` command: text to tokens."""

import argparse
import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from explorer.cli import console, options
from explorer.progress import blocks
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.chat.origins import Chat
    from explorer.engine.arrays import Ints
    from explorer.engine.encoding import Encoding
    from explorer.engine.tokenizer import Tokenizer

_BLOCK = 50_000  # tokens that are written at a time


def add_parser(subparsers: options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "encode", help="cut text into tokens", description="Cut text into tokens."
    )
    options.add_text(parser)
    options.add_vocabulary(parser)
    parser.add_argument("--format", choices=("table", "ids", "json"), default="table")
    options.add_switches(parser)
    parser.add_argument(
        "--chat",
        action="store_true",
        help=_("the text is a list of messages or a request, in JSON, for the chat template"),
    )
    parser.add_argument(
        "--no-generation-prompt",
        dest="generation_prompt",
        action="store_false",
        help="with --chat: do not open the assistant's turn at the end",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from explorer.engine.tokenizer import well_formed

    text = options.text(args)
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    with console.progress_bar():
        chat = _chat(tokenizer, text, args.generation_prompt) if args.chat else None
        text = well_formed(chat.text if chat else text)
        characters, data = len(text), text.encode()
        del text  # it can take four bytes a character
        encoding = tokenizer.encode_utf8(data, args.parse_special, args.add_special)
    if args.format == "ids":
        parts = chain(_joined(" ", encoding.id_array, str), "\n")
    elif args.format == "json":
        parts = chain(_json(tokenizer, encoding, _masks(chat, encoding) if chat else {}), "\n")
    else:
        parts = chain(_table(tokenizer, encoding, characters, len(data)), "\n")
    for part in parts:
        print(part, end="")


def _chat(tokenizer: "Tokenizer", request: str, generation_prompt: bool) -> "Chat":
    from explorer.analysis.chat.conversation import template_for
    from explorer.analysis.chat.notes import notes_on
    from explorer.analysis.chat.origins import render_chat
    from explorer.analysis.chat.request import read_conversation

    conversation = read_conversation(request)
    template = template_for(tokenizer, conversation)
    chat = render_chat(tokenizer, template, conversation, generation_prompt)
    for note in notes_on(chat):
        console.note(note)
    return chat


def _masks(chat: "Chat", encoding: "Encoding") -> dict[str, object]:
    from explorer.analysis.chat.mask import assistant_mask
    from explorer.analysis.chat.notes import NO_MASK

    mask = assistant_mask(chat, encoding)
    bits = mask.tokens.astype(int).tolist()
    if mask.exact:
        return {"assistant_mask": bits}
    if mask.tokens.any():
        console.note(_(NO_MASK))
    return {"assistant_mask": None, "assistant_mask_estimate": bits}


def _joined(separator: str, ids: "Ints", written: Callable[[int], str]) -> Iterator[str]:
    """The ids written out with the separator between them, a block at a time."""
    written = cache(written)
    for block in blocks(len(ids), _BLOCK):
        yield separator * (block.start > 0) + separator.join(map(written, ids[block].tolist()))


def _json(tokenizer: "Tokenizer", encoding: "Encoding", more: dict[str, object]) -> Iterator[str]:
    from explorer.engine.bytemap import hex_form

    def dumped(value: object) -> str:
        return console.safe(json.dumps(value, ensure_ascii=False), mark="\\u{:04x}")

    vocabulary, ids = tokenizer.vocabulary, encoding.id_array
    lists = {
        "ids": _joined(", ", ids, str),
        "tokens": _joined(", ", ids, lambda id: dumped(vocabulary.spelling(id))),
        "bytes": _joined(", ", ids, lambda id: dumped(hex_form(vocabulary.bytes_of(id)))),
        "spans": (
            ", " * (block.start > 0) + json.dumps(encoding[block].spans)[1:-1]
            for block in blocks(len(ids), _BLOCK)
        ),
    }
    yield f'{{"vocabulary": {dumped(tokenizer.name)}, "count": {len(ids)}'
    for key, items in lists.items():
        yield from chain([f', "{key}": ['], items, "]")
    yield from (f', "{key}": {dumped(value)}' for key, value in more.items())
    yield "}"


def _table(
    tokenizer: "Tokenizer", encoding: "Encoding", characters: int, size: int
) -> Iterator[str]:
    from explorer.display.labels import Form, label_of

    vocabulary, forms = tokenizer.vocabulary, (Form.TEXT, Form.G_FORM, Form.HEX)
    header = ("Id", "Text", "Ġ form" if vocabulary.byte_level else "Spelling", "Bytes")
    ids = encoding.id_array
    used = {id for block in blocks(len(ids), _BLOCK) for id in set(ids[block].tolist())}
    rows = {id: (str(id), *(label_of(tokenizer, id, form) for form in forms)) for id in used}
    heading, *aligned = console.aligned([header, *rows.values()])
    digits, lines = len(str(len(ids))), dict(zip(rows, aligned, strict=True))
    yield f"{'#':>{digits}}  {heading}\n"
    for block in blocks(len(ids), _BLOCK):
        numbered = enumerate(ids[block].tolist(), block.start)
        yield "".join([f"{str(number).rjust(digits)}  {lines[id]}\n" for number, id in numbered])
    totals = {"token": len(encoding), "character": characters, "byte": size}
    summary = ", ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in totals.items())
    yield f"\n{summary} ({console.safe(tokenizer.name)})"
