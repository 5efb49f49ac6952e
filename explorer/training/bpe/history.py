"""What a BPE run has merged so far, and where in the corpus's words."""

import numpy as np

from explorer.engine.tokenizer import Tokenizer
from explorer.training.bpe import textbook
from explorer.training.bpe.alphabet import starting_point
from explorer.training.bpe.merging import NEVER, Merge
from explorer.training.counting import Counts
from explorer.training.run import Run
from explorer.training.scene import Token
from explorer.training.settings import Settings


class BpeHistory(Run):
    unit = "merge"

    def __init__(self, name: str, counts: Counts, blank: Tokenizer, settings: Settings) -> None:
        super().__init__(name, counts, blank, settings)
        self.start = starting_point(counts.words, blank, settings)
        self.spellings = list(self.start.spellings)
        self.merges: list[Merge] = []
        self.joined_at = np.full(len(self.start.words.symbols), NEVER, np.int32)
        """For each symbol of the words, the merge that joined it to the one before."""
        self._step_of: dict[textbook.Pair, int] = {}
        self.lengths.append(self.start.words.corpus_length)

    def size_at(self, step: int) -> int:
        return len(self.start.spellings) + step

    def token(self, id: int) -> Token:
        return self._token(self.spellings[id], id if id >= self.size_at(0) else None)
