"""What the stages before the model made of a text."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.engine.arrays import Ints
from explorer.engine.segments import Segments
from explorer.engine.stages.added_tokens import Cut, Placed


@dataclass(frozen=True, eq=False)
class Stages:
    """What each step of the pipeline made of the text."""

    typed: Cut
    normalized: Cut
    pre_tokens: Segments

    @property
    def added(self) -> list[Placed]:
        """The added tokens that each of the two searches found."""
        return [cut.found for cut in (self.typed, self.normalized) if cut.found is not None]

    def index(self, at: Ints) -> Ints:
        """For each typed byte, the first character of the pre-tokens that starts there or later."""
        return np.searchsorted(self._starts, at.astype(self._starts.dtype))

    def between(self, start: int, end: int) -> "Stages":
        """With only the pre-tokens' characters and the added tokens that start in these bytes."""

        def narrowed(cut: Cut) -> Cut:
            if cut.found is None:
                return cut
            inside = (start <= cut.found.starts) & (cut.found.starts < end)
            return replace(cut, found=Placed(*(column[inside] for column in cut.found)))

        characters = self.pre_tokens.take(slice(*self.index(np.array([start, end]))))
        return Stages(narrowed(self.typed), narrowed(self.normalized), characters)

    @cached_property
    def _starts(self) -> Ints:
        return np.maximum.accumulate(self.pre_tokens.starts)
