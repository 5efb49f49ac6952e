"""Counts the tokens of many texts, without the spans that encoding works out."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import compress, repeat

import numpy as np

from explorer.analysis.stats.counts import Counts
from explorer.engine.arrays import Ints, Mask, code_points, lengths, offsets, runs, utf8_widths
from explorer.engine.bytemap import to_g_form
from explorer.engine.encoding import Encoding
from explorer.engine.segments import Segments
from explorer.engine.stages.added_tokens import Placed
from explorer.engine.stages.category_matching import match_lengths
from explorer.engine.stages.normalizers import Unicode
from explorer.engine.stages.patterns import GPT2, NAMED, Pattern
from explorer.engine.stages.pre_tokenizers import Behavior, ByteLevel, Digits, Punctuation, Split
from explorer.engine.stages.stage import Stage, apply_all
from explorer.engine.tokenizer import Tokenizer, encodings_of
from explorer.engine.unicode import char_set
from explorer.errors import ExplorerError

_CACHED_BYTES = 40_000_000  # of memory, shared by the vocabularies of one process
_ENTRY_BYTES = 90  # what a dict spends on a key, beyond its text
_SEPARATOR = 0xFF  # UTF-8 never has it


class TokenCounter:
    """Gives the lengths of what `Tokenizer.encode_batch` gives, several times as fast.

    For a byte-level vocabulary whose pipeline only splits, a text's count is the sum of its
    pre-tokens' counts, which are cached. Every other text goes through the engine.
    """

    def __init__(self, tokenizer: Tokenizer, share: float = 1) -> None:
        """`share` is this counter's part of the memory for caches."""
        self.tokenizer = tokenizer
        self._splits = _splits(tokenizer)
        added = [re.escape(token.content) for token in tokenizer.added_tokens]
        self._added = re.compile("|".join(added)) if added and self._splits else None
        self._cache: dict[bytes, int] = {}
        self._cached_bytes, self._most_bytes = 0, _CACHED_BYTES * share

    @property
    def only_splits(self) -> bool:
        """Whether a pre-token has the same tokens wherever it stands."""
        return bool(self._splits)

    def count(self, texts: Sequence[str], parse_special: bool = True) -> Counts:
        """The texts must be `well_formed`. One that cannot be encoded is among the failures."""
        counts, plain = Counts.zeros(len(texts)), self._plain(texts)
        if plain.any():
            tokens = self._from_pre_tokens(list(compress(texts, plain.tolist())))
            if tokens is None:
                plain[:] = False
            else:
                counts.tokens[plain] = tokens
        self._with_engine(texts, np.flatnonzero(~plain), counts, parse_special)
        return counts

    def encode(
        self, texts: Sequence[str], parse_special: bool = True
    ) -> tuple[Counts, dict[int, Encoding]]:
        """`count`, with the tokens of each text that does not fail, by its place."""
        counts, encodings = Counts.zeros(len(texts)), dict[int, Encoding]()
        self._with_engine(texts, np.arange(len(texts)), counts, parse_special, encodings)
        return counts, encodings

    def _plain(self, texts: Sequence[str]) -> Mask:
        """The texts that nothing but the splits change before the model."""
        plain = np.full(len(texts), bool(self._splits))
        if self._added and self._added.search("".join(texts)):
            plain &= [match is None for match in map(self._added.search, texts)]
        if self._splits and self.tokenizer.normalizers:
            plain &= [unicodedata.is_normalized("NFC", text) for text in texts]
        return plain

    def _from_pre_tokens(self, texts: list[str]) -> Ints | None:
        assert self._splits
        text, bounds = "".join(texts), offsets(lengths(texts))
        if not text:
            return np.zeros(len(texts), np.int64)
        if (edges := _pre_token_edges(self._splits, texts)) is None:
            return None
        data, cuts = np.frombuffer(text.encode(), np.uint8), edges[1:-1]
        if len(data) > len(text):
            cuts = np.flatnonzero(data & 0xC0 != 0x80)[cuts]
        # One split makes the strings several times as fast as a slice for each.
        words = np.insert(data, cuts, _SEPARATOR).tobytes().split(bytes([_SEPARATOR]))
        tokens = np.fromiter(map(self._cache.get, words, repeat(0)), np.int64, len(words))
        if len(missing := np.flatnonzero(tokens == 0)):
            new = list(map(words.__getitem__, missing.tolist()))
            if (found := self._learn(list(dict.fromkeys(new)))) is None:
                return None
            tokens[missing] = list(map(found.__getitem__, new))
        return np.diff(offsets(tokens)[np.searchsorted(edges, bounds)])

    def _learn(self, words: list[bytes]) -> dict[bytes, int] | None:
        """Counts and caches new pre-tokens. None if the vocabulary cannot spell them all."""
        model, bounds = self.tokenizer.model, offsets(lengths(words))
        spelled = to_g_form(b"\xff".join(words)).split(to_g_form(b"\xff"))
        try:
            ids, starts, ends = model.tokenize_words(spelled)
        except ExplorerError:
            return None
        if (ends - starts).sum() != bounds[-1] or (ids == model.unk_id).any():
            return None
        found = dict(zip(words, np.diff(np.searchsorted(starts, bounds)).tolist(), strict=True))
        if self._cached_bytes > self._most_bytes:
            self._cache, self._cached_bytes = {}, 0  # common words are back within a batch
        self._cache.update(found)
        self._cached_bytes += int(bounds[-1]) + _ENTRY_BYTES * len(words)
        return found

    def _with_engine(
        self,
        texts: Sequence[str],
        which: Ints,
        counts: Counts,
        parse_special: bool,
        encodings: dict[int, Encoding] | None = None,
    ) -> None:
        """Halves the batch until each text that fails stands alone."""
        if not len(which):
            return
        chosen, tokenizer = [texts[place] for place in which.tolist()], self.tokenizer
        try:
            tokens = tokenizer.place(tokenizer.stages(chosen, parse_special))
        except ExplorerError as error:
            if len(which) == 1:
                counts.failures[int(which[0])] = str(error)
            else:
                for half in np.array_split(which, 2):
                    self._with_engine(texts, half, counts, parse_special, encodings)
            return
        unknown = _unknown(tokenizer, tokens)
        counts.tokens[which] = np.bincount(tokens.stretch, minlength=len(which))
        counts.unknown[which] = np.bincount(tokens.stretch[unknown], minlength=len(which))
        lost = np.flatnonzero(lost_characters(tokenizer, tokens, "".join(chosen)))
        counts.lost[which] = np.diff(np.searchsorted(lost, offsets(lengths(chosen))))
        if encodings is not None:
            sizes = lengths([text.encode() for text in chosen])
            encodings.update(zip(which.tolist(), encodings_of(tokens, sizes), strict=True))


def lost_characters(tokenizer: Tokenizer, tokens: Placed, text: str) -> Mask:
    """For each character but white space, whether it is in no token or in an unknown one."""
    filled = tokens.starts < tokens.ends
    gap_starts = np.append([0], np.maximum.accumulate(tokens.ends[filled]))
    gap_ends = np.append(np.maximum.accumulate(tokens.starts[filled]), [len(text.encode())])
    gaps, unknown = gap_starts < gap_ends, _unknown(tokenizer, tokens) & filled
    unknown &= tokens.pre_token >= 0  # its own spelling, typed in the text, loses nothing
    lost = np.zeros(len(text), np.bool_)
    if gaps.any() or unknown.any():
        codes = code_points(text)
        edges = offsets(utf8_widths(codes))
        whole_from, whole_to = (
            edges.searchsorted(gap_starts[gaps]),
            edges[1:].searchsorted(gap_ends[gaps], "right"),
        )
        lost[runs(whole_from, np.maximum(whole_to - whole_from, 0))] = True
        first = edges[1:].searchsorted(tokens.starts[unknown], "right")
        lost[runs(first, edges.searchsorted(tokens.ends[unknown]) - first)] = True
        lost &= ~char_set("space")[codes]
    return lost


def _unknown(tokenizer: Tokenizer, tokens: Placed) -> Mask:
    unk_id = tokenizer.model.unk_id
    unknown: Mask = tokens.ids == (-1 if unk_id is None else unk_id)
    return unknown


def _splits(tokenizer: Tokenizer) -> tuple[Stage, ...] | None:
    """The stages that cut the text, if nothing else is done but NFC and the spelling of bytes."""
    if tokenizer.normalizers not in ((), (Unicode("NFC"),)) or not tokenizer.model.local:
        return None
    if not all(unicodedata.is_normalized("NFC", each.content) for each in tokenizer.added_tokens):
        return None
    match tokenizer.pre_tokenizers:
        case (*splits, ByteLevel(add_prefix_space=False, use_regex=use_regex)) if all(
            isinstance(stage, Split | Digits | Punctuation) for stage in splits
        ):
            return (*splits, Split(Pattern(GPT2))) if use_regex else tuple(splits)
    return None


def _pre_token_edges(splits: tuple[Stage, ...], texts: list[str]) -> Ints | None:
    """Where the joined texts are cut, in characters. None if the splits drop text or fail."""
    text = "".join(texts)
    match splits:
        case (Split(pattern=pattern, behavior=Behavior.ISOLATED),) if (
            pattern.source in NAMED.values() and pattern.dialect.unicode == "16"
        ):
            return offsets(
                match_lengths(pattern.source, code_points(text), offsets(lengths(texts)))
            )
    try:
        segments = apply_all(splits, Segments.of(texts))
    except ExplorerError:
        return None
    return segments.bounds if len(segments) == len(text) else None
