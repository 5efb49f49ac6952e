"""What a vocabulary needs in order to cut some data as it does."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.engine.arrays import Ints, lengths, offsets
from explorer.engine.models.model import Model
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.segments import Segments
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.progress import blocks
from explorer.training.counting import PreTokenCounter
from explorer.training.languages import lines_of


def count_words(tokenizer: Tokenizer, corpus: Corpus, notes: list[str]) -> Counter[str]:
    """The pre-tokens of each text, and of each line too, whose start is cut its own way."""

    def pre_tokens(texts: list[str]) -> Segments:
        return tokenizer.stages([well_formed(text) for text in texts]).pre_tokens

    counter = PreTokenCounter(pre_tokens)
    for document in corpus.documents(notes):
        counter.add_document(document.parts)
    for line in lines_of(corpus, []):
        counter.add_document([line])
    return counter.result().words


@dataclass(frozen=True, eq=False)
class Usage:
    """The tokens of a corpus's distinct words, end to end."""

    words: Counter[str]
    ids: Ints
    word: Ints
    """For each token, the number of its word."""
    times: Ints
    """For each word, how often it occurs."""

    @classmethod
    def of(cls, model: Model, words: Counter[str]) -> Self:
        texts = list(words)
        ids: list[Ints] = [np.zeros(0, np.int64)]
        word = ids.copy()
        for block in blocks(len(texts), 20_000):
            tokens, bounds = model.tokenize_words(texts[block]), offsets(lengths(texts[block]))
            ids.append(tokens.ids)
            word.append(block.start + np.searchsorted(bounds, tokens.starts, "right") - 1)
        times = np.fromiter(words.values(), np.int64, len(texts))
        return cls(words, np.concatenate(ids), np.concatenate(word), times)

    @property
    def total(self) -> int:
        return int(self.times[self.word].sum())

    def needed(self, model: Model) -> list[int]:
        """The tokens that are used, the commonest first."""
        uses = np.bincount(self.ids, self.times[self.word])
        needed: list[int] = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)].tolist()
        if isinstance(model, WordPiece):
            # A word is unknown if its longest matches lead nowhere. Shorter ones might spell it.
            texts = list(self.words)
            for number in self.word[self.ids == model.unk_id].tolist():
                word = texts[number][: model.max_input_chars_per_word]
                needed += [id for id, _start, _end in model.longest_matches(word)]
        return needed

    def share_without(self, kept: Ints) -> float:
        """The share of the words that use a token other than these."""
        changed = np.unique(self.word[~np.isin(self.ids, kept)])
        return float(self.times[changed].sum() / max(1, self.times.sum()))
