"""The totals of one tokenized text."""

from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import Ints, changes, runs
from explorer.engine.document import Document
from explorer.engine.encoding import Encoding
from explorer.engine.vocabulary import Kind
from explorer.progress import checkpoint

_WHITESPACE = np.isin(np.arange(256), list(b" \t\n\r"))


@dataclass(frozen=True)
class Counts:
    tokens: int
    characters: int
    bytes: int
    cut: int  # characters that more than one token has a part of
    unknown: int  # tokens
    dropped: int  # characters in no token, other than spaces, tabs and line ends


def count(document: Document) -> Counts:
    encoding, vocabulary = document.encoding, document.tokenizer.vocabulary
    data = np.frombuffer(document.data, np.uint8)
    opens_character = data & 0xC0 != 0x80
    starts, ends = filled_spans(encoding)
    checkpoint()
    dropped = _uncovered(len(data), starts, ends)
    return Counts(
        tokens=len(encoding),
        characters=int(np.count_nonzero(opens_character)),
        bytes=len(data),
        cut=len(cut_characters(document.data, starts, ends)),
        unknown=int(np.count_nonzero(vocabulary.kinds_of(encoding.id_array) == Kind.UNKNOWN)),
        dropped=int(np.count_nonzero(opens_character[dropped] & ~_WHITESPACE[data[dropped]])),
    )


def filled_spans(encoding: Encoding) -> tuple[Ints, Ints]:
    """The starts and ends of the tokens that are not inserted. Mostly that needs no copy."""
    starts, ends = encoding.starts, encoding.ends
    filled = starts < ends
    return (starts, ends) if filled.all() else (starts[filled], ends[filled])


def cut_characters(data: bytes, starts: Ints, ends: Ints) -> Ints:
    """Where each character that these tokens cut apart starts. No token may be empty."""
    array = np.frombuffer(data, np.uint8)
    inside = array[starts] & 0xC0 == 0x80
    inside[1:] |= starts[1:] < ends[:-1]
    cuts: Ints = starts[inside]
    for _ in range(3):
        cuts = cuts - (array[cuts] & 0xC0 == 0x80)
    return cuts[changes(cuts)]


def _uncovered(length: int, starts: Ints, ends: Ints) -> Ints:
    firsts = np.append(np.int32(0), ends)
    sizes = np.append(starts, np.int32(length)) - firsts
    return runs(firsts[sizes > 0], sizes[sizes > 0])
