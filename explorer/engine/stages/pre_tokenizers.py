"""Pre-tokenizers cut the segments further. No token ever crosses a cut."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Literal

import numpy as np

from explorer.engine import unicode
from explorer.engine.arrays import Ints, Mask, changes, code_points, runs
from explorer.engine.segments import Segments
from explorer.engine.stages.normalizers import ByteMap
from explorer.engine.stages.patterns import GPT2, NAMED, Pattern
from explorer.engine.stages.stage import SPACE_MARK, Stage, in_order, listed
from explorer.engine.unicode import char_set
from explorer.translation import _, ngettext

_GPT2 = Pattern(GPT2)


@cache
def _recent_punctuation() -> Mask:
    return unicode.in_category("P", "16") | unicode.members("21-2F 3A-40 5B-60 7B-7E")


class Behavior(StrEnum):
    """What becomes of a delimiter. With "-" in "a--b":"""

    REMOVED = "Removed"  # a b
    ISOLATED = "Isolated"  # a - - b
    MERGED_WITH_PREVIOUS = "MergedWithPrevious"  # a- - b
    MERGED_WITH_NEXT = "MergedWithNext"  # a - -b
    CONTIGUOUS = "Contiguous"  # a -- b


def _split(
    segments: Segments, delimiter: Mask, edge: Mask, empty: Ints | None, how: Behavior
) -> Segments:
    """Cut at the edges between segments, except where the behaviour joins two of them.

    `delimiter` marks the characters of the delimiter segments. No join crosses an empty match.
    """
    before = np.roll(delimiter, 1)
    joined = {
        Behavior.MERGED_WITH_PREVIOUS: delimiter & ~before,
        Behavior.MERGED_WITH_NEXT: before & ~delimiter,
        Behavior.CONTIGUOUS: before == delimiter,
    }.get(Behavior(how))
    if joined is not None:
        if empty is not None:
            joined[empty] = False
        edge = edge & ~joined
    segments = segments.cut(edge)
    return segments.without(delimiter) if how == Behavior.REMOVED else segments


def split_at(segments: Segments, delimiter: Mask, how: Behavior) -> Segments:
    """Split with each marked character as a delimiter of its own."""
    return _split(segments, delimiter, delimiter | np.roll(delimiter, 1), None, how)


@dataclass(frozen=True)
class Split(Stage):
    pattern: Pattern
    behavior: Behavior = Behavior.ISOLATED
    invert: bool = False  # the delimiters are what lies between the matches

    def apply(self, segments: Segments) -> Segments:
        edge = np.zeros(len(segments) + 1, np.bool_)
        if self.behavior == Behavior.ISOLATED and (cuts := self.pattern.cuts(segments)) is not None:
            edge[cuts] = True
            return segments.cut(edge[:-1])
        starts, ends, _segment = self.pattern.find(segments)
        edge[starts] = edge[ends] = True
        matched = np.ones(len(segments), np.bool_)
        if (ends - starts).sum() < len(segments):
            matched[:] = False
            matched[runs(starts, ends - starts)] = True
        empty = starts[(starts == ends) & (starts < len(segments))]
        return _split(segments, matched != self.invert, edge[:-1], empty, self.behavior)

    def describe(self) -> str:
        names = [name for name, source in NAMED.items() if source == self.pattern.source]
        if not names:
            return _("split by the pattern {pattern}").format(pattern=self.pattern.source)
        return _("split by the {name} pattern {pattern}").format(
            name=names[0], pattern=self.pattern.source
        )

    @property
    def local(self) -> bool:
        return self.pattern.local


@dataclass(frozen=True)
class ByteLevel(Stage):
    add_prefix_space: bool = False
    use_regex: bool = True

    def apply(self, segments: Segments) -> Segments:
        if self.add_prefix_space:
            segments = segments.insert(np.flatnonzero(segments.first & (segments.codes != 32)), " ")
        if self.use_regex:
            segments = Split(_GPT2).apply(segments)
        return ByteMap().apply(segments)

    def describe(self) -> str:
        steps = {
            _("put a space in front"): self.add_prefix_space,
            Split(_GPT2).describe(): self.use_regex,
            ByteMap().describe(): True,
        }
        return in_order(step for step, used in steps.items() if used)


@dataclass(frozen=True)
class Metaspace(Stage):
    replacement: str = SPACE_MARK
    prepend_scheme: Literal["always", "first", "never"] = "always"
    split: bool = True

    def apply(self, segments: Segments) -> Segments:
        mark = ord(self.replacement)
        segments = segments.swap(segments.codes == 32, self.replacement)
        if self.prepend_scheme != "never":
            bare = segments.first & (segments.codes != mark)
            if self.prepend_scheme == "first":
                bare &= segments.leading
            segments = segments.insert(np.flatnonzero(bare), self.replacement)
        return segments.cut(segments.codes == mark) if self.split else segments

    def describe(self) -> str:
        steps = {
            _("write spaces as {mark}").format(mark=self.replacement): True,
            # Translators: "one" and "each" are the mark that stands for a space, ▁.
            _("put one in front"): self.prepend_scheme != "never",
            _("cut before each"): self.split,
        }
        return listed(step for step, used in steps.items() if used)

    @property
    def space_mark(self) -> str:
        return self.replacement


@dataclass(frozen=True)
class JoinedWords(Stage):
    """Drops all white space and starts each word with the mark, without cutting."""

    replacement: str = SPACE_MARK
    prepend_scheme: Literal["always", "first", "never"] = "always"

    def apply(self, segments: Segments) -> Segments:
        space = char_set("space")[segments.codes]
        opening = np.isin(segments.stretch, segments.stretch[segments.leading])[~space]
        in_front = opening if self.prepend_scheme == "first" else self.prepend_scheme == "always"
        words = segments.without(space)
        wanted = np.where(words.first, in_front, np.roll(space, 1)[~space])
        bare = wanted & (words.codes != ord(self.replacement))
        return words.insert(np.flatnonzero(bare), self.replacement)

    def describe(self) -> str:
        return _("write each run of white space as one {mark}").format(mark=self.replacement)

    @property
    def space_mark(self) -> str:
        return self.replacement


@dataclass(frozen=True)
class Whitespace(Stage):
    def apply(self, segments: Segments) -> Segments:
        return WhitespaceSplit().apply(segments.cut(changes(char_set("word")[segments.codes])))

    def describe(self) -> str:
        return _("keep runs of word characters and runs of other signs, drop white space")


@dataclass(frozen=True)
class WhitespaceSplit(Stage):
    def apply(self, segments: Segments) -> Segments:
        return split_at(segments, char_set("space")[segments.codes], Behavior.REMOVED)

    def describe(self) -> str:
        return _("cut at white space and drop it")


@dataclass(frozen=True)
class CharDelimiterSplit(Stage):
    delimiter: str

    def apply(self, segments: Segments) -> Segments:
        return split_at(segments, segments.codes == ord(self.delimiter), Behavior.REMOVED)

    def describe(self) -> str:
        return _("cut at “{delimiter}” and drop it").format(delimiter=self.delimiter)


@dataclass(frozen=True)
class Punctuation(Stage):
    behavior: Behavior = Behavior.ISOLATED
    recent: bool = False  # by Unicode 16, as in tokenizers 1.0

    def apply(self, segments: Segments) -> Segments:
        signs = _recent_punctuation() if self.recent else char_set("punctuation")
        return split_at(segments, signs[segments.codes], self.behavior)

    def describe(self) -> str:
        return {
            Behavior.MERGED_WITH_PREVIOUS: _("cut after punctuation"),
            Behavior.MERGED_WITH_NEXT: _("cut before punctuation"),
        }.get(self.behavior, _("cut at punctuation"))


@dataclass(frozen=True)
class Digits(Stage):
    individual_digits: bool = False

    def apply(self, segments: Segments) -> Segments:
        how = Behavior.ISOLATED if self.individual_digits else Behavior.CONTIGUOUS
        return split_at(segments, char_set("numeric")[segments.codes], how)

    def describe(self) -> str:
        return _("cut around each digit") if self.individual_digits else _("cut around numbers")


@dataclass(frozen=True)
class FixedLength(Stage):
    length: int = 5

    def apply(self, segments: Segments) -> Segments:
        place = np.arange(len(segments)) - segments.run_starts(segments.segment)
        return segments.cut(place % self.length == 0)

    def describe(self) -> str:
        return ngettext(
            "cut every {count} character", "cut every {count} characters", self.length
        ).format(count=self.length)

    @property
    def local(self) -> bool:
        return False


@dataclass(frozen=True)
class UnicodeScripts(Stage):
    def apply(self, segments: Segments) -> Segments:
        segments = segments.without(segments.edge_runs(unicode.scripts()[segments.codes] == 0)[0])
        script = unicode.scripts()[segments.codes]
        latest = np.maximum.accumulate(np.arange(len(segments)) * (script > 0))
        return segments.cut(changes(script[latest]))

    def describe(self) -> str:
        return _("cut where the script changes")


@dataclass(frozen=True)
class WordBoundaries(Stage):
    """For a model that reads the whole text at once: cuts that cannot change its result.

    It cuts between words and after line breaks, unless some token holds the two characters side
    by side. That keeps the work per edit, and each explanation, to the size of a word.
    """

    mark: str
    mark_ends_words: bool
    joined: frozenset[str]  # the pairs of characters around such a place that some token holds
    cuts_lines: bool

    @classmethod
    def of(
        cls, tokens: list[str], mark: str, *, mark_ends_words: bool, cuts_lines: bool
    ) -> "WordBoundaries":
        bare = cls(mark, mark_ends_words, frozenset(), cuts_lines)
        inside = Segments.of(tokens)
        places = np.flatnonzero(bare._places(inside)).tolist()
        joined = frozenset(inside.text[at - 1 : at + 1] for at in places)
        return cls(mark, mark_ends_words, joined, cuts_lines)

    def _places(self, segments: Segments) -> Mask:
        marked = segments.codes == ord(self.mark)
        places: Mask = changes(marked) & (marked != self.mark_ends_words)
        if self.cuts_lines:
            places |= np.roll(segments.codes == 10, 1)
        return places & ~segments.first

    def apply(self, segments: Segments) -> Segments:
        places = self._places(segments)
        if self.joined:
            pairs = code_points("".join(self.joined)).view(np.int64)
            at = np.flatnonzero(places)
            around = np.column_stack((segments.codes[at - 1], segments.codes[at])).astype(np.int32)
            places[at] = ~np.isin(around.view(np.int64).ravel(), pairs)
        return segments.cut(places)

    def describe(self) -> str:
        return _("no split: the words are only shown apart where no token could cross")
