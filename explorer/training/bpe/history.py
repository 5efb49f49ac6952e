"""What a BPE run has merged so far, and where in the corpus's words."""

import numpy as np

from explorer.engine.tokenizer import Tokenizer
from explorer.training.bpe import textbook
from explorer.training.bpe.alphabet import crowding, starting_point
from explorer.training.bpe.barring import Barring
from explorer.training.bpe.extending import MissingCharacters
from explorer.training.bpe.merging import NEVER, Merge
from explorer.training.counting import Counts
from explorer.training.run import Run
from explorer.training.scene import Token
from explorer.training.settings import Settings
from explorer.translation import _, ngettext


class BpeHistory(Run):
    unit = "merge"

    def __init__(self, name: str, counts: Counts, blank: Tokenizer, settings: Settings) -> None:
        self.barring, self.missing = Barring.of(settings, counts.scripts), MissingCharacters()
        if settings.base and not settings.trainer.byte_level:
            self.missing = MissingCharacters.of(blank, counts.words, self.barring)
        self.first_character = len(blank.vocabulary)
        """The id of the first of the missing characters that an extension adds."""
        blank = self.missing.added_to(blank, settings.vocab_size)
        super().__init__(name, counts, blank, settings)
        self.start = starting_point(counts.words, blank, settings)
        self.spellings = list(self.start.spellings)
        self.merges: list[Merge] = []
        self.declined: Merge | None = None
        """The merge that would have come after the last."""
        self.exhausted = False
        """Whether no pair is left after the last merge."""
        self.warning = crowding(self.start, settings)
        self.joined_at = np.full(len(self.start.words.symbols), NEVER, np.int32)
        """For each symbol of the words, the merge that joined it to the one before."""
        self._step_of: dict[textbook.Pair, int] = {}
        self.lengths.append(self.start.words.corpus_length)
        self.languages = {
            name: self.start.words_of(part, counts.words) for name, part in counts.languages.items()
        }
        """The words of each language, if the run is balanced."""

    def language_lengths(self, step: int) -> dict[str, int]:
        """Each language's length in tokens at a step. Empty unless the run is balanced."""
        if not step:
            return {name: words.corpus_length for name, words in self.languages.items()}
        return dict(zip(self.languages, self.merges[step - 1].language_lengths, strict=True))

    def size_at(self, step: int) -> int:
        return len(self.start.spellings) + step

    def title(self, step: int) -> str:
        if not step:
            return _("Before the first merge") if self.steps else super().title(step)
        return _("Merge {step:,} of {steps:,}").format(step=step, steps=self.steps)

    def _cancelled(self) -> str:
        return ngettext(
            "Stopped after {count:,} merge, which is kept.",
            "Stopped after {count:,} merges, which are kept.",
            self.steps,
        )

    def token(self, id: int) -> Token:
        return self._token(self.spellings[id], id if id >= self.size_at(0) else None)
