"""Writes a token for a reader: as text, in Ġ form or as hex."""

from enum import StrEnum

from explorer.display.text import shortened, visible
from explorer.engine.bytemap import hex_form
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import N_


class Form(StrEnum):
    """The values are stored in the workspace."""

    TEXT = "text"
    G_FORM = "g-form"  # the vocabulary's own spelling, which is Ġ form if it is byte-level
    HEX = "hex"


FORM_NAMES = {Form.TEXT: N_("Text"), Form.G_FORM: N_("Ġ form"), Form.HEX: N_("Hex")}


def token_label(data: bytes, spelling: str, form: Form = Form.TEXT, longest: int = 0) -> str:
    """The token made visible, in at most `longest` characters if that is given.

    >>> [token_label(b" \\xc3", "ĠÃ", form) for form in Form]
    ['␣‹C3›', 'ĠÃ', '20 C3']
    """
    if longest:
        enough = 4 * longest + 4  # a token can be megabytes long
        return shortened(token_label(data[:enough], spelling[:enough], form), longest)
    if form is Form.HEX:
        return hex_form(data)
    return visible(spelling if form is Form.G_FORM else data)


def tile_label(data: bytes, longest: int = 40) -> tuple[str, bool]:
    """What a tile says, and whether that is hex: text for whole characters, else plain hex.

    >>> tile_label(" 你".encode()), tile_label(b" \\xe4\\xbd")
    (('␣你', False), ('20 E4 BD', True))
    """
    is_hex = data.decode(errors="replace").encode() != data
    return token_label(data, "", Form.HEX if is_hex else Form.TEXT, longest), is_hex


def label_of(tokenizer: Tokenizer, token_id: int, form: Form = Form.TEXT, longest: int = 0) -> str:
    vocabulary = tokenizer.vocabulary
    return token_label(vocabulary.bytes_of(token_id), vocabulary.spelling(token_id), form, longest)


def step_label(tokenizer: Tokenizer, token_id: int) -> str:
    """A short label in the form that shows a model's steps best.

    That is the spelling, with its ▁ or ##. A byte-level token is text if it is whole characters,
    and hex if not.
    """
    if tokenizer.vocabulary.byte_level:
        return tile_label(tokenizer.vocabulary.bytes_of(token_id))[0]
    return label_of(tokenizer, token_id, Form.G_FORM, 40)
