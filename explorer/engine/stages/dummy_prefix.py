"""SentencePiece's dummy space, for models that want none after an added token."""

from dataclasses import dataclass

import numpy as np

from explorer.engine.segments import Segments
from explorer.engine.stages.stage import Stage
from explorer.translation import _


@dataclass(frozen=True)
class FirstDummyPrefix(Stage):
    def apply(self, segments: Segments) -> Segments:
        return segments.insert(np.flatnonzero(segments.first & segments.leading), " ")

    def describe(self) -> str:
        return _("put a space in front of the text, but none after an added token")
