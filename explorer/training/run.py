"""A training run and its history."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import ClassVar

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.engine.arrays import Ints
from explorer.engine.bytemap import BYTE_OF_SPELLING, from_g_form
from explorer.engine.models.model import Model
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import Cancelled
from explorer.training.counting import Counts
from explorer.training.scene import Scene, Show, Token
from explorer.training.settings import Settings
from explorer.translation import _, ngettext


class Run(ABC):
    """Step 0 is the start. The history only grows, so other threads may read it meanwhile."""

    unit: ClassVar[str] = "step"

    corpus: Corpus
    corpora: Sequence[Corpus]
    """The corpus as it was counted: in one part, or in one for each language."""

    def __init__(self, name: str, counts: Counts, blank: Tokenizer, settings: Settings) -> None:
        self.name, self.settings, self.corpus_size = name, settings, counts.size
        self._blank = blank
        self.lengths: list[int] = []
        """The corpus's length in tokens at each step. A step exists once it is in here."""
        self.notes: list[str] = []
        """What the user should be told about how the corpus was read."""
        self.cut_scripts: Sequence[str] = ()
        """The corpus's scripts whose words the split cuts at their combining marks."""
        self.outcome = ""
        """Why the run ended, in a sentence. Empty until it has."""
        self.warning = ""
        """Why these settings let nothing be learned, if that is so."""
        first_words = (self._token(word[:200]).data for word in islice(counts.words, 200))
        self.excerpt = b"".join(first_words)
        """Enough of the corpus to tell its language."""

    @property
    def steps(self) -> int:
        return len(self.lengths) - 1

    def learn(self) -> None:
        """Train to the end. If that is cancelled, the steps so far remain usable."""
        try:
            self.outcome = self._learn()
        except (Cancelled, KeyboardInterrupt):
            self.outcome = self._cancelled().format(count=self.steps)
            raise

    def tokenizer(self, step: int | None = None) -> Tokenizer:
        """The vocabulary at a step, or at the newest."""
        step = self.steps if step is None else step
        return replace(self._blank, model=self._model(step), name=self.name_at(step), notes=())

    def name_at(self, step: int) -> str:
        base = self.settings.base
        start = f"{base.name} + {self.name}" if base else f"{self.name} {self.settings.model}"
        return f"{start} {self.size_at(step)}"

    def compression(self, step: int) -> str:
        length = self.lengths[step]
        if not length:
            return _("no tokens.")
        bits = max(1, (self.size_at(step) - 1).bit_length())
        if self.settings.split != "none":
            sentence = ngettext(
                "{count:,} token, {size:.2f} bytes each.",
                "{count:,} tokens, {size:.2f} bytes each.",
                length,
            )
        else:
            sentence = ngettext(
                "{count:,} token, {size:.2f} bytes each: {share:.0%} of the size at {bits} bits.",
                "{count:,} tokens, {size:.2f} bytes each: {share:.0%} of the size at {bits} bits "
                "a token.",
                length,
            )
        share = length * bits / 8 / self.corpus_size
        return sentence.format(count=length, size=self.corpus_size / length, share=share, bits=bits)

    def title(self, step: int) -> str:
        """Where a step is in the run."""
        return _("Start")

    @abstractmethod
    def size_at(self, step: int) -> int:
        """The size of the vocabulary."""

    @abstractmethod
    def scene(self, step: int, show: Show) -> Scene:
        """`show` writes the tokens that the scene's sentences mention."""

    @abstractmethod
    def cut(self, text: str, step: int) -> list[list[Token]]:
        """The text's pre-tokens as `tokenizer(step)` cuts them, without building it."""

    @abstractmethod
    def _learn(self) -> str: ...

    @abstractmethod
    def _model(self, step: int) -> Model: ...

    def _token(self, spelling: str, color: int | None = None) -> Token:
        data = None
        if self.settings.trainer.byte_level:
            data = from_g_form(spelling)
        elif spelling in BYTE_OF_SPELLING:
            data = bytes([BYTE_OF_SPELLING[spelling]])
        return Token(spelling, data or spelling.encode("utf-8", "replace"), color)

    def _cancelled(self) -> str:
        return ngettext(
            "Stopped after {count:,} step, which is kept.",
            "Stopped after {count:,} steps, which are kept.",
            self.steps,
        )

    def _reached(self) -> str:
        size = self.size_at(self.steps)
        return ngettext("Reached {size:,} token.", "Reached {size:,} tokens.", size).format(
            size=size
        )

    def _fell_short(self, sentence: str, count: int = 0) -> str:
        """Fills in the size reached, the size wanted and the minimum frequency."""
        wanted, least = self.settings.vocab_size, self.settings.min_frequency
        return sentence.format(
            size=self.size_at(self.steps), wanted=wanted, least=least, count=count
        )


def pre_tokens(tokenizer: Tokenizer, text: str) -> list[list[tuple[int, tuple[int, int]]]]:
    """The id and the span of each token, by pre-token."""
    encoding = tokenizer.encode(text)
    tokens = list(zip(encoding.ids, encoding.spans, strict=True))
    edges = sorted({0, *np.flatnonzero(encoding.opens).tolist(), len(tokens)})
    return [tokens[start:end] for start, end in pairwise(edges)]


def most_frequent(counts: Ints, how_many: int) -> list[int]:
    """The places of the highest counts, highest first, and the earliest among equals."""
    places = np.arange(len(counts))
    if len(counts) > how_many:
        bar = np.partition(counts, -how_many)[-how_many]
        places = np.append(places[counts > bar], places[counts == bar][:how_many])
    best: list[int] = places[np.argsort(-counts[places], kind="stable")[:how_many]].tolist()
    return best
