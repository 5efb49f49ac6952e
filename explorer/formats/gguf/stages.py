"""The stages that only llama.cpp has: its own lowercasing, and its way of reading text as BERT."""

import unicodedata
from dataclasses import dataclass

from explorer.engine import unicode
from explorer.engine.arrays import Mask
from explorer.engine.segments import Segments
from explorer.engine.stages import normalizers
from explorer.engine.stages.dialects import LLAMA_CPP
from explorer.engine.stages.pre_tokenizers import Behavior, WhitespaceSplit, split_at
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.translation import _


def _in_category(segments: Segments, *categories: str) -> Mask:
    return unicode.in_category(categories, LLAMA_CPP.unicode)[segments.codes]


@dataclass(frozen=True)
class SimpleLowercase(Stage):
    """Lowercases each character to one character, so İ becomes i with no dot added."""

    def apply(self, segments: Segments) -> Segments:
        lower = unicode.lowercase()
        return segments.map_chars(lambda c: lower.get(c, c)[0], ~_in_category(segments, "Cn"))

    def describe(self) -> str:
        return _("lowercase")


@dataclass(frozen=True)
class BaseLetters(Stage):
    """Keeps the first character of each decomposition, so a Hangul syllable loses its vowel."""

    def apply(self, segments: Segments) -> Segments:
        assigned = ~_in_category(segments, "Cn")
        segments = segments.map_chars(lambda c: unicodedata.normalize("NFD", c)[0], assigned)
        return segments.without(_in_category(segments, "M"))

    def describe(self) -> str:
        return _("keep each character's base letter, delete combining marks")


@dataclass(frozen=True)
class DeleteControls(Stage):
    def apply(self, segments: Segments) -> Segments:
        space = unicode.char_set("space")[segments.codes]
        control = _in_category(segments, "Cc", "Cf", "Co") & ~space
        return segments.without(control | (segments.codes == 0xFFFD))

    def describe(self) -> str:
        return _("delete control characters")


@dataclass(frozen=True)
class BertWords(Stage):
    def apply(self, segments: Segments) -> Segments:
        segments = WhitespaceSplit().apply(segments)
        alone = _in_category(segments, "P") | normalizers.is_han(segments.codes)
        alone |= _in_category(segments, "S") & (segments.codes < 0x7F)
        return normalizers.Prepend(SPACE_MARK).apply(split_at(segments, alone, Behavior.ISOLATED))

    def describe(self) -> str:
        return _("cut at white space, punctuation and Han characters, put ▁ before each word")

    @property
    def space_mark(self) -> str:
        return SPACE_MARK
