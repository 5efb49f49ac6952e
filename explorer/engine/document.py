"""A text with its encoding, kept up to date through edits without encoding it all again."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, changes
from explorer.engine.encoding import Encoding
from explorer.engine.tokenizer import Tokenizer, well_formed

_MARGIN = 4  # pre-tokens; the known patterns look at most two ahead
_QUICK_BYTES = 12_000  # how much text around an edit is encoded before the answer is put off


class Edit(NamedTuple):
    """A replacement in a text. Its offsets are in bytes, at the boundaries of characters."""

    at: int
    removed: int
    inserted: bytes

    @classmethod
    def between(cls, old: bytes, new: bytes) -> "Edit":
        """The one edit that turns a UTF-8 text into another."""
        a, b = np.frombuffer(old, np.uint8), np.frombuffer(new, np.uint8)
        head = _shared(a, b)
        head = min(char_start(old, head), char_start(new, head))
        tail = _shared(a[head:][::-1], b[head:][::-1])
        while tail and old[-tail] & 0xC0 == 0x80:
            tail -= 1
        return cls(head, len(old) - head - tail, new[head : len(new) - tail])


@dataclass(frozen=True, eq=False)
class Document:
    tokenizer: Tokenizer
    data: bytes
    encoding: Encoding
    parse_special: bool = True
    add_special: bool = False
    exact: bool = True  # if not, the encoding is provisional until `settled`
    kept: tuple[int, int] = (0, 0)  # how many tokens at each end the last edit did not encode

    @classmethod
    def of(
        cls,
        tokenizer: Tokenizer,
        text: str | bytes,
        parse_special: bool = True,
        add_special: bool = False,
    ) -> "Document":
        data = text if isinstance(text, bytes) else well_formed(text).encode()
        encoding = tokenizer.encode_utf8(data, parse_special, add_special)
        return cls(tokenizer, data, encoding, parse_special, add_special)

    def settled(self) -> "Document":
        if self.exact:
            return self
        return Document.of(self.tokenizer, self.data, self.parse_special, self.add_special)

    @property
    def body(self) -> range:
        """The tokens without the added BOS and EOS."""
        before, after = self.tokenizer.prefix_ids, self.tokenizer.suffix_ids
        if not self.add_special:
            before = after = ()
        return range(len(before), len(self.encoding) - len(after))

    def anchors(self, start: int, end: int) -> Ints:
        """The tokens in these bytes at which encoding can start afresh.

        Each opens a pre-token at a new byte.
        """
        body = self.encoding[self.body.start : self.body.stop]
        first, stop = body.starts.searchsorted(np.array([start, end + 1], np.int32))
        near = body[first:stop]
        return np.flatnonzero(near.opens & changes(near.starts)) + (self.body.start + int(first))

    def edited(self, edit: Edit, data: bytes | None = None) -> "Document":
        """`data` is the text after the edit, if the caller has it already."""
        if data is None:
            data = self.data[: edit.at] + edit.inserted + self.data[edit.at + edit.removed :]
        replaced, new, exact = _Patch(self, edit, data).result()
        encoding = self.encoding.spliced(replaced, new, len(data) - len(self.data))
        kept = replaced.start, len(self.encoding) - replaced.stop
        return replace(self, data=data, encoding=encoding, exact=exact, kept=kept)


class _Patch:
    """Encodes a window around an edit and finds where its tokens meet the old ones on both sides.

    On each side the window has three margins of whole pre-tokens. The outer one absorbs what the
    pipeline does at the ends of a text. The middle one must come out exactly as it was, which
    shows that the edit reaches no further; if it does not, the margins grow.
    """

    def __init__(self, document: Document, edit: Edit, data: bytes) -> None:
        self.document, self.edit, self.data = document, edit, data
        self.old, self.body = document.encoding, document.body
        self.growth = len(data) - len(document.data)

    def result(self) -> tuple[range, Encoding, bool]:
        """Some old tokens, those that take their place, and whether these are exact."""
        tokenizer, budget = self.document.tokenizer, _QUICK_BYTES + len(self.edit.inserted)
        sure = self.document.exact and tokenizer.local
        if len(self.data) <= budget and (not sure or len(self.data) < 200):
            return self.body, self._encode(0, len(self.data)), True
        # An added token may form across many pre-tokens, so the window must hold a whole one.
        reach, margin = tokenizer.longest_added, _MARGIN
        if tokenizer.normalizers and any(token.normalized for token in tokenizer.added_tokens):
            margin += reach
        at, resumes = self.edit.at, self.edit.at + self.edit.removed
        anchors = self.document.anchors(at - budget, resumes + budget)
        places = self.old.starts[anchors]
        left = int(places.searchsorted(np.int32(at - reach))) - 1
        right = int(places.searchsorted(np.int32(resumes + reach), "right"))
        while True:
            outer = left - 3 * margin, right + 3 * margin
            start = char_start(self.data, places[outer[0]]) if outer[0] > 0 else 0
            end = places[outer[1]] + self.growth if outer[1] < len(places) else len(self.data)
            if end - start > budget:
                return *self._provisional(), False
            new = self._encode(start, char_start(self.data, end))
            first, stop = self.body.start, self.body.stop
            begins: int | None = 0
            ends: int | None = len(new)
            if outer[0] > 0:
                first, last = anchors[[left - 2 * margin, left - margin]].tolist()
                begins = _find(new, self.old[first : last + 1])
            if outer[1] < len(places):
                stop, last = anchors[[right + margin, right + 2 * margin]].tolist()
                ends = _find(new, self.old[stop : last + 1].shifted(self.growth))
            if begins is not None and ends is not None:
                return range(first, stop), new[begins:ends], sure
            margin *= 3

    def _encode(self, start: int, end: int) -> Encoding:
        text = self.data[start:end].decode()
        return self.document.tokenizer.encode(text, self.document.parse_special).shifted(start)

    def _provisional(self) -> tuple[range, Encoding]:
        """Encode just the tokens that the edit touches, as if their neighbours were not there."""
        old = self.old[self.body.start : self.body.stop]
        start = char_start(self.document.data, max(self.edit.at - 64, 0))
        end = char_start(self.document.data, self.edit.at + self.edit.removed + 64)
        first = int(old.ends.searchsorted(np.int32(start), "right"))
        stop = max(int(old.starts.searchsorted(np.int32(end))), first)
        before = (old.starts[first - 1], old.ends[first - 1]) if first else (0, 0)
        after = (len(self.data),) * 2
        if stop < len(old):
            after = old.starts[stop] + self.growth, old.ends[stop] + self.growth
        start, end = max(before[1], start - 256), min(after[0], end + self.growth + 256)
        new = self._encode(char_start(self.data, start), char_start(self.data, end))
        # A neighbour may hold a part of the first or last character. Spans never run backwards.
        starts, ends = map(np.clip, (new.starts, new.ends), before, after)
        return self.body[first:stop], replace(new, starts=starts, ends=ends)


def char_start(data: bytes, at: int) -> int:
    """The start of the character that holds this byte, or the end of the text."""
    at = min(int(at), len(data))
    while 0 < at < len(data) and data[at] & 0xC0 == 0x80:
        at -= 1
    return at


def _find(encoding: Encoding, tokens: Encoding) -> int | None:
    """The place in the encoding of these tokens, with the same ids and spans."""
    at = int(np.searchsorted(encoding.starts, tokens.starts[0]))
    there = encoding[at : at + len(tokens)]
    return at if all(map(np.array_equal, there.arrays, tokens.arrays)) else None


def _shared(a: Ints, b: Ints) -> int:
    count = min(len(a), len(b))
    return int(np.append(a[:count] != b[:count], True).argmax())
