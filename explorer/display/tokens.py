"""One token of a text, described for a reader, and runs of tokens as text to copy."""

import json
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from explorer.display.characters import characters_in, code_point
from explorer.display.labels import Form, tile_label, token_label
from explorer.display.text import shortened, visible
from explorer.engine.document import Document
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks
from explorer.translation import _


class Look(Enum):
    PLAIN = auto()
    SPECIAL = auto()
    UNKNOWN = auto()
    INSERTED = auto()


NO_SUCH_TOKEN = "(?)"
_LOOKS: dict[int, Look] = {Kind.SPECIAL: Look.SPECIAL, Kind.UNKNOWN: Look.UNKNOWN}


def look_of(kind: int, empty: bool) -> Look:
    if empty:
        return Look.INSERTED
    return _LOOKS.get(kind, Look.PLAIN)


class Token(NamedTuple):
    id: int
    start: int
    end: int
    spelling: str
    bytes: bytes
    look: Look

    @classmethod
    def at(cls, document: Document, index: int) -> "Token":
        encoding, vocabulary = document.encoding, document.tokenizer.vocabulary
        id = encoding.id_array.item(index)
        start, end = encoding.starts.item(index), encoding.ends.item(index)
        if id not in vocabulary:  # a pasted one
            return cls(id, start, end, NO_SUCH_TOKEN, b"", Look.UNKNOWN)
        look = look_of(vocabulary.kinds.item(id), start == end)
        return cls(id, start, end, vocabulary.spelling(id), vocabulary.bytes_of(id), look)

    @property
    def text(self) -> str:
        return tile_label(self.bytes, 0)[0]

    @property
    def hex(self) -> str:
        return token_label(self.bytes, self.spelling, Form.HEX)


def remark(token: Token, data: bytes) -> str:
    """What is out of the ordinary about this token, if anything is."""
    if token.look is Look.INSERTED:
        return _("Inserted by the tokenizer: it is not in the text")
    typed = data[token.start : token.end]
    shown = shortened(visible(typed[:200]), 30)
    if token.look is Look.UNKNOWN and not token.bytes:
        return _("The vocabulary has no token with this id")
    if token.look is Look.UNKNOWN:
        return _("Unknown: the vocabulary cannot spell {shown}").format(shown=shown)
    if token.look is Look.SPECIAL:
        return _("A special token, read from the text")
    if parts := partial_characters(token, data):
        return "\n".join(parts)
    if typed.strip(b" ") != token.bytes.strip(b" "):
        return _("Comes from {shown} in the text").format(shown=shown)
    return ""


def partial_characters(token: Token, data: bytes) -> list[str]:
    """Describes each character that the token cuts: "First 2 of the 3 bytes of 你 (U+4F60)"."""
    if token.start == token.end:
        return []
    edges = {
        *characters_in(data, token.start, token.start + 1),
        *characters_in(data, token.end - 1, token.end),
    }
    parts = []
    for start, end, character in sorted(edges):
        first, last = max(start, token.start), min(end, token.end)
        if last - first < end - start:
            if first == start:
                part = _("First {count} of the {size} bytes of {character} ({code})")
            elif last == end:
                part = _("Last {count} of the {size} bytes of {character} ({code})")
            else:
                part = _("Middle {count} of the {size} bytes of {character} ({code})")
            shown, code = visible(character), code_point(character)
            parts.append(
                part.format(count=last - first, size=end - start, character=shown, code=code)
            )
    return parts


def _tokens(document: Document, indices: range) -> Iterator[Token]:
    for block in blocks(len(indices), 500):
        yield from (Token.at(document, index) for index in indices[block])


def _as_json(tokens: Iterator[Token]) -> str:
    rows = (
        {"id": each.id, "token": each.spelling, "hex": each.hex, "span": [each.start, each.end]}
        for each in tokens
    )
    return "[" + ",\n ".join(json.dumps(row, ensure_ascii=False) for row in rows) + "]"


COPY_FORMATS: dict[str, Callable[[Iterator[Token]], str]] = {
    "spellings": lambda tokens: " ".join(token.spelling for token in tokens),
    "hex": lambda tokens: " | ".join(token.hex for token in tokens),
    "json": _as_json,
}


def copy_as(form: str, document: Document, indices: range) -> str:
    return COPY_FORMATS[form](_tokens(document, indices))
