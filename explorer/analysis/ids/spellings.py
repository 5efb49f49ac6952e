"""The ids of pasted tokens, given as spellings (Ġferry), decoded strings (" ferry") or bytes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.analysis.ids.records import Item
from explorer.display.text import shortened, visible
from explorer.engine.bytemap import BYTE_OF_SPELLING, byte_spelling, from_g_form, to_g_form
from explorer.engine.stages.stage import SPACE_MARK
from explorer.engine.vocabulary import Vocabulary
from explorer.translation import _, in_quotes

MARKED = re.compile(f"[ĠĊ{SPACE_MARK}]|##|<0x")  # what only a token's spelling holds


@dataclass(frozen=True)
class Row:
    """One sequence of a paste."""

    ids: list[int] | None  # None where only the bytes are known
    data: bytes | None = None  # the text, where the paste itself gives it
    notes: tuple[str, ...] = ()
    name: str = ""  # of its list
    labels: list[int] | None = None  # the training labels that were pasted with it


def look_up(items: Sequence[Item], vocabulary: Vocabulary) -> Row:
    """All strings of a row are read the same way, since "é" is both a text and a spelling."""
    spelled = [_id_of_spelling(item, vocabulary) for item in items]
    ids = [id for id in spelled if id is not None]
    if len(ids) == len(items) and not _garbled(items, ids, vocabulary):
        return Row(ids)
    parts = [_decoded_bytes(item, vocabulary) for item in items]
    found = [
        item if isinstance(item, int) else _id_of_bytes(part, vocabulary)
        for item, part in zip(items, parts, strict=True)
    ]
    lossy = any(isinstance(item, str) and "\ufffd" in item for item in items)
    if None not in found and not lossy:
        notes = []
        if len(ids) == len(items):
            notes.append(
                _("The tokens are read as decoded text, since as Ġ form they are not UTF-8.")
            )
        return Row([id for id in found if id is not None], b"".join(parts), tuple(notes))
    if len(ids) == len(items):
        return Row(ids)
    if lossy:
        note = _("A token was printed as �, which hides its bytes, so there is a text but no ids.")
        return Row(None, b"".join(parts), (note,))
    strings = "".join(item for item in items if isinstance(item, str))
    as_g_form = from_g_form(strings)  # None if there is a space in them
    decoded = not MARKED.search(strings) and (as_g_form is None or not is_utf8(as_g_form))
    if not decoded:
        g_form = SPACE_MARK not in strings and (vocabulary.byte_level or "Ġ" in strings)
        parts = [
            _spelled_bytes(item, g_form) if isinstance(item, str) else part
            for item, part in zip(items, parts, strict=True)
        ]
    missing = items[(found if None in found and (decoded or not strings) else spelled).index(None)]
    note = _("{token} is not spelled as a token of this vocabulary, so there is a text but no ids.")
    return Row(None, b"".join(parts), (note.format(token=item_in_quotes(missing)),))


def item_in_quotes(item: Item) -> str:
    return in_quotes(shortened(visible((str(item) if isinstance(item, int) else item)[:80]), 40))


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def _garbled(items: Sequence[Item], ids: list[int], vocabulary: Vocabulary) -> bool:
    """Whether strings with no sign of being spellings give broken text when read as such."""
    strings = "".join(item for item in items if isinstance(item, str))
    if not vocabulary.byte_level or strings.isascii() or MARKED.search(strings):
        return False
    return not is_utf8(b"".join(vocabulary.bytes_of(id) for id in ids if id in vocabulary))


def _id_of_spelling(item: Item, vocabulary: Vocabulary) -> int | None:
    if isinstance(item, int):
        return item
    return vocabulary.id_of(item) if isinstance(item, str) else None


def _id_of_bytes(data: bytes, vocabulary: Vocabulary) -> int | None:
    text = data.decode(errors="surrogateescape")
    spellings = [text.replace(" ", vocabulary.space_mark or " "), text]
    if vocabulary.byte_level:
        spellings.insert(0, to_g_form(data))
    if len(data) == 1:
        spellings.append(byte_spelling(data[0]))
    ids = map(vocabulary.id_of, spellings)
    return next((id for id in ids if id is not None and vocabulary.bytes_of(id) == data), None)


def _decoded_bytes(item: Item, vocabulary: Vocabulary) -> bytes:
    if isinstance(item, int):
        return vocabulary.bytes_of(item) if item in vocabulary else b""
    if isinstance(item, bytes):
        return item
    return bytes([BYTE_OF_SPELLING[item]]) if item in BYTE_OF_SPELLING else _utf8(item)


def _spelled_bytes(word: str, g_form: bool) -> bytes:
    if word in BYTE_OF_SPELLING:
        return bytes([BYTE_OF_SPELLING[word]])
    return (g_form and from_g_form(word)) or _utf8(word.replace(SPACE_MARK, " "))


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
