"""The `encode` command: text to tokens."""

import argparse
import json
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from explorer.analysis.chat.process import CHILD_OPTION
from explorer.cli import console, options
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.analysis.chat.origins import Chat
    from explorer.engine.encoding import Encoding
    from explorer.engine.tokenizer import Tokenizer

_WIDEST_COLUMN = 28  # A longer cell pushes only its own row aside.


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
    parser.add_argument(
        CHILD_OPTION, dest="run", action="store_const", const=_serve, help=argparse.SUPPRESS
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    text = options.text(args)
    tokenizer = options.vocabulary(args.vocab, args.pattern)
    with console.progress_bar():
        chat = _chat(tokenizer, text, args.generation_prompt) if args.chat else None
        text = chat.text if chat else text
        encoding = tokenizer.encode(text, args.parse_special, args.add_special)
    if args.format == "ids":
        print(" ".join(map(str, encoding.ids)))
    elif args.format == "json":
        print(_json(tokenizer, encoding, _masks(chat, encoding) if chat else {}))
    else:
        for line in _table(tokenizer, encoding, text):
            print(line)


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


def _serve(args: argparse.Namespace) -> None:
    from explorer.analysis.chat.sandbox import serve

    serve()


def _json(tokenizer: "Tokenizer", encoding: "Encoding", more: dict[str, object]) -> str:
    from explorer.engine.bytemap import hex_form

    vocabulary, ids = tokenizer.vocabulary, encoding.ids
    result = {
        "vocabulary": tokenizer.name,
        "count": len(ids),
        "ids": ids,
        "tokens": [vocabulary.spelling(id) for id in ids],
        "bytes": [hex_form(vocabulary.bytes_of(id)) for id in ids],
        "spans": encoding.spans,
    }
    return console.safe(json.dumps(result | more, ensure_ascii=False), mark="\\u{:04x}")


def _table(tokenizer: "Tokenizer", encoding: "Encoding", text: str) -> Iterator[str]:
    from explorer.display.labels import Form, label_of
    from explorer.display.text import counted

    vocabulary, forms = tokenizer.vocabulary, (Form.TEXT, Form.G_FORM, Form.HEX)
    header = ("Id", "Text", "Ġ form" if vocabulary.byte_level else "Spelling", "Bytes")
    rows = {
        id: (str(id), *(label_of(tokenizer, id, form) for form in forms))
        for id in set(encoding.ids)
    }
    widths = [
        min(_WIDEST_COLUMN, max(map(console.width, column)))
        for column in zip(header, *rows.values(), strict=True)
    ]

    @cache
    def aligned(row: tuple[str, ...]) -> str:
        padded = (
            cell + " " * (w - console.width(cell)) for cell, w in zip(row, widths, strict=True)
        )
        return "  ".join(padded).rstrip()

    digits = len(str(len(encoding)))
    yield f"{'#':>{digits}}  {aligned(header)}"
    for number, id in enumerate(encoding.ids):
        yield f"{number:>{digits}}  {aligned(rows[id])}"
    totals = {"token": len(encoding), "character": len(text), "byte": len(text.encode())}
    summary = ", ".join(counted(number, noun) for noun, number in totals.items())
    yield f"\n{summary} ({console.safe(tokenizer.name)})"
