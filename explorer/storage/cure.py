"""Trying a cure for one language: another split pattern, more merges, or both."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.analysis.display import counted
from explorer.analysis.languages.measure import Ruler
from explorer.analysis.languages.names import name_of
from explorer.analysis.languages.row import Row
from explorer.analysis.languages.seen import Seen
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.reading.parallel import ParallelText
from explorer.storage import training_text
from explorer.training.pipeline import untrained
from explorer.training.settings import SPLITS, Settings
from explorer.training.trainer import extend

HELD_OUT = slice(4, None, 5)  # every fifth line
CAUTION = (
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
class Cure:
    base: Tokenizer
    tokenizer: Tokenizer
    text: ParallelText
    code: str
    seen: Seen
    story: str  # what was done, in a sentence or two

    def changes(self, reference: str) -> Iterator[Change]:
        """On the held-out lines: first the cured language, then the others."""
        before = Ruler(self.base, self.text, reference, training_text.recall(self.base), HELD_OUT)
        after = Ruler(self.tokenizer, self.text, reference, self.seen, HELD_OUT)
        for code in dict.fromkeys([self.code, reference, *self.text.languages]):
            yield Change(before.measure(code), after.measure(code))

    def remember(self) -> None:
        """Call this before the vocabulary is used or saved."""
        if self.seen != Seen():
            training_text.remember(self.tokenizer, self.seen)


def try_cure(
    base: Tokenizer, text: ParallelText, code: str, merges: int, split: str | None = None
) -> Cure:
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
        tokenizer = untrained(Settings(len(base.vocabulary), split=split, base=base))
        label = SPLITS.get(split or "", "another pattern")
        tokenizer = replace(tokenizer, name=f"{base.name} + {label}")
        story = "A pattern alone moves the floor. It takes new merges to get near it."
        return Cure(base, tokenizer, text, code, seen, story)
    run = extend(base, training, merges, split, name)
    story = f"Learned {counted(run.steps, 'merge')} from {counted(len(training), 'line')}."
    if run.steps < merges:
        story += " No other pair occurs twice in them: more merges need more text."
    if run.steps:
        seen |= Seen.of(training)
    return Cure(base, run.tokenizer(), text, code, seen, story)
