"""Figures on text that was not trained on, for a vocabulary that learned from all of its corpus.

A trial vocabulary is trained with the same settings on nine tenths of the lines, and measured on
the other tenth. Having seen less, it tends to do a little worse than the real one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from explorer.adaptation.curve import SizeCurve, size_curve
from explorer.corpus.corpus import Corpus
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import blocks
from explorer.training.languages import by_file, can_be_read_again, lines_of
from explorer.training.run import Run
from explorer.training.trainer import train
from explorer.translation import _

MOST_CHARACTERS = 20_000_000  # of a corpus that the trial reads; a larger one is sampled evenly
_MOST_FILES = 12  # that are measured one by one
_PARTS = 10


class NothingHeldOut(ExplorerError):
    """The corpus has no lines that could be kept apart. The message says why."""


@dataclass(frozen=True)
class Cost:
    """One language or file."""

    name: str
    lines: tuple[str, ...]
    before: int | None
    """Tokens with the extended vocabulary, if there is one."""
    curve: SizeCurve

    @property
    def after(self) -> int:
        return int(self.curve.tokens[-1])

    @property
    def characters_per_token(self) -> float:
        return sum(map(len, self.lines)) / max(1, self.after)


@dataclass(frozen=True)
class HeldOut:
    costs: tuple[Cost, ...]
    basis: str
    """What the figures were measured on, to be shown with them."""

    @property
    def curve(self) -> SizeCurve:
        """For all the languages together."""
        first, *others = (cost.curve for cost in self.costs)
        return SizeCurve(first.added, sum((each.tokens for each in others), first.tokens))

    @property
    def total(self) -> Cost:
        before = sum(cost.before or 0 for cost in self.costs)
        lines = tuple(chain.from_iterable(cost.lines for cost in self.costs))
        return Cost(_("Held-out text"), lines, before or None, self.curve)

    def up_to(self, added: int) -> "HeldOut":
        """The figures of a vocabulary with at most so many tokens added."""
        costs = (replace(cost, curve=cost.curve.up_to(added)) for cost in self.costs)
        return replace(self, costs=tuple(costs))

    @property
    def spread(self) -> float:
        """The dearest language's tokens over the cheapest's. It means something if aligned."""
        after = [cost.after for cost in self.costs]
        return max(after) / max(1, min(after))


@dataclass(frozen=True)
class Parted:
    """For each language or file, the lines to learn from and those to test on."""

    learned: list[Corpus]
    tested: list[Corpus]
    total: int
    """The lines of the whole corpus, of which a large one gives only a sample."""

    def counts(self) -> dict[str, int]:
        """For the placeholders of a sentence."""
        learned, tested = (sum(len(c.texts) for c in part) for part in (self.learned, self.tested))
        return {"learned": learned, "tested": tested, "total": self.total}


def held_out(run: Run) -> HeldOut:
    """Trains the trial vocabulary, which takes about as long as the run did."""
    lines = parted(run.corpora, aligned=run.settings.balance)
    trial = train(lines.learned, replace(run.settings, vocab_size=run.size_at(run.steps)))
    base = run.settings.base
    costs = tuple(
        Cost(
            c.name, c.texts, tokens_in(base, c.texts) if base else None, size_curve(trial, c.texts)
        )
        for c in lines.tested
    )
    basis = _(
        "Measured with a trial vocabulary of {size:,} tokens and the same settings, which learned "
        "from {learned:,} of the corpus's {total:,} lines, on {tested:,} others. The real one "
        "learned from all of them."
    )
    return HeldOut(costs, basis.format(size=trial.size_at(trial.steps), **lines.counts()))


def parted(corpora: Sequence[Corpus], *, aligned: bool = False) -> Parted:
    if any(corpus.frequencies for corpus in corpora):
        raise NothingHeldOut(_("A list of words with counts has no lines to keep apart."))
    if not all(map(can_be_read_again, corpora)):
        raise NothingHeldOut(_("The corpus cannot be read again, to keep some lines apart."))
    corpora = by_language(corpora)
    if aligned:  # they are in memory already, and must stay aligned
        every = [(list(corpus.texts), len(corpus.texts)) for corpus in corpora]
    else:
        most = MOST_CHARACTERS // len(corpora)
        every = [evenly(filter(str.strip, lines_of(corpus, [])), most) for corpus in corpora]
    learned, tested = _parted([lines for lines, _total in every], aligned=aligned)
    if not any(tested) or not any(learned):
        raise NothingHeldOut(_("The corpus has too few different lines to keep some apart."))
    return Parted(
        [Corpus(c.name, tuple(lines)) for c, lines in zip(corpora, learned, strict=True)],
        [Corpus(c.name, tuple(lines)) for c, lines in zip(corpora, tested, strict=True) if lines],
        sum(total for _lines, total in every),
    )


def by_language(corpora: Sequence[Corpus]) -> Sequence[Corpus]:
    """A single corpus of a few files stands for one language in each."""
    if (
        len(corpora) == 1
        and not (first := corpora[0]).texts
        and 1 < len(first.paths) <= _MOST_FILES
    ):
        return by_file(first) if all(path.is_file() for path in first.paths) else corpora
    return corpora


def evenly(every: Iterable[str], most: int) -> tuple[list[str], int]:
    """Every line or, past `most` characters, every second, fourth... And how many there are."""
    lines: list[str] = []
    stride, size, total = 1, 0, 0
    for total, line in enumerate(every, 1):
        if (total - 1) % stride == 0:
            lines.append(line)
            size += len(line)
            if size > most and len(lines) % 2 == 0:
                lines, stride = lines[::2], 2 * stride
                size = sum(map(len, lines))
    return lines, total


def _parted(columns: list[list[str]], *, aligned: bool) -> tuple[list[list[str]], list[list[str]]]:
    """The lines to learn from and those to test on. No copy of a tested line is learned.

    Lines are kept apart in blocks, because neighbours share their names and rare words.
    """
    tested = []
    for lines in columns:
        block = max(1, len(lines) // _PARTS**2)
        tested.append([line for n, line in enumerate(lines) if n // block % _PARTS == _PARTS // 2])
    apart = {line for lines in tested for line in lines}
    if not aligned:
        return [[line for line in lines if line not in apart] for lines in columns], tested
    rows = [row for row in zip(*columns, strict=True) if apart.isdisjoint(row)]
    return [[row[number] for row in rows] for number in range(len(columns))], tested


def tokens_in(tokenizer: Tokenizer, lines: Sequence[str]) -> int:
    parts = blocks(len(lines), 2_000)
    return sum(len(each) for block in parts for each in tokenizer.encode_batch(lines[block]))
