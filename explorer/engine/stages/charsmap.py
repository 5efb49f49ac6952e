"""SentencePiece's character map, and the two different ways in which libraries apply it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import regex

from explorer.engine.arrays import Ints, changes, present, runs, utf8_widths
from explorer.engine.segments import Segments
from explorer.engine.stages.stage import SPACE_MARK, Stage, listed
from explorer.engine.trie import Trie
from explorer.engine.unicode import char_set
from explorer.errors import ExplorerError
from explorer.translation import _

_LONGEST_KEY = 32  # characters; real maps stay under ten
_CLUSTER = regex.compile(r"\X")


class Charsmap:
    """A double-array trie over UTF-8 keys, followed by the NUL-terminated replacements."""

    def __init__(self, blob: bytes) -> None:
        size = int.from_bytes(blob[:4], "little")
        if blob and not 4 <= size <= len(blob) - 4:
            raise ExplorerError(_("Its character map is cut off."))
        self.blob = blob
        self._units: list[int] = np.frombuffer(blob[4:], "<u4", size // 4).tolist() or [0]
        self._values = blob[4 + size :]

    def walk(self, text: str) -> tuple[list[tuple[int, str]], bool]:
        """The keys that start the text, as (length, replacement); and whether one may go on."""
        units, found = self._units, list[tuple[int, str]]()
        at = _offset(units[0])
        try:
            for length, char in enumerate(text, 1):
                unit = 0
                for byte in char.encode():
                    at ^= byte
                    if not byte or at >= len(units) or (unit := units[at]) & 0x800000FF != byte:
                        return found, False
                    at ^= _offset(unit)
                if unit >> 8 & 1:
                    start = units[at] & 0x7FFFFFFF
                    found.append(
                        (length, self._values[start : self._values.index(0, start)].decode())
                    )
        except (IndexError, ValueError):
            raise ExplorerError(
                _("The vocabulary's character map is damaged. Download the file again.")
            ) from None
        return found, True

    def shortest(self, text: str) -> str:
        """The replacement of the shortest key that starts the text, or else the text."""
        found, _ = self.walk(text)
        return found[0][1] if found else text


def _offset(unit: int) -> int:
    return unit >> 10 << (unit >> 6 & 8)


@dataclass(frozen=True)
class Precompiled(Stage):
    """The map as tokenizers applies it.

    A grapheme cluster under six bytes that starts with a key is replaced whole, by the shortest
    key's value. All other characters are mapped one by one.
    """

    charsmap: Charsmap

    def apply(self, segments: Segments) -> Segments:
        starts, ends = self._short_clusters(segments)
        ends_at = np.arange(1, len(segments) + 1)
        ends_at[starts] = ends
        single = np.ones(len(segments), np.bool_)
        single[runs(starts, ends - starts)] = False
        keys = [
            code for code in present(segments.codes).tolist() if self.charsmap.walk(chr(code))[0]
        ]
        at = np.union1d(np.flatnonzero(single & np.isin(segments.codes, keys)), starts)
        result = segments.rewrite(at, ends_at[at], self.charsmap.shortest)
        # The reference loses track of deleted leading characters: their successor leads instead.
        led = np.isin(result.segment, segments.segment[segments.leading & segments.first])
        return replace(result, leading=result.leading | (result.first & led))

    def _short_clusters(self, segments: Segments) -> tuple[Ints, Ints]:
        """The clusters of several characters, under six bytes, that start with a key."""
        codes, text = segments.codes, segments.text
        joins = char_set("extender")[codes]
        joins[1:] &= ~char_set("cluster-control")[codes[:-1]]
        joins[1:] |= (codes[:-1] == 13) & (codes[1:] == 10)
        edges = np.append(np.flatnonzero(~joins | segments.first), len(segments))
        size = np.add.reduceat(utf8_widths(codes), edges[:-1], dtype=np.int64)
        short = (np.diff(edges) > 1) & (size < 6)
        starts, ends = edges[:-1][short], edges[1:][short]
        floors = segments.bounds[np.searchsorted(segments.bounds, starts, "right") - 1]
        keep = [
            bool(self.charsmap.walk(text[start:end])[0])
            and len(_CLUSTER.findall(text[max(floor, start - 16) : start + 1])[-1]) == 1
            for floor, start, end in np.column_stack((floors, starts, ends)).tolist()
        ]
        return starts[keep], ends[keep]

    def describe(self) -> str:
        return _("apply the character map (close to NFKC)")


@dataclass(frozen=True)
class SentencePieceNormalizer(Stage):
    """The map as SentencePiece applies it (longest key first), and its rules for spaces."""

    charsmap: Charsmap
    verbatim: tuple[str, ...] = ()  # user-defined pieces, which are not mapped
    add_dummy_prefix: bool = True
    remove_extra_whitespaces: bool = True
    escape_whitespaces: bool = True
    whitespace_as_suffix: bool = False

    def apply(self, segments: Segments) -> Segments:
        if self.add_dummy_prefix:
            suffix = self.whitespace_as_suffix
            edge = segments.bounds[1:] - 1 if suffix else segments.bounds[:-1]
            segments = segments.insert(edge, " ", after=suffix)
        typed, segments = segments, self._mapped(segments)
        if self.remove_extra_whitespaces and len(segments):
            segments = self._without_extra_spaces(segments, typed)
        return segments.swap(segments.codes == 32, self.space_mark or " ")

    @cached_property
    def _verbatim_trie(self) -> Trie:
        return Trie(self.verbatim)

    def _mapped(self, segments: Segments) -> Segments:
        typed = segments.starts < segments.ends
        # Keys never reach across the dummy space or into the next segment.
        limits = segments.cut(changes(typed)).limits()
        chunks = self._long_keys(segments, limits)
        found = self._verbatim_trie.matches(segments.codes, limits)
        for start, end in zip(found.starts.tolist(), found.ends.tolist(), strict=True):
            chunks[start] = end, segments.text[start:end]  # the longest comes last
        places, texts, free = [], [], 0
        for start, (end, text) in sorted(chunks.items()):
            if start >= free and typed[start]:
                places.append((start, end))
                texts.append(text)
                free = end
        starts, ends = np.array(places, np.int64).reshape(-1, 2).T
        result = segments.splice(starts, ends, texts, np.arange(len(texts)))
        done = np.isin(result.starts, segments.starts[starts]) | (result.starts == result.ends)
        return result.map_chars(self.charsmap.shortest, ~done)

    def _long_keys(self, segments: Segments, limits: Ints) -> dict[int, tuple[int, str]]:
        """By start, the end and replacement of the longest key of several characters."""
        if not self.charsmap.blob:
            return {}
        pairs = segments.codes[:-1].astype(np.int64) << 21 | segments.codes[1:]
        hopeful = [
            pair
            for pair in np.unique(pairs).tolist()
            if self.charsmap.walk(chr(pair >> 21) + chr(pair & 0x1FFFFF))[1]
        ]
        chunks = {}
        for start in np.flatnonzero(np.isin(pairs, hopeful)).tolist():
            found, _ = self.charsmap.walk(
                segments.text[start : min(start + _LONGEST_KEY, limits[start])]
            )
            if found:
                chunks[start] = start + found[-1][0], found[-1][1]
        return chunks

    def _without_extra_spaces(self, segments: Segments, typed: Segments) -> Segments:
        space, dummy = segments.codes == 32, segments.starts == segments.ends
        head = segments.run_starts(space)  # a run keeps what came from the same text as its head
        repeated = space & ((segments.starts != segments.starts[head]) | (dummy != dummy[head]))
        at_start, _ = segments.edge_runs(space)
        _, at_end = segments.edge_runs(space | (segments.codes == ord(self.space_mark or " ")))
        unwanted = (repeated | at_start) & ~dummy | at_end
        if self.whitespace_as_suffix:  # it stays, unless the text was nothing but spaces
            before, after = (np.bincount(p.segment, p.ends - p.starts) for p in (typed, segments))
            unwanted &= ~dummy | at_start & (before[segments.segment] == after[segments.segment])
        return segments.without(unwanted)

    def describe(self) -> str:
        steps = {
            _("apply the character map (close to NFKC)"): bool(self.charsmap.blob),
            _("drop repeated, leading and trailing spaces"): self.remove_extra_whitespaces,
            _("add a space at the end")
            if self.whitespace_as_suffix
            else _("add a space in front"): self.add_dummy_prefix,
            _("write spaces as {mark}").format(mark="▁"): self.escape_whitespaces,
        }
        return listed(step for step, used in steps.items() if used)

    @property
    def space_mark(self) -> str:
        return SPACE_MARK if self.escape_whitespaces else ""
