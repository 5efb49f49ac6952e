"""The two baselines, whole words and single characters. They only count, so they have no steps."""

from dataclasses import replace
from functools import cached_property

from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.tokenizer import Tokenizer
from explorer.training.bpe.alphabet import require_room
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.counting import Counts
from explorer.training.run import Run, pre_tokens
from explorer.training.scene import ROWS, Entry, Listing, Row, Scene, Show, Tile, Token
from explorer.training.settings import UNKNOWN, Settings
from explorer.translation import _, join_sentences, ngettext


class BaselineRun(Run):
    def __init__(self, name: str, counts: Counts, blank: Tokenizer, settings: Settings) -> None:
        super().__init__(name, counts, blank, settings)
        self._by_word = not settings.trainer.counts_characters
        special = [token.content for token in blank.added_tokens]
        require_room(len(special), settings)
        found = [entry for entry in counts.words.items() if entry[0] not in special]
        if settings.tie_break == "id":
            found.sort()
        found.sort(key=lambda entry: -entry[1])
        least = settings.min_frequency if self._by_word else 0
        longest = settings.max_token_length
        short = [entry for entry in found if not longest or len(entry[0]) <= longest]
        self._kept = [
            entry for entry in short[: settings.vocab_size - len(special)] if entry[1] >= least
        ]
        self._left_out = len(found) - len(self._kept)
        self._spellings = special + [spelling for spelling, _ in self._kept]
        self._first_kept = len(special)
        self.lengths.append(counts.words.total())

    def size_at(self, step: int) -> int:
        return len(self._spellings)

    def cut(self, text: str, step: int) -> list[list[Token]]:
        return [
            [replace(self._token_of(id), span=span) for id, span in word]
            for word in pre_tokens(self._tokenizer, text)
        ]

    def scene(self, step: int, show: Show) -> Scene:
        def entry(row: int) -> Entry:
            count = self._kept[row][1]
            return Entry((self._token_of(self._first_kept + row),), count, f"{count:,}")

        size = len(self._kept)
        headline, explanation, loss, title = self._sentences(size, self._left_out)
        if self._left_out:
            explanation = join_sentences([explanation, loss.format(count=self._left_out)])
        top = [entry(row) for row in range(min(size, ROWS))]
        rows = [Row(f"× {each.label}", (Tile(each.tokens[0]),)) for each in top]
        listings = [Listing(_("Vocabulary"), size, entry)]
        headline = headline.format(count=size)
        return Scene(0, headline, explanation, rows, title, top[:TOP_PAIRS], listings)

    def _sentences(self, size: int, lost: int) -> tuple[str, str, str, str]:
        if self._by_word:
            return (
                ngettext("{count:,} word", "{count:,} words", size),
                _(
                    "Each word is one token, so there is nothing to merge. "
                    "Texts become short, but every other word is <unk>."
                ),
                ngettext(
                    "The corpus itself loses {count:,} rare word.",
                    "The corpus itself loses {count:,} rare words.",
                    lost,
                ),
                _("Most frequent words"),
            )
        return (
            ngettext("{count:,} character", "{count:,} characters", size),
            _(
                "Each character is one token, so there is nothing to merge. "
                "Only an unseen character is <unk>, but texts stay long."
            ),
            ngettext(
                "The corpus itself loses {count:,} rare character.",
                "The corpus itself loses {count:,} rare characters.",
                lost,
            ),
            _("Most frequent characters"),
        )

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return self.tokenizer()

    def _token_of(self, id: int) -> Token:
        return self._token(self._spellings[id], id if id >= self._first_kept else None)

    def _learn(self) -> str:
        if self.size_at(0) == self.settings.vocab_size:
            return self._reached()
        if self._left_out:
            sentence = _(
                "Stopped at {size:,} of {wanted:,} tokens: the other words are below the minimum "
                "frequency, {least:,}."
            )
        elif self._by_word:
            sentence = _("Stopped at {size:,} of {wanted:,} tokens: the corpus has no other word.")
        else:
            sentence = _(
                "Stopped at {size:,} of {wanted:,} tokens: the corpus has no other character."
            )
        return self._fell_short(sentence)

    def _model(self, step: int) -> Model:
        ids = {spelling: id for id, spelling in enumerate(self._spellings)}
        if self._by_word:
            return WordLevel(ids, UNKNOWN)
        return BPE.from_merges(ids, [], unk_token=UNKNOWN)
