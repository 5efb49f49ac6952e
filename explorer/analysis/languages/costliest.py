"""The words, characters and sentences on which a language spends its tokens."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from explorer.analysis.languages.batch import SPACE, Batch, batches
from explorer.analysis.languages.measure import LanguageMeter
from explorer.engine.arrays import slices
from explorer.progress import blocks

_MOST = 100


@dataclass(frozen=True)
class Item:
    text: str
    times: int
    tokens: float  # in all
    example: str  # as it stands in the text: a word with the space before it


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: int
    translation: str = ""
    reference_tokens: int = 0

    @property
    def example(self) -> str:
        return f"{self.text}\n{self.translation}" if self.translation else self.text


@dataclass(frozen=True)
class Costliest:
    words: tuple[Item, ...] = ()
    characters: tuple[Item, ...] = ()
    sentences: tuple[Sentence, ...] = ()


class _Tally:
    def __init__(self) -> None:
        self._times: Counter[str] = Counter()
        self._tokens: dict[str, float] = {}
        self.after_space: Counter[str] = Counter()

    def add(self, text: str, times: int, tokens: float) -> None:
        self._times[text] += times
        self._tokens[text] = self._tokens.get(text, 0) + tokens

    def top(self) -> tuple[Item, ...]:
        texts = sorted(self._tokens, key=self._tokens.__getitem__, reverse=True)[:_MOST]
        return tuple(map(self._item, texts))

    def _item(self, text: str) -> Item:
        spaced = 2 * self.after_space[text] > self._times[text]
        return Item(text, self._times[text], self._tokens[text], " " * spaced + text)


def costliest(meter: LanguageMeter, code: str) -> Costliest:
    lines, places = meter.lines(code)
    words, characters = _Tally(), _Tally()
    tokens: list[int] = []
    for batch in batches(meter.tokenizer, lines):
        _add_words(batch, words)
        _add_characters(batch, characters)
        tokens += batch.line_tokens.tolist()
    if places is None or code == meter.reference:
        sentences = list(map(Sentence, lines, tokens))
    else:
        translations = [meter.reference_lines[place] for place in places]
        theirs = meter.reference_tokens[places].tolist()
        sentences = list(map(Sentence, lines, tokens, translations, theirs))
    sentences.sort(key=lambda sentence: sentence.reference_tokens - sentence.tokens)
    return Costliest(words.top(), characters.top(), tuple(sentences[:_MOST]))


def _add_words(batch: Batch, tally: _Tally) -> None:
    starts, ends = batch.words()
    words, tokens = slices(batch.text, starts, ends), batch.tokens_in(starts, ends).tolist()
    spaced = ((batch.codes[starts - 1] == ord(" ")) & (starts > 0)).tolist()
    for block in blocks(len(words), 2000):
        for word, count, space in zip(words[block], tokens[block], spaced[block], strict=True):
            tally.add(word, 1, count)
            tally.after_space[word] += space


def _add_characters(batch: Batch, tally: _Tally) -> None:
    """Each token is shared among its bytes, so that a character can cost a fraction of one."""
    size, share = int(batch.edges[-1]) + 1, 1 / (batch.ends - batch.starts)
    steps = np.bincount(batch.starts, share, size) - np.bincount(batch.ends, share, size)
    costs = np.add.reduceat(np.cumsum(steps)[:-1], batch.edges[:-1])
    printed = ~batch.has(SPACE)
    times = np.bincount(batch.codes[printed])
    tokens = np.bincount(batch.codes[printed], costs[printed])
    for code in np.flatnonzero(times).tolist():
        tally.add(chr(code), int(times[code]), max(0.0, round(float(tokens[code]), 6)))
