"""The trainers. The Train form, the `train` command and the runs all read this table.

Code is named and not imported, so that `--help` can list the trainers without loading numpy.
"""

from dataclasses import dataclass
from typing import Literal

from explorer.translation import N_, join_list

Option = Literal[
    "split", "min_frequency", "tie_break", "end_of_word", "base", "balance", "max_token_length"
]


@dataclass(frozen=True)
class Trainer:
    key: str
    """The value of `--model`, and what is stored."""
    title: str
    run: str
    """Its subclass of `Run`, as "module:name" within this package."""
    pipeline: str
    """Its function that adds the stages around the model, named likewise."""
    options: tuple[Option, ...]
    """The `Settings` that apply, besides the size and the special tokens."""
    usual_split: str | None = None
    """A key of SPLITS. With None, the pipeline parts words and signs in its own way."""
    byte_level: bool = False
    """Whether it starts from the 256 bytes, in Ġ form, and so needs no <unk>."""
    byte_fallback: bool = False
    """Whether a character that has no token is spelled in bytes, such as <0xE4>."""
    counts_characters: bool = False
    """Whether the corpus is counted by characters, and not by pre-tokens."""


_TRAINERS = (
    Trainer(
        "byte-bpe",
        N_("Byte-level BPE"),
        run="bpe.run:BpeRun",
        pipeline="pipeline:byte_level",
        options=("split", "min_frequency", "tie_break", "base", "balance", "max_token_length"),
        usual_split="gpt2",
        byte_level=True,
    ),
    Trainer(
        "char-bpe",
        N_("Character BPE"),
        run="bpe.run:BpeRun",
        pipeline="pipeline:character_bpe",
        options=(
            "split",
            "min_frequency",
            "tie_break",
            "end_of_word",
            "balance",
            "max_token_length",
        ),
        usual_split="whitespace",
    ),
    Trainer(
        "sp-bpe",
        N_("SentencePiece BPE"),
        run="bpe.run:BpeRun",
        pipeline="pipeline:sentencepiece",
        options=("split", "min_frequency", "tie_break", "base", "balance", "max_token_length"),
        byte_fallback=True,
    ),
    Trainer(
        "unigram",
        N_("Unigram"),
        run="unigram.run:UnigramRun",
        pipeline="pipeline:unigram",
        options=("split", "min_frequency", "max_token_length"),
        byte_fallback=True,
    ),
    Trainer(
        "word",
        N_("Whole words"),
        run="baselines:BaselineRun",
        pipeline="pipeline:whole_words",
        options=("split", "min_frequency", "tie_break", "max_token_length"),
    ),
    Trainer(
        "char",
        N_("Single characters"),
        run="baselines:BaselineRun",
        pipeline="pipeline:single_characters",
        options=("tie_break",),
        counts_characters=True,
    ),
)
TRAINERS = {trainer.key: trainer for trainer in _TRAINERS}


def keys_with(option: Option) -> str:
    """The trainers to which an option applies, for a message.

    >>> keys_with("end_of_word")
    'char-bpe'
    """
    return join_list(key for key, trainer in TRAINERS.items() if option in trainer.options)
