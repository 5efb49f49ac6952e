"""What can be chosen about a training run. Importing this is cheap."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer.errors import ExplorerError
from explorer.training.trainer_table import TRAINERS, Trainer, keys_with
from explorer.translation import N_, _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

MARKS = "marks"
SPLITS = {
    "gpt2": N_("GPT-2 pattern"),
    "gpt4": N_("GPT-4 pattern"),
    "o200k": N_("o200k pattern"),
    MARKS: N_("Keep marks with letters"),
    "whitespace": N_("Whitespace"),
    "none": N_("None"),
}
TIE_BREAKS = {"id": N_("Lowest ids"), "first-seen": N_("First seen")}
DIGITS = {1: N_("One at a time"), 3: N_("Up to three together")}
NORMAL_FORMS = ("nfc", "nfkc")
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
    """The vocabulary to extend. It decides between the models that can extend one."""
    balance: bool = False
    """Whether the next merge goes to the language that costs most."""
    max_token_length: int | None = None
    """In bytes for byte-level BPE, or else in characters. ▁ counts, and </w> does not."""
    bos: str = ""
    eos: str = ""
    pad: str = ""
    tokens: tuple[str, ...] = ()
    """Added tokens that are not special."""
    digits: int | None = None
    """The most digits in a token: a key of DIGITS. None leaves that to the split."""
    normalize: str | None = None
    """One of NORMAL_FORMS."""
    chat_template: str = ""
    own_script: bool | None = False
    """Whether an extension keeps to the corpus's main scripts. None does unless that is Latin."""
    exclude: tuple[bytes, ...] = ()
    """An extension learns no token that holds one of these."""

    def __post_init__(self) -> None:
        if problem := self._problem() or self._token_problem() or self._start_problem():
            raise ExplorerError(problem)
        if self.base is not None:
            model = "byte-bpe" if self.base.vocabulary.byte_level else "sp-bpe"
            object.__setattr__(self, "model", model)

    @property
    def roles(self) -> dict[str, str]:
        """The special tokens that were given a role, by role."""
        named = {"bos": self.bos, "eos": self.eos, "pad": self.pad}
        return {role: token for role, token in named.items() if token}

    @property
    def keeps_marks(self) -> bool:
        """Balancing from scratch does by default: no merge can level a language that is cut up."""
        return self.split == MARKS or (self.balance and not self.split and not self.base)

    @property
    def trainer(self) -> Trainer:
        return TRAINERS[self.model]

    def _problem(self) -> str:
        if self.model not in TRAINERS:
            return f"There is no model “{self.model}”. Choose one of {', '.join(TRAINERS)}."
        if self.tie_break not in TIE_BREAKS:
            return f"There is no tie rule “{self.tie_break}”. Choose id or first-seen."
        if not 1 <= self.vocab_size <= LARGEST_VOCABULARY:
            problem = _("The vocabulary size must be between 1 and {most:,}.")
            return problem.format(most=LARGEST_VOCABULARY)
        if self.min_frequency < 0:
            return _("The minimum frequency cannot be negative. Use 1 to keep everything.")
        if self.split == "":
            return _("The split pattern is empty. Type one, or choose none.")
        if self.end_of_word and "end_of_word" not in self.trainer.options:
            problem = _(
                "Only {models} has an end-of-word mark. Choose that model or drop the mark."
            )
            return problem.format(models=keys_with("end_of_word"))
        if self.base is not None and "base" not in self.trainer.options:
            problem = _("Only these models can extend a vocabulary: {models}.")
            return problem.format(models=keys_with("base"))
        if self.balance and "balance" not in self.trainer.options:
            problem = _("Only these models can balance languages: {models}.")
            return problem.format(models=keys_with("balance"))
        if self.max_token_length is not None and self.max_token_length < 1:
            return _("The longest token must have a length of 1 or more.")
        return ""

    def _token_problem(self) -> str:
        special = (*self.special, *self.roles.values())
        if any(len(token) < 2 for token in special):
            return _("A special token needs two characters or more, such as <s>.")
        if any(len(token.encode()) < 2 for token in self.tokens):
            return _("An added token needs two characters or more, such as <think>.")
        if both := [token for token in self.tokens if token in special]:
            problem = _("{token} is given as a special token and as an added one. Choose one.")
            return problem.format(token=both[0])
        return ""

    def _start_problem(self) -> str:
        """Some settings are only for extending, and some only for training from scratch."""
        if self.base is None:
            if self.own_script or self.exclude:
                return _("--own-script and --exclude are for extending. Give --extend as well.")
        elif self.bos or self.eos:
            return _(
                "An extended vocabulary keeps its own BOS and EOS tokens. Leave those options "
                "out; another token can be added as a special token."
            )
        elif self.digits or self.normalize:
            return _(
                "An extended vocabulary keeps its own rule for digits and its own normalizer. "
                "Leave those options out, or train from scratch."
            )
        return ""
