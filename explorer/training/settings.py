"""What can be chosen about a training run. Importing this is cheap."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer.errors import ExplorerError
from explorer.training.trainer_table import TRAINERS, Trainer, keys_with
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

SPLITS = {
    "gpt2": "GPT-2 pattern",
    "gpt4": "GPT-4 pattern",
    "o200k": "o200k pattern",
    "whitespace": "Whitespace",
    "none": "None",
}
TIE_BREAKS = {"id": "Lowest ids", "first-seen": "First seen"}
DEFAULT_MODEL = "byte-bpe"
UNKNOWN = "<unk>"
END_OF_WORD = "</w>"
LARGEST_VOCABULARY = 2_000_000


@dataclass(frozen=True)
class Settings:
    vocab_size: int
    """Counts everything: special tokens, the alphabet, and an extended vocabulary's own."""
    model: str = DEFAULT_MODEL
    """A key of TRAINERS."""
    split: str | None = None
    """A name in SPLITS or a pattern. None follows the model, or the extended vocabulary."""
    min_frequency: int = 2
    special: tuple[str, ...] = ()
    tie_break: str = "id"
    end_of_word: str = ""
    base: Tokenizer | None = None
    """The byte-level BPE vocabulary to extend."""

    def __post_init__(self) -> None:
        if problem := self._problem():
            raise ExplorerError(problem)

    @property
    def trainer(self) -> Trainer:
        return TRAINERS[self.model]

    def _problem(self) -> str:
        if self.model not in TRAINERS:
            return f"There is no model “{self.model}”. Choose one of {', '.join(TRAINERS)}."
        if self.tie_break not in TIE_BREAKS:
            return f"There is no tie rule “{self.tie_break}”. Choose id or first-seen."
        if not 1 <= self.vocab_size <= LARGEST_VOCABULARY:
            return f"The vocabulary size must be between 1 and {LARGEST_VOCABULARY:,}."
        if self.min_frequency < 0:
            return "The minimum frequency cannot be negative. Use 1 to keep everything."
        if self.split == "":
            return "The split pattern is empty. Type one, or choose none."
        if any(len(token) < 2 for token in self.special):
            return "A special token needs two characters or more, such as <s>."
        if self.end_of_word and "end_of_word" not in self.trainer.options:
            problem = _(
                "Only {models} has an end-of-word mark. Choose that model or drop the mark."
            )
            return problem.format(models=keys_with("end_of_word"))
        if self.base is not None and "base" not in self.trainer.options:
            problem = _("Only {models} can extend a vocabulary. Choose that model.")
            return problem.format(models=keys_with("base"))
        return ""
