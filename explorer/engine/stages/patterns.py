"""Split patterns: the well-known ones, and matching exactly as their own libraries do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np
import regex

from explorer.engine import unicode
from explorer.engine.arrays import Ints, changes, lengths, offsets, present
from explorer.engine.segments import Segments
from explorer.engine.stages.category_matching import match_lengths
from explorer.engine.stages.dialects import ONIGURUMA, Dialect, translate
from explorer.engine.stages.gpt2_cuts import gpt2_cuts
from explorer.errors import ExplorerError
from explorer.progress import blocks
from explorer.translation import _

_SECONDS, _SECONDS_PER_CHAR = 2.0, 5e-6  # some fifty times what an ordinary pattern needs
# Matching is a third faster while it keeps the GIL, which it may for about 60 ms of characters.
_UNINTERRUPTED = 800_000


class Matches(NamedTuple):
    starts: Ints
    ends: Ints
    segment: Ints  # which segment each lies in, counted from 0


@dataclass(frozen=True)
class Pattern:
    source: str
    dialect: Dialect = ONIGURUMA
    trusted: bool = False  # one of our own, checked to be `local`

    @classmethod
    def literal(cls, text: str) -> "Pattern":
        return cls(regex.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text))

    def check(self) -> "Pattern":
        """Raise now, and not at the first match, if the pattern cannot be used."""
        if self.source not in NAMED.values():
            _ = self._fast
        return self

    @cached_property
    def local(self) -> bool:
        """Whether an edit is known to change only the matches near it."""
        plain = _MORE_LETTERS.sub(r"\\p{L}", self.source).replace(r"[\p{L}]", r"\p{L}")
        return self.trusted or plain in _LOCAL or bool(_SIMPLE.fullmatch(self.source))

    def find(self, segments: Segments) -> Matches:
        """Search each segment on its own."""
        if self.source in NAMED.values() and self.dialect.unicode == "16":
            edges = offsets(match_lengths(self.source, segments.codes, segments.bounds))
            return Matches(edges[:-1], edges[1:], np.cumsum(segments.first[edges[:-1]]) - 1)
        compiled = self._compiled_for(segments.codes)
        matches = self._find(segments, compiled.split)
        if (matches.starts == matches.ends).any():
            return self._find(segments, partial(_split_one_by_one, compiled))
        return matches

    def cuts(self, segments: Segments) -> Ints | None:
        """Where each match and each gap starts, for the patterns that have a quick way to tell."""
        codes = segments.codes
        if run := _RUN.fullmatch(self.source):
            member = np.zeros(codes.max() + 1, np.bool_)
            seen, compiled = present(codes), self._compiled_for(codes)
            member[seen] = [bool(compiled.fullmatch(chr(code))) for code in seen.tolist()]
            inside = member[codes]
            cuts = changes(inside)
            if run["most"]:
                at = np.flatnonzero(inside)
                run_start = np.maximum.accumulate(at * (cuts | segments.first)[at])
                cuts[at] |= (at - run_start) % int(run["most"]) == 0
            return np.flatnonzero(cuts)
        if self.dialect.unicode != "16":
            return None
        source = self.source
        if source == GPT2:
            return gpt2_cuts(segments)
        if source in _DEEPSEEK_V3:  # it leaves gaps, which a last alternative fills
            source = rf"{DEEPSEEK_V3}|(?s:(?!{DEEPSEEK_V3}).)+"
        elif source not in NAMED.values():
            return None
        return offsets(match_lengths(source, codes, segments.bounds))[:-1]

    def _compiled_for(self, codes: Ints) -> regex.Pattern:
        return self._fast if _agreement(self.dialect.unicode).holds_for(codes) else self._pinned

    def _find(self, segments: Segments, split: Callable[..., list[str]]) -> Matches:
        """`split` gives a segment's parts: gap, match, gap, ..., gap."""
        words, counts, parts = segments.words(), [], []
        try:
            for block in blocks(len(words), 500):
                for word in words[block]:
                    seconds = None if self.local else _SECONDS + _SECONDS_PER_CHAR * len(word)
                    quick = self.local and len(word) < _UNINTERRUPTED
                    found = split(word, timeout=seconds, concurrent=not quick)
                    counts.append(len(found) // 2)
                    parts += found
        except (TimeoutError, MemoryError):
            raise ExplorerError(
                _(
                    "The pattern {pattern} was stopped: it backtracks without end on this text. "
                    "Simplify the pattern; nested repeats such as (a+)+ are the usual cause."
                ).format(pattern=self.source)
            ) from None
        segment = np.repeat(np.arange(len(words)), counts)
        part = 2 * np.arange(len(segment)) + segment + 1
        edges = offsets(lengths(parts))
        return Matches(edges[part], edges[part + 1], segment)

    @cached_property
    def _fast(self) -> regex.Pattern:
        return self._compile(pinned=False)

    @cached_property
    def _pinned(self) -> regex.Pattern:
        return self._compile(pinned=True)

    def _compile(self, *, pinned: bool) -> regex.Pattern:
        try:
            return regex.compile(
                f"({translate(self.source, self.dialect, pinned=pinned)})", regex.V1
            )
        except (regex.error, RecursionError, OverflowError) as error:
            cause = getattr(error, "msg", "")
            message = (
                _("The pattern {pattern} is not valid: {cause}.")
                if cause
                else _("The pattern {pattern} is not valid: it is too large.")
            )
            raise ExplorerError(message.format(pattern=self.source, cause=cause)) from None


def _split_one_by_one(compiled: regex.Pattern, text: str, **options: object) -> list[str]:
    """Split as Oniguruma does: step over an empty match, and skip one that adjoins the last."""
    parts: list[str] = []
    at = last = 0
    while at <= len(text) and (match := compiled.search(text, at, **options)):
        start, end = match.span()
        if parts and end == last:
            at += 1
            continue
        parts += text[last:start], text[start:end]
        at = last = end
    return [*parts, text[last:]]


class _Agreement:
    """Where the installed `regex` has the general categories of the pinned Unicode version."""

    def __init__(self, version: str) -> None:
        self._pinned = unicode.categories(version)
        self._agrees = np.zeros(unicode.CODE_POINTS, np.bool_)  # filled in as characters are seen
        self._category = regex.compile("|".join(rf"(\p{{{n}}})" for n in unicode.category_names()))

    def holds_for(self, codes: Ints) -> bool:
        for code in present(codes[~self._agrees[codes]]).tolist():
            match = self._category.match(chr(code))
            if not match or match.lastindex - 1 != self._pinned[code]:
                return False
            self._agrees[code] = True
        return True


_agreement = cache(_Agreement)

_CONTRACTIONS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"

GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
GPT4 = (
    rf"'(?i:[sdmt]|ll|ve|re)|{_LEAD}+\p{{L}}+|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]++[\r\n]*"
    r"|\s*[\r\n]|\s+(?!\S)|\s+"
)
LLAMA3 = rf"{_CONTRACTIONS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}"
O200K = (
    rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTIONS}?|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTIONS}?"
    rf"|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}"
)
QWEN2 = LLAMA3.replace("{1,3}", "")
TEKKEN = O200K.replace("{1,3}", "").replace(f"{_CONTRACTIONS}?", "")
# tiktoken's own cl100k pattern, spelled so that it means the same in every dialect. It differs
# from GPT4 in keeping the white space at the end of the text together.
CL100K = GPT4.replace(r"|\s*[\r\n]|", r"|\s++\z|\s*[\r\n]|")
DEEPSEEK_V3 = (
    r"[!-/:-@\[-`{-~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+| ?[\p{P}\p{S}]+[\r\n]*|"
    + _SPACES
)
# Our own trainers' splits.
BY_KIND = r" ?[\p{L}\p{M}\x{200C}\x{200D}]+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
WORDS_AND_SPACES = r"\S+|\s+"
WORDS_WITH_THEIR_SPACE = r" ?\S+|\s+(?!\S)|\s+"

NAMED = {
    "gpt2": GPT2,
    "gpt4": GPT4,
    "cl100k": CL100K,
    "o200k": O200K,
    "llama3": LLAMA3,
    "qwen2": QWEN2,
    "tekken": TEKKEN,
}

_DEEPSEEK_V3 = (
    DEEPSEEK_V3,
    DEEPSEEK_V3.replace("!-/:-@\\[-`{-~", "!\"#$%&'()*+,\\-./:;<=>?@\\[\\\\\\]^_`{|}~")
    .replace(r"\r", "\r")
    .replace(r"\n", "\n"),  # as DeepSeek's tokenizer.json spells it
)
_LOCAL = {
    *NAMED.values(),
    BY_KIND,
    WORDS_AND_SPACES,
    WORDS_WITH_THEIR_SPACE,
    *_DEEPSEEK_V3,
}
# Combining marks that a pattern counts as letters.
_MORE_LETTERS = regex.compile(r"\\p\{L\}(?:-?\\x\{[0-9A-F]{3,5}\})+")
# A run of one character class, of any length or of at most so many.
_RUN = regex.compile(r"(?:\[(?:\\.|[^\[\]\\])+\]|\\p\{\w+\})(?:\+|\{1,(?<most>[1-9])\})")
# Plain text, or one run of a character class with at most an optional space before it.
_SIMPLE = regex.compile(
    r"(?:[^\\.^$*+?()\[\]{}|]|\\\W){1,8}"
    r"|(?:\\s\?)?(?:\[(?:\\.|[^\[\]\\])+\]|\\p\{\w+\}|\\[sSdw]| )(?:\+|\{\d(?:,\d?)?\})?"
)
