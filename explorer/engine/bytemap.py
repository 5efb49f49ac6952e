"""GPT-2's printable spelling of bytes, the Ġ form.

Bytes 33-126, 161-172 and 174-255 keep their code point. The other 68 count up from U+0100, so
space (the 33rd of them) is Ġ and newline is Ċ.
"""

import codecs

_KEPT = {*range(33, 127), *range(161, 173), *range(174, 256)}
_MOVED = [byte for byte in range(256) if byte not in _KEPT]

BYTE_CHARS = "".join(chr(b if b in _KEPT else 256 + _MOVED.index(b)) for b in range(256))
_BYTE_OF_CHAR = codecs.charmap_build(BYTE_CHARS)


def to_g_form(data: bytes) -> str:
    """b" the" is "Ġthe"."""
    return codecs.charmap_decode(data, "strict", BYTE_CHARS)[0]


def from_g_form(spelling: str) -> bytes | None:
    """The bytes that a Ġ form spells, or None if it holds any other character."""
    try:
        return codecs.charmap_encode(spelling, "strict", _BYTE_OF_CHAR)[0]
    except UnicodeEncodeError:
        return None


def hex_form(data: bytes) -> str:
    return data.hex(" ").upper()


def byte_spelling(byte: int) -> str:
    """How a vocabulary with byte fallback spells a single byte: <0xE4>."""
    return f"<0x{byte:02X}>"


BYTE_OF_SPELLING = {byte_spelling(byte): byte for byte in range(256)}
