"""What a model's files settle beyond its vocabulary: what ends generation, and what libraries do.

None of it changes `Tokenizer.encode`. Check and Diff judge it, and say where the files have no say.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Pipeline = TypeVar("Pipeline")  # always `Tokenizer`, whose module imports this one

GENERATION_CONFIG, MODEL_CONFIG, GGUF = "generation_config.json", "config.json", "GGUF"
TRUNCATION, PADDING, SPLIT_SPECIAL = "truncation", "padding", "split_special_tokens"


@dataclass(frozen=True)
class Stops:
    """What ends generation."""

    source: str  # GENERATION_CONFIG, MODEL_CONFIG or GGUF
    named: tuple[int, ...]
    implied: tuple[int, ...] = ()  # llama.cpp also stops at tokens that it knows by their spelling
    strings: tuple[str, ...] = ()  # transformers' stop_strings

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(self.named + self.implied)


@dataclass(frozen=True)
class Truncation:
    """As saved in tokenizer.json. The tokenizers library applies it to every text."""

    max_length: int
    direction: str
    strategy: str

    def apply(self, ids: list[int]) -> list[int]:
        extra = max(len(ids) - self.max_length, 0)
        return ids[extra:] if self.direction == "Left" else ids[: len(ids) - extra]


@dataclass(frozen=True)
class Padding:
    """Likewise. Without a length, it pads to the longest text of a batch."""

    length: int | None
    direction: str
    pad_to_multiple_of: int | None
    pad_id: int

    def apply(self, ids: list[int]) -> list[int]:
        length = self.length or len(ids)
        length += -length % (self.pad_to_multiple_of or 1)
        pads = [self.pad_id] * (length - len(ids))
        return pads + ids if self.direction == "Left" else ids + pads


@dataclass(frozen=True)
class InTransformers(Generic[Pipeline]):
    """The tokenizer that transformers runs. Its class may replace the file's steps."""

    name: str  # of the class that the files choose; empty for a live object
    pipeline: Pipeline | None  # None for a class that we cannot reproduce
    departures: tuple[str, ...] = ()  # sentences, each with a text whose ids are not the file's


@dataclass(frozen=True)
class Deployment(Generic[Pipeline]):
    stops: Stops | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    """By the libraries' own names, and only those that the format can state."""
    states_decoder: bool = False  # if not, the decoder is the usual one for the format
    transformers: InTransformers[Pipeline] | None = None  # for a folder or a live object
    unread: tuple[str, ...] = ()  # a sentence for each of a folder's files that is damaged

    def for_adapted(self) -> "Deployment[Pipeline]":
        """What still holds for a vocabulary that is extended or trimmed from this one."""
        return Deployment(self.stops)
