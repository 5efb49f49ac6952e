"""The three ways to write a token on a tile."""

import unicodedata

from explorer.display.text import visible
from explorer.engine.bytemap import hex_form
from explorer.training.scene import Show, Token

_LONGEST = 48  # characters


def _fitted(text: str) -> str:
    if len(text) > _LONGEST:
        text = text[: _LONGEST - 1] + "…"
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u200e\u2068{text}\u2069"  # or "a + b → ab" would be drawn in another order
    return text


def as_text(token: Token) -> str:
    return _fitted(visible(token.data[: 4 * _LONGEST + 4]))


def as_g_form(token: Token) -> str:
    return _fitted(visible(token.spelling[: _LONGEST + 1]))


def as_hex(token: Token) -> str:
    return _fitted(hex_form(token.data[:_LONGEST]))


FORMS: dict[str, Show] = {"Text": as_text, "Ġ form": as_g_form, "Hex": as_hex}
