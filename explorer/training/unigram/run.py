"""A Unigram run: its rounds of pruning, and the vocabulary after any of them."""

from dataclasses import replace
from math import exp

import numpy as np

from explorer.engine.arrays import Ints
from explorer.engine.models.unigram import Unigram
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import blocks, report
from explorer.training.arrays import Floats
from explorer.training.bpe.alphabet import crowding, starting_point
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.counting import Counts
from explorer.training.run import Run, most_frequent, pre_tokens
from explorer.training.scene import ROWS, Entry, Listing, Row, Scene, Show, Tile, Token, percent
from explorer.training.settings import Settings
from explorer.training.unigram.candidates import LONGEST_PIECE, find_candidates
from explorer.training.unigram.pruning import Round, rounds
from explorer.translation import _, ngettext

_CANDIDATES_PER_PIECE, _FEWEST_CANDIDATES, _MOST_CANDIDATES = 25, 20_000, 1_000_000
_LONGEST_ROW = 64


class UnigramRun(Run):
    unit = "round"

    def __init__(self, name: str, counts: Counts, blank: Tokenizer, settings: Settings) -> None:
        super().__init__(name, counts, blank, settings)
        start = self._start = starting_point(counts.words, blank, settings)
        self.warning = crowding(start, settings)
        most = max(_FEWEST_CANDIDATES, _CANDIDATES_PER_PIECE * settings.vocab_size)
        candidates = find_candidates(
            start.words,
            len(start.spellings),
            start.first_mergeable,
            settings.min_frequency,
            min(most, _MOST_CANDIDATES),
            settings.max_token_length,
        )
        self._spellings = list(start.spellings)
        places = candidates.places[len(start.spellings) :]
        ends = places + candidates.lengths[len(start.spellings) :]
        for block in blocks(len(places), 5_000):
            self._spellings += map(self._spell, places[block].tolist(), ends[block].tolist())
        self._numbers = {spelling: number for number, spelling in enumerate(self._spellings)}
        self.rounds: list[Round] = []
        self._coming = rounds(start.words, candidates, settings.vocab_size)
        report(_("Estimating probabilities"))
        self._record(next(self._coming))

    def size_at(self, step: int) -> int:
        return len(self.rounds[step].pieces)

    def title(self, step: int) -> str:
        if not step:
            return _("Before the first round") if self.steps else super().title(step)
        return _("Round {step:,} of {steps:,}").format(step=step, steps=self.steps)

    def cut(self, text: str, step: int) -> list[list[Token]]:
        model = self._model_for(self._blank.pre_tokenize([text]), step)
        tokenizer = replace(self._blank, model=model)
        return [
            [
                replace(self._piece(tokenizer.vocabulary.spelling(id)), span=span)
                for id, span in word
            ]
            for word in pre_tokens(tokenizer, text)
        ]

    def scene(self, step: int, show: Show) -> Scene:
        now = self.rounds[step]
        kept = self._listing(_("Kept") if step else _("Candidates"), *self._by_score(now))
        bars = [kept.entry(row) for row in range(min(kept.size, TOP_PAIRS))]
        title = _("Likeliest pieces")
        if not step:
            headline = ngettext("{count:,} candidate", "{count:,} candidates", kept.size)
            least = max(1, self.settings.min_frequency)
            explanation = ngettext(
                "Unigram starts large: it gives a probability to the characters and to every "
                "substring. A word is cut so that the product of its pieces' probabilities is "
                "highest.",
                "Unigram starts large: it gives a probability to the characters and to the "
                "substrings that occur at least {least:,} times. A word is cut so that the product "
                "of its pieces' probabilities is highest.",
                least,
            ).format(least=least)
            headline = headline.format(count=kept.size)
            return Scene(0, headline, explanation, self._words(), title, bars, [kept])
        headline = ngettext(
            "{before:,} → {count:,} piece", "{before:,} → {count:,} pieces", kept.size
        ).format(before=kept.size + len(now.pruned), count=kept.size)
        explanation = ngettext(
            "Pruned the piece that the corpus needed least, and estimated the probabilities "
            "again. Here it breaks into the pieces that take over.",
            "Pruned the {count:,} pieces that the corpus needed least, and estimated the "
            "probabilities again. The likeliest of them break into the pieces that take over.",
            len(now.pruned),
        ).format(count=len(now.pruned))
        order = np.argsort(-now.pruned_scores, kind="stable")
        pruned = self._listing(_("Pruned"), now.pruned[order], now.pruned_scores[order])
        entries = [pruned.entry(row) for row in range(min(pruned.size, ROWS))]
        cuts = self._cut_words([entry.tokens[0].spelling for entry in entries], step)
        rows = [
            Row(e.label, (Tile(e.tokens[0], cut),)) for e, cut in zip(entries, cuts, strict=True)
        ]
        listings = [kept, pruned]
        return Scene(step, headline, explanation, rows, title, bars, listings, True)

    def _learn(self) -> str:
        first, wanted = self.size_at(0), self.settings.vocab_size
        coming, self._coming = self._coming, iter(())  # the lattices go when this call ends
        for finished in coming:
            self._record(finished)
            report(_("Pruning"), first - len(finished.pieces), first - wanted)
        if first < wanted:
            sentence = _(
                "Stopped at {size:,} of {wanted:,} tokens: the corpus has no more substrings "
                "that are frequent enough."
            )
            return self._fell_short(sentence)
        return self.warning or self._reached()

    def _cancelled(self) -> str:
        return ngettext(
            "Stopped after {count:,} round, which is kept.",
            "Stopped after {count:,} rounds, which are kept.",
            self.steps,
        )

    def _record(self, finished: Round) -> None:
        self.rounds.append(finished)
        self.lengths.append(finished.corpus_length)

    def _spell(self, start: int, end: int) -> str:
        symbols = self._start.words.symbols[start:end].tolist()
        return "".join([self._start.spellings[id] for id in symbols])

    def _piece(self, spelling: str) -> Token:
        number = self._numbers[spelling]
        return self._token(spelling, number if number >= len(self._start.spellings) else None)

    def _by_score(self, at: Round) -> tuple[Ints, Floats]:
        reserved = self._start.first_mergeable
        order = reserved + np.argsort(-at.scores[reserved:], kind="stable")
        return at.pieces[order], at.scores[order]

    def _model(self, step: int) -> Unigram:
        return self._model_of(*self._by_score(self.rounds[step]))

    def _model_of(self, numbers: Ints, scores: Floats) -> Unigram:
        reserved = self._start.first_mergeable
        pieces = self._spellings[:reserved] + [self._spellings[n] for n in numbers.tolist()]
        return Unigram(pieces, [0.0] * reserved + scores.tolist(), 0, True)

    def _model_for(self, words: list[str], step: int) -> Unigram:
        """A small model with only the pieces that stand in these words."""
        found = {
            self._numbers.get(word[start : start + length], 0)
            for word in words
            for start in range(len(word))
            for length in range(1, LONGEST_PIECE + 1)
        }
        at = self.rounds[step]
        wanted = np.isin(at.pieces, list(found)) & (at.pieces >= self._start.first_mergeable)
        return self._model_of(at.pieces[wanted], at.scores[wanted])

    def _cut_words(self, words: list[str], step: int) -> list[tuple[Token, ...]]:
        bare = Tokenizer(model=self._model_for(words, step))
        return [
            tuple(self._piece(bare.vocabulary.spelling(id)) for id in encoding.ids)
            for encoding in bare.encode_batch(words)
        ]

    def _words(self) -> list[Row]:
        words = self._start.words
        telling = words.telling(ROWS)
        best = telling[most_frequent(words.counts[telling], ROWS)].tolist()
        texts = [self._word(word) for word in best]
        return [
            Row(
                f"× {words.counts[word]:,}",
                tuple(map(Tile, cut)),
                cut_after=bool(words.lengths[word] > _LONGEST_ROW),
            )
            for word, cut in zip(best, self._cut_words(texts, 0), strict=True)
        ]

    def _word(self, word: int) -> str:
        words = self._start.words
        start = int(words.starts[word])
        symbols = words.symbols[start : start + min(int(words.lengths[word]), _LONGEST_ROW)]
        data = b"".join(self._token(self._spellings[id]).data for id in symbols.tolist())
        return data.decode("utf-8", "ignore")

    def _listing(self, title: str, numbers: Ints, scores: Floats) -> Listing:
        def entry(row: int) -> Entry:
            probability = exp(scores[row])
            piece = self._piece(self._spellings[numbers[row]])
            return Entry((piece,), probability, percent(probability))

        return Listing(title, len(numbers), entry)
