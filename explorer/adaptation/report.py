"""The way in: extends a vocabulary with any corpus, and reports what that gains and changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from explorer.adaptation.curve import at_size
from explorer.adaptation.held_out import HeldOut, NothingHeldOut, held_out
from explorer.adaptation.new_tokens import NewTokens, new_tokens
from explorer.adaptation.other_text import OtherText, other_texts
from explorer.analysis.languages.diagnosis import pattern_is_the_cause
from explorer.analysis.languages.measure import LanguageMeter
from explorer.corpus.corpus import Corpus
from explorer.corpus.parallel import Language, ParallelText
from explorer.engine.tokenizer import Tokenizer
from explorer.training.languages import can_be_read_again, lines_of
from explorer.training.marks import cuts_at_marks, main_scripts, scripts_in
from explorer.training.run import Run
from explorer.training.settings import MARKS, Settings
from explorer.training.trainer import train

_DIAGNOSED_LINES, _DIAGNOSED_LENGTH = 300, 2_000


@dataclass(frozen=True, eq=False)
class Report:
    run: Run
    """It learned from the whole corpus. Show its `notes` and its `outcome`."""
    tokenizer: Tokenizer
    held_out: HeldOut | None
    why_no_held_out: str
    others: tuple[OtherText, ...]
    """Empty for a vocabulary trained from scratch."""
    new_tokens: NewTokens
    scripts: frozenset[str]
    """The corpus's own."""

    @property
    def counted_others(self) -> list[OtherText]:
        """Those that are not in the corpus's own script, the most changed first."""
        others = (each for each in self.others if not each.same_script)
        return sorted(others, key=lambda each: -each.changed / each.lines)

    def at(self, size: int) -> "Report":
        """With the vocabulary of a smaller size. The held-out figures keep their whole curve."""
        if size == len(self.tokenizer.vocabulary):
            return self
        run, step = at_size(self.run, size)
        tokenizer, base = run.tokenizer(step), run.settings.base
        others = other_texts(base, tokenizer, self.scripts) if base else ()
        return replace(self, tokenizer=tokenizer, others=others, new_tokens=new_tokens(run, step))

    @property
    def other_lines(self) -> tuple[int, int]:
        """How many lines of other text change their ids, and of how many."""
        others = self.counted_others
        return sum(each.changed for each in others), sum(each.lines for each in others)


def adapt_to(
    base: Tokenizer,
    corpus: Corpus | Sequence[Corpus],
    tokens: int,
    split: str | None = None,
    *,
    balance: bool = False,
    own_script: bool | None = False,
    exclude: tuple[bytes, ...] = (),
) -> Report:
    """Adds up to so many tokens. Lines or rows are a `Corpus(name, texts)` for each language."""
    size = len(base.vocabulary) + tokens
    settings = Settings(
        size, split=split, base=base, balance=balance, own_script=own_script, exclude=exclude
    )
    return report_on(train(corpus, settings))


def report_on(run: Run) -> Report:
    """For any finished run."""
    tokenizer, base = run.tokenizer(), run.settings.base
    try:
        figures, reason = held_out(run), ""
    except NothingHeldOut as error:
        figures, reason = None, str(error)
    texts = [cost.lines for cost in figures.costs] if figures else [_first_lines(run)]
    scripts = {script for lines in texts for script in main_scripts(lines)}
    return Report(
        run=run,
        tokenizer=tokenizer,
        held_out=figures,
        why_no_held_out=reason,
        others=other_texts(base, tokenizer, scripts) if base else (),
        new_tokens=new_tokens(run),
        scripts=frozenset(scripts),
    )


def recommended_split(base: Tokenizer, corpora: Sequence[Corpus]) -> str | None:
    beginnings = (list(islice(lines_of(each, []), _DIAGNOSED_LINES)) for each in corpora)
    return MARKS if any(_marks_are_blamed(base, lines) for lines in beginnings) else None


def _marks_are_blamed(tokenizer: Tokenizer, lines: Sequence[str]) -> bool:
    """Whether the diagnosis puts the cost of these lines down to the cuts at marks."""
    sample = [line[:_DIAGNOSED_LENGTH] for line in lines]
    if not any(not s.stray and cuts_at_marks(tokenizer, s) for s in scripts_in(sample)):
        return False
    text = ParallelText("corpus", {"corpus": Language("corpus", sample.copy, None)})
    row = LanguageMeter(tokenizer, text, "corpus").measure("corpus")
    return pattern_is_the_cause(row)


def _first_lines(run: Run) -> tuple[str, ...]:
    """Enough of the corpus to tell its scripts."""
    if not can_be_read_again(run.corpus):
        return (run.excerpt.decode("utf-8", "ignore"),)
    return tuple(islice(lines_of(run.corpus, []), _DIAGNOSED_LINES))
