"""The normalizers of tokenizer.json. Those built on a character map are in charsmap.py."""

import unicodedata
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal

import numpy as np

from explorer.engine import unicode
from explorer.engine.arrays import Ints, Mask, code_points, utf8_widths
from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.segments import Segments
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.stage import Stage, apply_all, in_order, listed
from explorer.engine.unicode import char_set
from explorer.translation import _, pgettext

_members = cache(unicode.members)
_category = cache(partial(unicode.in_category, version="16"))
_BYTE_CODES = code_points(BYTE_CHARS)


def is_han(codes: Ints) -> Mask:
    """The ideographs that BERT treats as words. 2B820-2B91F is missing from its list."""
    han = "3400-4DBF 4E00-9FFF F900-FAFF 20000-2A6DF 2A700-2B81F 2B920-2CEAF 2F800-2FA1F"
    return _members(han)[codes]


@dataclass(frozen=True)
class Unicode(Stage):
    """A normal form, with the reference's old tables: newer characters are left alone."""

    form: Literal["NFC", "NFD", "NFKC", "NFKD"]
    recent: bool = False  # as in tokenizers 1.0, the newer characters too, where Python has them

    def apply(self, segments: Segments) -> Segments:
        if unicodedata.is_normalized(self.form, segments.text):
            return segments
        # Unicode promises that characters, once assigned, normalize alike in every later version.
        normalize = partial(unicodedata.normalize, self.form)
        known = char_set("normal-known")
        trailing = char_set("normal-trailing")
        if self.recent:
            known, trailing = np.ones_like(known), trailing | _category("M")
        joins = trailing[segments.codes] & ~segments.first
        joins[1:] &= known[segments.codes[:-1]]
        edges = np.append(np.flatnonzero(~joins), len(segments))
        long = np.diff(edges) > 1
        segments = segments.rewrite(edges[:-1][long], edges[1:][long], normalize)
        return segments.map_chars(normalize, known[segments.codes])

    def describe(self) -> str:
        return f"Unicode {self.form}"


@dataclass(frozen=True)
class Lowercase(Stage):
    def apply(self, segments: Segments) -> Segments:
        table = unicode.lowercase()
        return segments.map_chars(lambda char: table.get(char, char))

    def describe(self) -> str:
        return pgettext("what a stage does", "lowercase")


@dataclass(frozen=True)
class Strip(Stage):
    left: bool = True
    right: bool = True

    def apply(self, segments: Segments) -> Segments:
        at_start, at_end = segments.edge_runs(char_set("space")[segments.codes])
        return segments.without(at_start & self.left | at_end & self.right)

    def describe(self) -> str:
        return _("strip white space from the ends")


@dataclass(frozen=True)
class StripAccents(Stage):
    def apply(self, segments: Segments) -> Segments:
        return segments.without(char_set("mark")[segments.codes])

    def describe(self) -> str:
        return _("delete combining marks")


@dataclass(frozen=True)
class Replace(Stage):
    pattern: Pattern
    content: str

    def apply(self, segments: Segments) -> Segments:
        starts, ends, segment = self.pattern.find(segments)
        empty = starts == ends
        if empty.any():
            return self._with_insertions(segments, starts, ends, segment)
        leading = segments.leading.copy()
        leading[starts] = leading[ends - 1]  # the reference aligns with the last one matched
        choice = np.zeros(len(starts), np.int64)
        return replace(segments, leading=leading).splice(starts, ends, [self.content], choice)

    def _with_insertions(
        self, segments: Segments, starts: Ints, ends: Ints, segment: Ints
    ) -> Segments:
        """Give each empty match a character of its own to replace."""
        empty = starts == ends
        last = empty & (starts == segments.bounds[segment + 1])
        segments = segments.insert(starts[last] - 1, " ", after=True)
        shift = np.cumsum(last) - last
        segments = segments.insert((starts + shift)[empty & ~last], " ")
        shift = np.cumsum(empty) - empty
        choice = np.zeros(len(starts), np.int64)
        return segments.splice(starts + shift, ends + shift + empty, [self.content], choice)

    def describe(self) -> str:
        return _("replace “{pattern}” with “{text}”").format(
            pattern=self.pattern.source, text=self.content
        )

    @property
    def local(self) -> bool:
        return self.pattern.local

    @property
    def space_mark(self) -> str:
        return self.content if self.pattern.source == " " else ""


@dataclass(frozen=True)
class Prepend(Stage):
    text: str

    def apply(self, segments: Segments) -> Segments:
        return segments.insert(segments.bounds[:-1], self.text)

    def describe(self) -> str:
        return _("put “{text}” in front").format(text=self.text)


@dataclass(frozen=True)
class ByteMap(Stage):
    """Spell each character as the Ġ form of its bytes. tokenizer.json calls this ByteLevel."""

    def apply(self, segments: Segments) -> Segments:
        data = np.frombuffer(segments.text.encode(), np.uint8)
        opens = data & 0xC0 != 0x80
        source = np.cumsum(opens) - 1
        result = segments.take(source)
        # A character that is still as wide as it was typed hands one byte of its span to each.
        own = (segments.ends - segments.starts == utf8_widths(segments.codes)).take(source)
        index = np.arange(len(data), dtype=np.int32)
        starts = result.starts + own * (index - np.maximum.accumulate(index * opens))
        ends = np.where(own, starts + 1, result.ends)
        return replace(result, codes=_BYTE_CODES.take(data), starts=starts, ends=ends)

    def describe(self) -> str:
        return _("spell the bytes in Ġ form")


@dataclass(frozen=True)
class Nmt(Stage):
    def apply(self, segments: Segments) -> Segments:
        segments = segments.without(_members("1-8 B E-1F 7F 8F 9F")[segments.codes])
        spaces = _members("9 A C D 1680 200B-200F 2028 2029 2581 FEFF FFFD")
        return segments.swap(spaces[segments.codes], " ")

    def describe(self) -> str:
        return _("delete control characters and turn invisible ones into spaces")


@dataclass(frozen=True)
class Bert(Stage):
    clean_text: bool = True
    handle_chinese_chars: bool = True
    strip_accents: bool = True
    lowercase: bool = True

    def apply(self, segments: Segments) -> Segments:
        if self.clean_text:
            segments = segments.without(char_set("bert-control")[segments.codes])
            segments = segments.swap(char_set("space")[segments.codes], " ")
        if self.handle_chinese_chars:
            segments = segments.map_chars(" {} ".format, is_han(segments.codes))
        if self.strip_accents:
            segments = Unicode("NFD").apply(segments)
            segments = segments.without(char_set("bert-accent")[segments.codes])
        return Lowercase().apply(segments) if self.lowercase else segments

    def describe(self) -> str:
        steps = {
            _("delete control characters"): self.clean_text,
            _("put spaces around Han characters"): self.handle_chinese_chars,
            _("strip accents"): self.strip_accents,
            pgettext("what a stage does", "lowercase"): self.lowercase,
        }
        return listed(step for step, used in steps.items() if used)


@dataclass(frozen=True)
class KeepingTheStart(Stage):
    """Normalizers after which a text starts at whichever character comes first.

    So it is in tokenizers 1.0. In 0.23, deleting the first character leaves no start.
    """

    stages: tuple[Stage, ...]

    def apply(self, segments: Segments) -> Segments:
        result = apply_all(self.stages, segments)
        opening = np.isin(result.stretch, segments.stretch[segments.leading])
        return replace(result, leading=result.first & opening)

    def describe(self) -> str:
        return in_order(stage.describe() for stage in self.stages)

    @property
    def local(self) -> bool:
        return all(stage.local for stage in self.stages)

    @property
    def space_mark(self) -> str:
        return next((stage.space_mark for stage in self.stages if stage.space_mark), "")
