"""What normalizers and pre-tokenizers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from explorer.engine.segments import Segments, check_growth
from explorer.progress import checkpoint
from explorer.translation import _, pgettext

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


def listed(steps: Iterable[str]) -> str:
    """The descriptions of what one stage does, as a list."""
    separator = pgettext("between the things that a stage does", ", ")
    return separator.join(steps) or pgettext("what a stage does", "nothing")


def in_order(steps: Iterable[str]) -> str:
    """The descriptions of stages that follow each other."""
    # Translators: joins descriptions of stages: "lowercase, then cut at punctuation".
    return _(", then ").join(steps)


def apply_all(stages: Iterable[Stage], segments: Segments) -> Segments:
    size = len(segments)
    for stage in stages:
        checkpoint()
        if len(segments):
            segments = stage.apply(segments)
            check_growth(size, len(segments))
    return segments
