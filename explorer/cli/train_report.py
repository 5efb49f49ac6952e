"""What `train` says about the vocabulary that it saved."""

from collections.abc import Iterator

from explorer.adaptation import sentences
from explorer.adaptation.held_out import HeldOut
from explorer.adaptation.report import Report, first_lines, report_on, scripts_needing_marks
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run
from explorer.translation import _

_POINTS, _EXAMPLES = 5, 3


def lines(run: Run) -> Iterator[str]:
    """A plain run from scratch gets only advice, as the report costs a second run."""
    base, balanced = run.settings.base, run.settings.balance
    if not isinstance(run, BpeHistory):
        return
    if base or balanced:
        report = report_on(run)
        if report.held_out:
            yield from _held_out(report.held_out, balanced=balanced)
        else:
            yield sentences.no_held_out(report)
        if base:
            yield from _other_text(report)
        yield sentences.rare(report.new_tokens)
        scripts = list(report.needs_marks)
    else:
        scripts = scripts_needing_marks(run.tokenizer(0), first_lines(run))
    if scripts:
        advice = _(
            "The split pattern cuts words at the combining marks of {scripts}, and no merge can "
            "join them again. Use --split marks."
        )
        yield advice.format(scripts=", ".join(scripts))
    if base:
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
