"""A BPE run: its merges, and the vocabulary after any number of them.

The algorithm is easiest to read in `textbook.py`.
"""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import report
from explorer.training.bpe import scenes, textbook
from explorer.training.bpe.balance import BalancedMerger
from explorer.training.bpe.history import BpeHistory
from explorer.training.bpe.merging import NEVER, Merger
from explorer.training.run import pre_tokens
from explorer.training.scene import Scene, Show, Token
from explorer.training.settings import UNKNOWN
from explorer.translation import _, ngettext

_MOST_SPELLED = 50_000_000  # symbols in all new tokens; unsplit text can grow them without end


class BpeRun(BpeHistory):
    def scene(self, step: int, show: Show) -> Scene:
        return scenes.scene(self, step, show)

    def cut(self, text: str, step: int) -> list[list[Token]]:
        words = []
        for symbols in pre_tokens(self._first_tokenizer, text):
            word = tuple(id for id, _span in symbols)
            while len(word) > 1:
                at, pair = min((self._step_of.get(pair, NEVER), pair) for pair in pairwise(word))
                if at > step:
                    break
                word = textbook.merge(word, pair, self.merges[at - 1].token)
            words.append(self._placed(word, symbols))
        return words

    def _placed(
        self, word: tuple[int, ...], symbols: list[tuple[int, tuple[int, int]]]
    ) -> list[Token]:
        """Each token with the span of the symbols that spell it."""
        tokens, rest = [], iter(symbols)
        for id in word:
            symbol, (start, end) = next(rest)
            missing = len(self.spellings[id]) - len(self.spellings[symbol])
            while missing > 0:
                symbol, (_start, end) = next(rest)
                missing -= len(self.spellings[symbol])
            tokens.append(replace(self.token(id), span=(start, end)))
        return tokens

    @cached_property
    def _first_tokenizer(self) -> Tokenizer:
        return self._blank if self.settings.base else self.tokenizer(0)

    def _learn(self) -> str:
        wanted = self.settings.vocab_size - self.size_at(0)
        if self.warning:
            return self.warning
        report(_("Counting pairs"))
        spelled = 0
        for step, merge in enumerate(self._merger().merges(self.joined_at), 1):
            left, right, count = merge.top[0]
            spelling = self.spellings[left] + self.spellings[right]
            spelled += len(spelling)
            if outcome := self._reason_to_stop(step > wanted, count, spelled):
                self.declined = merge
                return outcome
            self.spellings.append(spelling)
            self.merges.append(merge)
            self._step_of[left, right] = step
            self.lengths.append(merge.corpus_length)
            if step % 32 == 1:
                report(_("Merging"), step, wanted)
        self.exhausted = True
        if self.steps < wanted:
            return self._fell_short(
                _("Stopped at {size:,} of {wanted:,} tokens: no pair is left to merge.")
            )
        return self._reached()

    def _merger(self) -> Merger | BalancedMerger:
        start, settings = self.start, self.settings
        first_seen = settings.tie_break == "first-seen"
        rules = start.spellings, start.first_mergeable, first_seen, start.length_limit(settings)
        if self.languages:
            return BalancedMerger(self.languages, *rules, self.barring.bars, settings.min_frequency)
        return Merger(start.words, *rules, self.barring.bars)

    def _reason_to_stop(self, full: bool, count: int, spelled: int) -> str:
        if full:
            return self._reached()
        if count < self.settings.min_frequency:
            too_rare = ngettext(
                "Stopped at {size:,} of {wanted:,} tokens: the most frequent pair left occurs "
                "once, and the minimum frequency is {least:,}.",
                "Stopped at {size:,} of {wanted:,} tokens: the most frequent pair left occurs "
                "{count:,} times, and the minimum frequency is {least:,}.",
                count,
            )
            return self._fell_short(too_rare, count)
        if spelled > _MOST_SPELLED:
            return self._fell_short(
                _("Stopped at {size:,} of {wanted:,} tokens: they have grown too long to store.")
            )
        return ""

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
