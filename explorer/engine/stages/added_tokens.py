"""Added tokens: text such as <|endoftext|> that is cut out before the model sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from explorer.engine.arrays import Ints, Mask
from explorer.engine.segments import Segments
from explorer.engine.trie import Occurrences, Trie
from explorer.engine.unicode import char_set, members


@dataclass(frozen=True)
class AddedToken:
    content: str
    id: int
    special: bool = True  # only read when special tokens are; any other added token always is
    normalized: bool = False  # looked for in the normalized text
    single_word: bool = False
    lstrip: bool = False  # takes the white space before it
    rstrip: bool = False


class Placed(NamedTuple):
    """Tokens with their spans in the typed bytes."""

    ids: Ints
    starts: Ints
    ends: Ints
    pre_token: Ints  # its number, or -1 for an added token
    stretch: Ints


@dataclass(frozen=True)
class Cut:
    """Segments without their added tokens. Stretches and tokens are numbered in one series."""

    rest: Segments
    found: Placed | None = None
    outer_stretch: Ints | None = None  # for each number, the stretch that it was cut from

    def restore(self, tokens: Placed) -> Placed:
        """Put the added tokens back among the tokens of the rest."""
        if self.found is None or self.outer_stretch is None:
            return tokens
        at = np.searchsorted(tokens.stretch, self.found.stretch)
        both = Placed(*(np.insert(a, at, b) for a, b in zip(tokens, self.found, strict=True)))
        return both._replace(stretch=self.outer_stretch[both.stretch])


class AddedTokenFinder:
    def __init__(self, tokens: Sequence[AddedToken], *, longest_first: bool = False) -> None:
        """Matches are leftmost-longest, unless longer tokens claim their places first."""
        self._tokens, self._longest_first = tokens[::-1], longest_first  # the first of equals wins
        self._trie = Trie([token.content for token in self._tokens])

    def cut(self, segments: Segments, *, parse_special: bool) -> Cut:
        matches = self._matches(segments, parse_special) if self._tokens else []
        if not matches:
            return Cut(segments)
        ids, starts, ends = np.array(matches).T
        taken, edge = np.zeros(len(segments), np.bool_), np.append(segments.first, False)
        for (_, start, end), previous_end in zip(matches, [0, *ends.tolist()], strict=False):
            taken[start:end], taken[end:previous_end] = True, False
        edge[starts] = edge[ends] = True
        number = np.cumsum(edge[:-1], dtype=np.int32) - 1
        spans = segments.starts[starts], segments.ends[ends - 1]
        return Cut(
            replace(segments, segment=number, stretch=number).take(~taken),
            Placed(ids, *spans, np.full(len(ids), -1), number[starts]),
            segments.stretch[edge[:-1]],
        )

    def _matches(self, segments: Segments, parse_special: bool) -> list[tuple[int, int, int]]:
        limits = segments.limits()
        found = self._trie.matches(segments.codes, limits)
        if not len(found.starts):
            return []
        codes, first, word, space = (
            segments.codes,
            segments.first,
            char_set("word"),
            _ascii_space() if self._longest_first else char_set("space"),
        )
        chosen = self._by_length(found, parse_special) if self._longest_first else _leftmost(found)
        matches, free = [], 0
        for start, end, key in chosen:
            token, limit = self._tokens[key], limits[start]
            if token.special and not parse_special:
                continue
            if token.single_word and (
                (not first[start] and word[codes[start - 1]]) or (end < limit and word[codes[end]])
            ):
                continue
            if token.lstrip:
                start = max(start, free)
                while start > free and not first[start] and space[codes[start - 1]]:
                    start -= 1
            while token.rstrip and end < limit and space[codes[end]]:
                end += 1
            if start < end:
                matches.append((token.id, start, end))
            free = end
        return matches

    def _by_length(self, found: Occurrences, parse_special: bool) -> list[list[int]]:
        sizes = {key: len(self._tokens[key].content.encode()) for key in set(found.keys.tolist())}
        taken, chosen = bytearray(int(found.ends.max())), []
        for start, end, key in sorted(np.transpose(found).tolist(), key=lambda m: -sizes[m[2]]):
            if (parse_special or not self._tokens[key].special) and 1 not in taken[start:end]:
                taken[start:end] = b"\1" * (end - start)
                chosen.append([start, end, key])
        return sorted(chosen)


@cache
def _ascii_space() -> Mask:
    """All that llama.cpp strips beside a token."""
    return members("9-D 20")


def _leftmost(found: Occurrences) -> list[list[int]]:
    longest = np.append(found.starts[1:] != found.starts[:-1], True)
    chosen: list[list[int]] = []
    for match in np.transpose(found)[longest].tolist():
        if not chosen or match[0] >= chosen[-1][1]:
            chosen.append(match)
    return chosen
