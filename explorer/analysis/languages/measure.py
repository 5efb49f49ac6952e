"""Measuring languages against a reference."""

from collections import Counter
from functools import cached_property

import numpy as np

from explorer.analysis.languages.batch import IN_WORD, MARK, SPACE, UNSPACED, Batch, batches
from explorer.analysis.languages.names import english_names_of
from explorer.analysis.languages.row import Row
from explorer.analysis.languages.seen import Seen
from explorer.corpus.parallel import ParallelText
from explorer.engine.arrays import Ints, lengths, text_of
from explorer.engine.stages.pre_tokenizers import WordBoundaries
from explorer.engine.tokenizer import Tokenizer

_ALL = slice(None)
_ENOUGH_TO_CORRELATE = 25  # lines
_LEAST_CORRELATION = 0.3  # translations of FLORES reach 0.8, and its shifted lines 0.15


class LanguageMeter:
    """One vocabulary held to one text. `part` chooses among the lines."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        text: ParallelText,
        reference: str,
        seen: Seen | None = None,
        part: slice = _ALL,
    ) -> None:
        self.tokenizer, self.text, self.reference = tokenizer, text, reference
        self._seen, self._part = seen or Seen(), part
        self._names = english_names_of(text.languages)

    def measure(self, code: str) -> Row:
        lines, places = self.lines(code)
        counts: Counter[str] = Counter()
        marks: Counter[str] = Counter()
        for batch in batches(self.tokenizer, lines):
            counts.update(_count(batch, marks))
        reference_tokens, doubtful = None, False
        if places is not None:
            reference_tokens = int(self.reference_tokens[places].sum())
            doubtful = _unrelated(lengths(lines), lengths(self.reference_lines)[places])
            pairs = zip(self._read(code), self.reference_lines, strict=True)
            counts["unmatched"] = sum(bool(ours) != bool(theirs) for ours, theirs in pairs)
        counts["trained_on"] = self._seen.count(lines, self.text.languages[code].files)
        return Row(
            self.tokenizer.name,
            code,
            self._names[code],
            self._names[self.reference],
            reference_tokens,
            has_floor(self.tokenizer),
            max(marks, key=marks.__getitem__, default=""),
            doubtful,
            tuple(self.text.languages),
            **counts,
        )

    def lines(self, code: str) -> tuple[list[str], Ints | None]:
        """The lines that count and, in parallel text, their places among `reference_lines`."""
        lines = self._read(code)
        if not self.text.aligned(code, self.reference):
            return [line for line in lines if line], None
        places = np.flatnonzero(lengths(lines) * lengths(self.reference_lines))
        return [lines[place] for place in places.tolist()], places

    @cached_property
    def reference_lines(self) -> list[str]:
        return self._read(self.reference)

    @cached_property
    def reference_tokens(self) -> Ints:
        filled = [line for line in self.reference_lines if line]
        counts = [n for batch in batches(self.tokenizer, filled) for n in batch.line_tokens]
        tokens = np.zeros(len(self.reference_lines), np.int64)
        tokens[lengths(self.reference_lines) > 0] = counts
        return tokens

    def _read(self, code: str) -> list[str]:
        return self.text.languages[code].read()[self._part]


def has_floor(tokenizer: Tokenizer) -> bool:
    """Pre-tokens set no limit where a token can cross from one word into the next."""
    for stage in tokenizer.pre_tokenizers:
        if isinstance(stage, WordBoundaries) and any("\n" not in pair for pair in stage.joined):
            return False
    return len(tokenizer.pre_tokenize(["one, two three"])) > 1


def _count(batch: Batch, marks: Counter[str]) -> dict[str, int]:
    """Fields of a Row. Also adds the marks at which words are cut to `marks`."""
    printed, in_word, mark = ~batch.has(SPACE), batch.has(IN_WORD), batch.has(MARK)
    touching = batch.tokens_per_character()
    word_tokens = batch.tokens_in(*batch.words())
    cuts = batch.pre_token_starts
    cuts = cuts[(cuts > 0) & (cuts < len(in_word))]
    cuts = cuts[in_word[cuts] & in_word[cuts - 1]]
    at_mark = cuts[mark[cuts] | mark[cuts - 1]]
    marks.update(text_of(batch.codes[at_mark - ~mark[at_mark]]))
    newlines = len(batch.lines) - 1
    counts = {
        "lines": len(batch.lines),
        "tokens": batch.line_tokens.sum(),
        "pre_tokens": batch.pre_tokens,
        "mark_cuts": len(at_mark),
        "other_cuts": len(cuts) - len(at_mark),
        "bytes": batch.edges[-1] - newlines,
        "characters": len(batch.codes) - newlines,
        "printed": printed.sum(),
        "cut": (printed & (touching > 1)).sum(),
        "unknown": (printed & (batch.tokens_per_character(only_unknown=True) > 0)).sum(),
        "dropped": (printed & (touching == 0)).sum(),
        "unspaced": batch.has(UNSPACED).sum(),
        "words": len(word_tokens),
        "word_tokens": word_tokens.sum(),
        "cut_words": (word_tokens > 1).sum(),
    }
    return {name: int(count) for name, count in counts.items()}


def _unrelated(ours: Ints, theirs: Ints) -> bool:
    """A long sentence has a long translation."""
    if len(ours) < _ENOUGH_TO_CORRELATE or min(x.std() / x.mean() for x in (ours, theirs)) < 0.2:
        return False
    return bool(np.corrcoef(ours, theirs)[0, 1] < _LEAST_CORRELATION)
