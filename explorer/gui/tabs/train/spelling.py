"""Labels the tokens of a training run."""

import unicodedata

from explorer.display.labels import Form, token_label
from explorer.training.scene import Token

_LONGEST = 48  # characters


def tile_label(token: Token, form: Form = Form.TEXT) -> str:
    text = token_label(token.data, token.spelling, form, _LONGEST)
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u200e\u2068{text}\u2069"  # or "a + b → ab" would be drawn in another order
    return text
