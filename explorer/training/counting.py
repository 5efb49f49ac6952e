"""Counting a corpus's pre-tokens without holding the corpus in memory."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from explorer.engine.bytemap import to_g_form
from explorer.engine.segments import Segments
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _

PreTokenize = Callable[[list[str]], Segments]

CHUNK = 300_000  # characters pre-tokenized in one call
OVERLAP = 2_000
MOST_SYMBOLS = 50_000_000  # in the distinct words together
MOST_UNSPLIT = 20_000_000
_MOST_TOKENS = 2**62


@dataclass
class Counts:
    """Pre-tokens in order of first sight, and the size of the text that they came from."""

    words: Counter[str] = field(default_factory=Counter)
    size: int = 0  # in UTF-8 bytes
    languages: dict[str, Counter[str]] = field(default_factory=dict)  # of a balanced run, by name
    scripts: list[str] = field(default_factory=list)  # the main ones of each language


class PreTokenCounter:
    """Counts the pre-tokens of the documents and counted words that are added to it."""

    def __init__(
        self, pre_tokenize: PreTokenize, unsplit: bool = False, g_form: bool = False
    ) -> None:
        """With `g_form`, the distinct words are put into Ġ form at the end."""
        self._pre_tokenize, self._unsplit, self._g_form = pre_tokenize, unsplit, g_form
        self._counts = Counts()
        self._waiting: list[str] = []
        self._waiting_length = 0
        self._next_check = MOST_SYMBOLS

    def add_document(self, parts: Iterable[str]) -> None:
        """One document, in parts that may be cut anywhere.

        A long one is pre-tokenized in chunks that overlap. Each chunk hands over to the next in
        the middle of the overlap, at a boundary on which both agree, so no cut changes a count.
        """
        text, counted, enough = "", 0, CHUNK
        for part in _no_longer_than(CHUNK, parts):
            self._grow(len(part.encode("utf-8", "replace")))
            text += part
            if len(text) < enough or self._unsplit:
                continue
            words = _part(self._pre_tokenize([text]), counted)
            overlap = self._pre_tokenize([text[-OVERLAP:]]).words()
            half = len(overlap) // 2
            later = overlap[half:]
            if half >= 2 and _part(words, -len(later)).words() == later:
                self._flush()
                self._count(_part(words, 0, -len(later)))
                text, counted, enough = text[-OVERLAP:], half, CHUNK
            elif len(text) > MOST_UNSPLIT:
                raise _too_long_unsplit()
            else:
                enough = len(text) * 3 // 2
        if counted:
            self._count(_part(self._pre_tokenize([text]), counted))
        else:
            self._waiting.append(text)
            self._waiting_length += len(text) + 1
            if self._waiting_length >= CHUNK:
                self._flush()

    def add_counted(self, rows: Iterable[tuple[str, int]]) -> None:
        """Texts, each with the number of times that it occurs."""
        self._flush()
        words = self._counts.words
        by_count = defaultdict(list)
        texts = []
        for text, count in rows:
            if count:
                by_count[count].append(text)
                texts.append(text)
                self._counts.size += len(text.encode("utf-8", "replace")) * count
        for batch in _batches(texts):  # settles the order of first sight
            words.update(dict.fromkeys(self._pre_tokenize(batch).words(), 0))
        for count, texts in by_count.items():
            for batch in _batches(texts):
                for word in self._pre_tokenize(batch).words():
                    words[word] += count

    def result(self) -> Counts:
        self._flush()
        if self._g_form:
            plain = self._counts.words
            spellings = chain.from_iterable(map(_g_forms, _batches(list(plain))))
            self._counts.words = Counter(dict(zip(spellings, plain.values(), strict=True)))
        self._check_distinct()
        if 4 * self._counts.size >= _MOST_TOKENS:
            raise ExplorerError(
                _("The counts add up to over 10¹⁸ bytes. Divide them all by 1,000.")
            )
        return self._counts

    def _count(self, pre_tokens: Segments) -> None:
        words, choice = pre_tokens.distinct_words()
        first_seen = np.full(len(words), len(choice))
        np.minimum.at(first_seen, choice, np.arange(len(choice)))
        order, total = np.argsort(first_seen), self._counts.words
        for index, times in zip(order.tolist(), np.bincount(choice)[order].tolist(), strict=True):
            word = words[index]
            total[word] = total.get(word, 0) + times

    def _flush(self) -> None:
        if self._waiting:
            self._count(self._pre_tokenize(self._waiting))
        self._waiting, self._waiting_length = [], 0

    def _grow(self, size: int) -> None:
        checkpoint()
        self._counts.size += size
        if self._unsplit and self._counts.size > MOST_UNSPLIT:
            raise _too_long_unsplit()
        if self._counts.size > self._next_check:
            self._next_check += MOST_SYMBOLS
            self._check_distinct()

    def _check_distinct(self) -> None:
        if sum(map(len, self._counts.words)) > MOST_SYMBOLS:
            raise ExplorerError(
                _(
                    "The corpus's distinct words are over {most:,} symbols long together, "
                    "which is more than can be trained on. Use a part of the corpus."
                ).format(most=MOST_SYMBOLS)
            )


def _part(words: Segments, start: int, stop: int | None = None) -> Segments:
    """Like words[start:stop]."""
    start, stop, _step = slice(start, stop).indices(len(words.bounds) - 1)
    return words.take(slice(words.bounds[start], words.bounds[stop]))


def _g_forms(words: list[str]) -> list[str]:
    """All in one call. UTF-8 never holds the byte FF, so that can stand between them."""
    return to_g_form(b"\xff".join(map(str.encode, words))).split(to_g_form(b"\xff"))


def _too_long_unsplit() -> ExplorerError:
    return ExplorerError(
        _(
            "Text that is not split is held in memory whole, up to {size} MB. "
            "Choose a split that cuts this corpus, or use a part of it."
        ).format(size=MOST_UNSPLIT // 10**6)
    )


def _no_longer_than(length: int, parts: Iterable[str]) -> Iterator[str]:
    for part in parts:
        for start in range(0, len(part), length):
            yield part[start : start + length]


def _batches(texts: list[str]) -> Iterator[list[str]]:
    for start in range(0, len(texts), 10_000):
        checkpoint()
        yield texts[start : start + 10_000]
