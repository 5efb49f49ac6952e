"""Rows of tiles over the symbols of a pre-token: the layout in which a trace is shown."""

from dataclasses import dataclass

from explorer.display.labels import step_label
from explorer.display.text import visible
from explorer.engine.models.model import Token
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace


@dataclass(frozen=True)
class Tile:
    text: str
    start: int  # with `end`: the columns that it covers
    end: int
    note: str = ""
    index: int | None = None  # in the encoding, if it became a token
    missing: bool = False  # the vocabulary has no such token


@dataclass(frozen=True)
class TileRow:
    tiles: tuple[Tile, ...]
    caption: str = ""
    heading: str = ""  # stands above the row


def symbol_label(tokenizer: Tokenizer, trace: PreTokenTrace, symbol: Token) -> str:
    """The token's label, or the symbol's text: SentencePiece also merges what is no token."""
    token_id, start, end = symbol
    known = token_id in tokenizer.vocabulary
    return step_label(tokenizer, token_id) if known else visible(trace.text[start:end])
