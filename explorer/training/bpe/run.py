"""A BPE run: its merges, and the vocabulary after any number of them.

The algorithm is easiest to read in `textbook.py`.
"""

from functools import cached_property
from itertools import pairwise

from explorer.display.text import counted
from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import report
from explorer.training.bpe import scenes, textbook
from explorer.training.bpe.history import BpeHistory
from explorer.training.bpe.merging import NEVER, Merger
from explorer.training.run import pre_token_ids
from explorer.training.scene import Scene, Show, Token, times
from explorer.training.settings import UNKNOWN

_MOST_SPELLED = 50_000_000  # symbols in all new tokens; unsplit text can grow them without end


class BpeRun(BpeHistory):
    def scene(self, step: int, show: Show) -> Scene:
        return scenes.scene(self, step, show)

    def cut(self, text: str, step: int) -> list[list[Token]]:
        words = []
        for ids in pre_token_ids(self._first_tokenizer, text):
            word = tuple(ids)
            while len(word) > 1:
                at, pair = min((self._step_of.get(pair, NEVER), pair) for pair in pairwise(word))
                if at > step:
                    break
                word = textbook.merge(word, pair, self.merges[at - 1].token)
            words.append([self.token(id) for id in word])
        return words

    @cached_property
    def _first_tokenizer(self) -> Tokenizer:
        return self._blank if self.settings.base else self.tokenizer(0)

    def _learn(self) -> str:
        start, settings = self.start, self.settings
        wanted = settings.vocab_size - self.size_at(0)
        if start.left_out:
            return (
                f"The alphabet fills the vocabulary and leaves out "
                f"{counted(start.left_out, 'rare character')}. Choose a larger size to see merges."
            )
        report("Counting pairs")
        first_seen = settings.tie_break == "first-seen"
        merger = Merger(start.words, start.spellings, start.first_mergeable, first_seen)
        spelled = 0
        for step, merge in zip(range(1, wanted + 1), merger.merges(self.joined_at), strict=False):
            left, right, count = merge.top[0]
            if count < settings.min_frequency:
                return self._fell_short(
                    f"the most frequent pair left occurs {times(count)}, and the minimum "
                    f"frequency is {settings.min_frequency:,}"
                )
            spelling = self.spellings[left] + self.spellings[right]
            if (spelled := spelled + len(spelling)) > _MOST_SPELLED:
                return self._fell_short("the tokens have grown too long to store")
            self.spellings.append(spelling)
            self.merges.append(merge)
            self._step_of[left, right] = step
            self.lengths.append(merge.corpus_length)
            if step % 32 == 1:
                report("Merging", step, wanted)
        if self.steps < wanted:
            return self._fell_short("no pair is left to merge")
        return self._reached()

    def _model(self, step: int) -> Model:
        spellings = self.spellings[: self.size_at(step)]
        ids = {spelling: id for id, spelling in enumerate(spellings) if spelling}
        merges = [
            (spellings[merge.top[0].left], spellings[merge.top[0].right])
            for merge in self.merges[:step]
        ]
        if self.settings.base:
            return self._blank.model.extended(ids, merges)
        trainer = self.settings.trainer
        return BPE.from_merges(
            ids,
            merges,
            unk_token=None if trainer.byte_level else UNKNOWN,
            end_of_word_suffix=self.settings.end_of_word,
            byte_fallback=trainer.byte_fallback,
        )
