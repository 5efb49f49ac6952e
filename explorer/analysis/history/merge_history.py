"""A BPE tokenizer at each position of its history: with no merge, with one, … with all."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from explorer.engine.arrays import Ints, lengths
from explorer.engine.document import Document
from explorer.engine.models.bpe import BPE
from explorer.engine.models.merges import NEVER, Merge, Merges
from explorer.engine.table import IntTable
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind


class Change(NamedTuple):
    """A position at which a text's tokens change, and the token that is new there."""

    position: int
    token: int
    parts: tuple[int, ...]  # none if a pre-token is taken whole


class MergeHistory:
    """At position N, the merges after the Nth and the tokens that they make do not exist yet."""

    def __init__(self, tokenizer: Tokenizer, model: BPE) -> None:
        self.tokenizer, self._model = tokenizer, model

    @classmethod
    def of(cls, tokenizer: Tokenizer) -> "MergeHistory | None":
        model = tokenizer.model
        return cls(tokenizer, model) if isinstance(model, BPE) and len(model.merges) else None

    @cached_property
    def length(self) -> int:
        last = int(self._model.merges.ranks.max()) + 1
        if self._model.implied and self._model.ignore_merges:
            return max(last, int(self._arrivals.max()))
        return last

    def at(self, position: int) -> Tokenizer:
        """Copies share their tables, which take far longer to build than a text takes to cut."""
        if position >= self.length:
            return self.tokenizer
        model, merges = copy(self._model), self._model.merges
        ranks = np.where(merges.ranks < position, merges.ranks, NEVER)
        model.merges = _FirstMerges(merges.lefts, merges.rights, merges.results, ranks, merges)
        if model.ignore_merges:  # or every common word would be one token from the start
            model.ids = cast("dict[str, int]", _FirstIds(model.ids, self._arrivals, position))
        tokenizer = copy(self.tokenizer)
        object.__setattr__(tokenizer, "model", model)
        return tokenizer

    def recut(self, document: Document, position: int) -> Document:
        switches = document.parse_special, document.add_special
        return Document.of(self.at(position), document.data, *switches)

    def changes(self, text: str, parse_special: bool = True) -> list[Change]:
        """The merges that touch a text, by position.

        A word's steps with few merges are the first of its steps with all. So a step happens once
        its own merge and those of all the steps before it exist.
        """
        model, found = self._model, dict[int, Change]()
        for word in dict.fromkeys(self.tokenizer.stages([text], parse_special).pre_tokens.words()):
            symbols, steps = model.symbols(word), list[Merge]()
            model.merges.apply(symbols, steps)
            whole = model.ids.get(word) if model.ignore_merges and len(symbols) > 1 else None
            last = self.length if whole is None else min(int(self._arrivals[whole]), self.length)
            position = 0
            for step in steps:
                if position <= step.rank < last:
                    parts = step.left, step.right
                    found[step.rank + 1] = Change(step.rank + 1, step.token[0], parts)
                position = max(position, step.rank + 1)
            if whole is not None:
                found.setdefault(last, Change(last, whole, ()))
        return sorted(found.values())

    @cached_property
    def _arrivals(self) -> Ints:
        """By id, the position from which a token exists. One that no merge makes comes last."""
        model = self._model
        ids = np.fromiter(model.ids.values(), np.int64, len(model.ids))
        arrivals = np.zeros(ids.max() + 1, np.int64)
        compounds = np.sort(ids[lengths(list(model.ids)) > 1])
        if model.implied:
            arrivals[compounds] = np.arange(1, len(compounds) + 1)
        else:
            arrivals[compounds] = NEVER
            np.minimum.at(arrivals, model.merges.results, model.merges.ranks + 1)
            stand_ins = self.tokenizer.vocabulary.kinds[: len(arrivals)]
            arrivals[np.isin(stand_ins, (Kind.BYTE, Kind.UNKNOWN))] = 0
        return arrivals


@dataclass(frozen=True, eq=False)
class _FirstMerges(Merges):
    """The rows of `whole`, in which the later merges have the rank NEVER."""

    whole: Merges

    @cached_property
    def rows(self) -> IntTable:
        return self.whole.rows

    def find(self, left: int, right: int) -> tuple[int, int] | None:
        found = super().find(left, right)
        return found if found and found[0] != NEVER else None


@dataclass(frozen=True, eq=False)
class _FirstIds(Mapping[str, int]):
    """The tokens that exist at a position. Copying them would hold up a moving slider."""

    ids: dict[str, int]
    arrivals: Ints
    position: int

    def __getitem__(self, spelling: str) -> int:
        if self.arrivals[self.ids[spelling]] > self.position:
            raise KeyError(spelling)
        return self.ids[spelling]

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self.ids)

    def __len__(self) -> int:
        return sum(1 for _ in self)
