"""What normalizers and pre-tokenizers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from explorer.engine.segments import Segments, check_growth
from explorer.progress import checkpoint

SPACE_MARK = "▁"


class Stage(ABC):
    @abstractmethod
    def apply(self, segments: Segments) -> Segments: ...

    @abstractmethod
    def describe(self) -> str:
        """What it does, as a short phrase: "lowercase"."""

    @property
    def local(self) -> bool:
        """Whether an edit is known to change the result only near it."""
        return True

    @property
    def space_mark(self) -> str:
        """The character that it writes for a space, if any."""
        return ""


def apply_all(stages: Iterable[Stage], segments: Segments) -> Segments:
    size = len(segments)
    for stage in stages:
        checkpoint()
        if len(segments):
            segments = stage.apply(segments)
            check_growth(size, len(segments))
    return segments
