"""What a model's files settle beyond its vocabulary: where generation stops, and how texts are cut.

None of it changes `Tokenizer.encode`. A part that is None is one on which the files have no say.
"""

from dataclasses import dataclass

GENERATION_CONFIG, MODEL_CONFIG, GGUF = "generation_config.json", "config.json", "GGUF"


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
class Deployment:
    stops: Stops | None = None
