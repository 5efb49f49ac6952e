"""Rows of tiles over the symbols of a pre-token: the layout in which a trace is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.display.labels import step_label
from explorer.display.text import visible
from explorer.engine.models.model import Token
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace

MOST_TILES = 60  # in a row of the inspector


@dataclass(frozen=True)
class Tile:
    text: str
    start: int  # with `end`: the columns that it covers
    end: int
    note: str = ""
    index: int | None = None  # in the encoding, if it became a token
    missing: bool = False  # the vocabulary has no such token
    new: bool = False  # made by this row's step


@dataclass(frozen=True)
class TileRow:
    tiles: tuple[Tile, ...]
    caption: str = ""
    heading: str = ""  # stands above the row


@dataclass(frozen=True)
class Steps:
    """The short account of a trace that the inspector gives."""

    title: str = ""
    rows: tuple[TileRow, ...] = ()
    ending: str = ""
    replayable: bool = False  # Explain can play it step by step


def result_tiles(tokenizer: Tokenizer, trace: PreTokenTrace, index: int) -> tuple[Tile, ...]:
    """The pre-token's tokens, or those near the selected one, each as wide as its label."""
    tiles, end = [], 0
    for number, token_id in zip(trace.tokens, trace.ids, strict=True):
        if abs(number - index) <= MOST_TILES // 2:
            label = step_label(tokenizer, token_id)
            tiles.append(Tile(label, end, end := end + len(label), index=number))
    return tuple(tiles)


def symbol_tiles(
    tokenizer: Tokenizer, trace: PreTokenTrace, symbols: Sequence[Token], new: Token | None = None
) -> tuple[Tile, ...]:
    return tuple(
        Tile(symbol_label(tokenizer, trace, symbol), *symbol[1:], new=symbol == new)
        for symbol in symbols
    )


def symbol_label(tokenizer: Tokenizer, trace: PreTokenTrace, symbol: Token) -> str:
    """The token's label, or the symbol's text: SentencePiece also merges what is no token."""
    token_id, start, end = symbol
    known = token_id in tokenizer.vocabulary
    return step_label(tokenizer, token_id) if known else visible(trace.text[start:end])
