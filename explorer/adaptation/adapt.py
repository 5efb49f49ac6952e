"""Adapts a vocabulary to one language: another split pattern, more merges, or both."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.names import name_of
from explorer.analysis.languages.row import Row
from explorer.analysis.languages.seen import Seen
from explorer.corpus.parallel import ParallelText
from explorer.display.text import counted
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.training.settings import SPLITS
from explorer.training.trainer import extend
from explorer.translation import N_
from explorer.vocabularies import training_text

HELD_OUT = slice(4, None, 5)  # every fifth line
CAUTION = N_(
    "A model must be trained further before it can use this vocabulary: it has never seen the "
    "new tokens, or text cut this way."
)


@dataclass(frozen=True)
class Change:
    before: Row
    after: Row

    @property
    def share(self) -> float:
        """-0.25 is a quarter fewer tokens."""
        return self.after.tokens / self.before.tokens - 1 if self.before.tokens else 0.0


@dataclass(frozen=True)
class Adaptation:
    base: Tokenizer
    tokenizer: Tokenizer
    text: ParallelText
    code: str
    seen: Seen
    summary: str  # what was done, in a sentence or two

    def changes(self, reference: str) -> Iterator[Change]:
        """On the held-out lines: first the language adapted to, then the others."""
        before = LanguageMeter(
            self.base, self.text, reference, training_text.recall(self.base), HELD_OUT
        )
        after = LanguageMeter(self.tokenizer, self.text, reference, self.seen, HELD_OUT)
        for code in dict.fromkeys([self.code, reference, *self.text.languages]):
            yield Change(before.measure(code), after.measure(code))

    def remember(self) -> None:
        """Call this before the vocabulary is used or saved."""
        if self.seen != Seen():
            training_text.remember(self.tokenizer, self.seen)


def adapt(
    base: Tokenizer, text: ParallelText, code: str, merges: int, split: str | None = None
) -> Adaptation:
    if not merges and split is None:
        raise ExplorerError("Nothing would change. Choose another pattern, some merges, or both.")
    name, lines = name_of(code), text.languages[code].read()
    held_out = set(lines[HELD_OUT]) - {""}
    training = [line for line in lines if line and line not in held_out]
    if not held_out or not training:
        raise ExplorerError(
            f"{name} has too few lines to keep some apart for testing. Use five different "
            "lines or more."
        )
    seen = training_text.recall(base)
    if not merges:
        tokenizer = extend(base, training, 0, split).tokenizer()
        label = SPLITS.get(split or "", "another pattern")
        tokenizer = replace(tokenizer, name=f"{base.name} + {label}")
        summary = "A pattern alone moves the floor. It takes new merges to get near it."
        return Adaptation(base, tokenizer, text, code, seen, summary)
    run = extend(base, training, merges, split, name)
    summary = f"Learned {counted(run.steps, 'merge')} from {counted(len(training), 'line')}."
    if run.steps < merges:
        summary += " No other pair occurs twice in them: more merges need more text."
    if run.steps:
        seen |= Seen.of(training)
    return Adaptation(base, run.tokenizer(), text, code, seen, summary)
