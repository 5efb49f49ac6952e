"""What `train` says about the vocabulary that it saved."""

import sys
from collections.abc import Iterator

from explorer.adaptation import sentences
from explorer.adaptation.held_out import HeldOut
from explorer.adaptation.report import Report, report_on
from explorer.cli import console
from explorer.display.text import visible
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run
from explorer.translation import _

_POINTS, _EXAMPLES = 5, 3


def show(run: Run) -> None:
    """A plain run from scratch gets no report, as that costs a second run."""
    if not isinstance(run, BpeHistory) or not (run.settings.base or run.settings.balance):
        return
    with console.progress_bar():
        report = report_on(run)
    if run.settings.base:
        console.note(_("The new tokens, with their ids and their uses in the corpus:"))
        for id, uses in report.new_tokens.uses.items():
            print(id, uses, visible(report.tokenizer.vocabulary.bytes_of(id)), sep="\t")
        sys.stdout.flush()
    for line in _findings(report):
        console.note(line)


def cut_at_marks(run: Run) -> str:
    advice = _(
        "The split pattern cuts words at the combining marks of {scripts}, and no merge can "
        "join them again. Use --split marks."
    )
    return advice.format(scripts=", ".join(run.cut_scripts))


def _findings(report: Report) -> Iterator[str]:
    settings = report.run.settings
    if report.held_out:
        yield from _held_out(report.held_out, balanced=settings.balance)
    else:
        yield sentences.no_held_out(report.why_no_held_out)
    if settings.base:
        yield from _other_text(report)
    yield sentences.rare(report.new_tokens)
    if settings.base:
        yield sentences.CAUTION


def _held_out(figures: HeldOut, *, balanced: bool) -> Iterator[str]:
    yield _("On held-out text:")
    yield from (f"  {sentences.cost(cost)}" for cost in figures.costs)
    if balanced:
        yield f"  {sentences.spread(figures)}"
    curve = figures.curve
    steps = len(curve.added) - 1
    for step in sorted({steps * point // _POINTS for point in range(_POINTS + 1)}) if steps else ():
        point = _("  With {added:>7,} added: {tokens:>9,} tokens")
        yield point.format(added=curve.added[step], tokens=curve.tokens[step])
    if steps:
        yield f"  {sentences.enough(figures)}"
    yield f"  {figures.basis}"


def _other_text(report: Report) -> Iterator[str]:
    yield sentences.other_text(report)
    for number, text in enumerate(each for each in report.counted_others if each.changed):
        yield f"  {text.name}: {text.changed:,} of {text.lines:,}"
        if number < _EXAMPLES:
            yield from (f"    {line}" for line in sentences.example(report, text))
    yield from (f"  {line}" for line in sentences.other_basis(report))
