"""Finds the user's and the assistant's turns in bare ids, by what the template opens them with."""

import re
from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from explorer.analysis.chat.ending import end_ids
from explorer.analysis.chat.sample import ANSWER, QUESTION, fitted_renderer
from explorer.engine.arrays import Ints
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError

# Trainers differ on whether the reasoning before an answer is trained on.
_BEFORE_TEXT = re.compile(rb"\s*(?:<think>.*?</think>\s*)?", re.DOTALL)


class Turn(NamedTuple):
    """Places of tokens."""

    is_answer: bool
    text: range  # without white space at its edges
    end: int | None  # the token that ends it
    stop: int  # where the next turn is opened, or the ids end


class TurnFinder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        vocabulary, self.ends = tokenizer.vocabulary, sorted(end_ids(tokenizer))
        self.bytes_of = cache(lambda id_: vocabulary.bytes_of(id_) if id_ in vocabulary else b"?")
        self._headers: re.Pattern[bytes] | None = None
        self.opener: int | None = None  # the first id after an answer's end
        with suppress(ExplorerError):
            self._learn_headers(tokenizer)

    def ends_in(self, ids: Ints) -> list[int]:
        """The places of the tokens that end a turn or a text."""
        places: list[int] = np.flatnonzero(np.equal.outer(self.ends, ids).any(axis=0)).tolist()
        return places

    def turns(self, ids: Ints) -> list[Turn]:
        """Empty if there is no template, or if the ids are not in its format."""
        if self._headers is None:
            return []
        parts = list(map(self.bytes_of, ids.tolist()))
        data, edges = b"".join(parts), [0, *accumulate(map(len, parts))]
        ends = [*self.ends_in(ids), len(ids)]
        turns = []
        for header, following in pairwise([*self._headers.finditer(data), None]):
            assert header
            stop = bisect_right(edges, following.start()) - 1 if following else len(ids)
            end = ends[bisect_left(ends, bisect_left(edges, header.end()))]
            last = edges[min(end, stop)]
            before = _BEFORE_TEXT.match(data, header.end(), last)
            start = before.end() if before else last
            size = len(data[start:last].rstrip())
            first = bisect_right(edges, start) - 1
            text = range(first, bisect_left(edges, start + size) if size else first)
            turns.append(Turn(bool(header["answer"]), text, end if end < stop else None, stop))
        return turns

    def _learn_headers(self, tokenizer: Tokenizer) -> None:
        """They are what stands between the texts of a sample, less the end of the turn before."""
        if not tokenizer.chat.templates:
            return
        sample = fitted_renderer(tokenizer).render(QUESTION, ANSWER, QUESTION, ANSWER).text
        texts = "|".join(re.escape(each["content"]) for each in (QUESTION, ANSWER))
        if len(gaps := re.split(texts, sample)) != 5:
            return
        answer, question = (self._header(tokenizer, gap) for gap in gaps[1:3])
        if answer and question:
            self.opener = question[0]
            spelled = (b"".join(map(self.bytes_of, ids)).strip() for ids in (answer, question))
            self._headers = re.compile(b"(?P<answer>%b)|%b" % tuple(map(re.escape, spelled)))

    def _header(self, tokenizer: Tokenizer, gap: str) -> list[int]:
        ids = tokenizer.encode(gap.partition("<think>")[0]).ids
        while ids and (ids[0] in self.ends or not self.bytes_of(ids[0]).strip()):
            ids = ids[1:]
        return ids
