"""Runs texts through both tokenizers, and says at which step they part."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.analysis.diff.results import Topic
from explorer.analysis.diff.sides import Side
from explorer.engine.arrays import Ints, slices
from explorer.engine.bytemap import from_g_form
from explorer.engine.segments import Segments
from explorer.engine.stages.added_tokens import Cut
from explorer.errors import ExplorerError


class CannotEncode(ExplorerError):
    """A model with no unknown token met text that it cannot spell."""


class Pass:
    """What one tokenizer made of a batch of texts."""

    def __init__(self, side: Side, texts: Sequence[str], parse_special: bool) -> None:
        self.side, self._count = side, len(texts)
        self._stages = side.tokenizer.stages(texts, parse_special)
        try:
            self.tokens = side.tokenizer.place(self._stages)
        except ExplorerError as error:
            raise CannotEncode(str(error)) from error
        first = np.searchsorted(self.tokens.stretch, np.arange(len(texts) + 1)).tolist()
        self._parts = [slice(*pair) for pair in pairwise(first)]
        self.ids = self._by_text(self.tokens.ids)
        self.common = self._by_text(side.common[self.tokens.ids])

    def added(self, number: int) -> list[tuple[int, int, int]]:
        """The added tokens that were cut out of a text: common number, start and end."""
        part, tokens = self._parts[number], self.tokens
        at = part.start + np.flatnonzero(tokens.pre_token[part] < 0)
        columns = self.side.common[tokens.ids[at]], tokens.starts[at], tokens.ends[at]
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def starts(self, number: int) -> tuple[set[int], set[int]]:
        """Where a text's tokens start, and where its pre-tokens do."""
        starts, pre_token = (each[self._parts[number]].tolist() for each in self.tokens[1:4:2])
        return set(starts), set(dict(zip(pre_token[::-1], starts[::-1], strict=True)).values())

    @cached_property
    def normalized(self) -> list[str]:
        mark = self.side.tokenizer.vocabulary.space_mark or " "
        return [text.replace(mark, " ") for text in self._texts(self._stages.normalized.rest)]

    @cached_property
    def seen(self) -> list[bytes | None]:
        """All that the model is given of each text."""
        vocabulary, texts = self.side.tokenizer.vocabulary, self._texts(self._stages.pre_tokens)
        if vocabulary.byte_level:
            return list(map(from_g_form, texts))
        return [text.replace(vocabulary.space_mark or " ", " ").encode() for text in texts]

    def _by_text(self, values: Ints) -> list[list[int]]:
        return list(map(values.tolist().__getitem__, self._parts))

    def _texts(self, segments: Segments) -> list[str]:
        owner = _outer(self._stages.typed, _outer(self._stages.normalized, segments.stretch))
        edges = np.searchsorted(owner, np.arange(self._count + 1))
        return slices(segments.text, edges[:-1], edges[1:])


def _outer(cut: Cut, stretch: Ints) -> Ints:
    return stretch if cut.outer_stretch is None else cut.outer_stretch[stretch]


class Trial:
    """A batch of texts in both tokenizers. Its methods take the number of a text."""

    def __init__(self, a: Side, b: Side, texts: Sequence[str], parse_special: bool) -> None:
        self.texts = texts
        self.a, self.b = Pass(a, texts, parse_special), Pass(b, texts, parse_special)

    def differing(self) -> Iterator[int]:
        return (n for n, ids in enumerate(self.a.ids) if ids != self.b.ids[n])

    def cause(self, number: int) -> Topic:
        """Why a text's ids differ: the first step of the pipeline that accounts for it."""
        a, b = self.a, self.b
        if a.common[number] == b.common[number]:
            return Topic.RENUMBERED
        added = [each.added(number) for each in (a, b)]
        if added[0] != added[1]:
            return Topic.SPECIAL
        if a.seen[number] != b.seen[number]:
            same = a.normalized[number] == b.normalized[number]
            return Topic.PRE_TOKENIZER if same else Topic.NORMALIZER
        if self._splits_matter(number):
            same = a.side.tokenizer.pre_tokenizers == b.side.tokenizer.pre_tokenizers
            return Topic.NORMALIZER if same else Topic.PRE_TOKENIZER
        if b.side.alone[b.ids[number]].any():
            return Topic.ADDED
        return Topic.REMOVED if a.side.alone[a.ids[number]].any() else Topic.MODEL

    def _splits_matter(self, number: int) -> bool:
        """A split that no token reaches across changes nothing, unless the model minds words."""
        (tokens_a, words_a), (tokens_b, words_b) = self.a.starts(number), self.b.starts(number)
        model = self.a.side.tokenizer.model
        if model.continuing_subword_prefix or model.end_of_word_suffix:
            return words_a != words_b
        if not (words_a <= tokens_b and words_b <= tokens_a):
            return True
        models = model, self.b.side.tokenizer.model
        if not any(getattr(each, "ignore_merges", False) for each in models):
            return False
        # Such a model looks a whole pre-token up, so it matters where the pre-token ends.
        return any(_word_at(words_a, at) != _word_at(words_b, at) for at in tokens_a ^ tokens_b)


def _word_at(starts: set[int], place: int) -> tuple[int, int]:
    """The start of the pre-token that holds a place, and of the next one. -1 stands for none."""
    before = max((start for start in starts if start <= place), default=-1)
    return before, min((start for start in starts if start > place), default=-1)
