"""The two baselines, whole words and single characters. They only count, so they have no steps."""

from functools import cached_property

from explorer.display.text import counted
from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.tokenizer import Tokenizer
from explorer.training.bpe.alphabet import require_room
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.counting import Counts
from explorer.training.run import Run, pre_token_ids
from explorer.training.scene import ROWS, Entry, Listing, Row, Scene, Show, Tile, Token
from explorer.training.settings import UNKNOWN, Settings


class BaselineRun(Run):
    def __init__(self, name: str, counts: Counts, blank: Tokenizer, settings: Settings) -> None:
        super().__init__(name, counts, blank, settings)
        self._by_word = not settings.trainer.counts_characters
        self._noun = "word" if self._by_word else "character"
        special = [token.content for token in blank.added_tokens]
        require_room(len(special), settings)
        found = [entry for entry in counts.words.items() if entry[0] not in special]
        if settings.tie_break == "id":
            found.sort()
        found.sort(key=lambda entry: -entry[1])
        least = settings.min_frequency if self._by_word else 0
        self._kept = [
            entry for entry in found[: settings.vocab_size - len(special)] if entry[1] >= least
        ]
        self._left_out = len(found) - len(self._kept)
        self._spellings = special + [spelling for spelling, _ in self._kept]
        self._first_kept = len(special)
        self.lengths.append(counts.words.total())

    def size_at(self, step: int) -> int:
        return len(self._spellings)

    def cut(self, text: str, step: int) -> list[list[Token]]:
        return [list(map(self._token_of, ids)) for ids in pre_token_ids(self._tokenizer, text)]

    def scene(self, step: int, show: Show) -> Scene:
        def entry(row: int) -> Entry:
            count = self._kept[row][1]
            return Entry((self._token_of(self._first_kept + row),), count, f"{count:,}")

        size, noun = len(self._kept), self._noun
        price = (
            f"Texts become short, but every other word is {UNKNOWN}"
            if self._by_word
            else f"Only an unseen character is {UNKNOWN}, but texts stay long"
        )
        explanation = f"Each {noun} is one token, so there is nothing to merge. {price}."
        if self._left_out:
            explanation += f" The corpus itself loses {counted(self._left_out, 'rare ' + noun)}."
        top = [entry(row) for row in range(min(size, ROWS))]
        rows = [Row(f"× {each.label}", (Tile(each.tokens[0]),)) for each in top]
        listings = [Listing("Vocabulary", size, entry)]
        title = f"Most frequent {noun}s"
        return Scene(0, counted(size, noun), explanation, rows, title, top[:TOP_PAIRS], listings)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return self.tokenizer()

    def _token_of(self, id: int) -> Token:
        return self._token(self._spellings[id], id if id >= self._first_kept else None)

    def _learn(self) -> str:
        if self.size_at(0) == self.settings.vocab_size:
            return self._reached()
        if self._left_out:
            least = self.settings.min_frequency
            return self._fell_short(f"the other words are below the minimum frequency, {least:,}")
        return self._fell_short(f"the corpus has no other {self._noun}")

    def _model(self, step: int) -> Model:
        ids = {spelling: id for id, spelling in enumerate(self._spellings)}
        if self._by_word:
            return WordLevel(ids, UNKNOWN)
        return BPE.from_merges(ids, [], unk_token=UNKNOWN)
