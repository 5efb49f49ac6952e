"""What `train` says about the vocabulary that it saved."""

from collections.abc import Iterator, Sequence

from explorer.adaptation import sentences
from explorer.adaptation.adapt import CAUTION
from explorer.adaptation.held_out import HeldOut
from explorer.adaptation.report import Report, first_lines, report_on, scripts_needing_marks
from explorer.display.text import shortened, visible
from explorer.engine.tokenizer import Tokenizer
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import Run
from explorer.translation import _

_POINTS, _EXAMPLES, _TOKENS = 5, 3, 8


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
            missing = _("There are no figures on held-out text. {why}")
            yield missing.format(why=report.why_no_held_out)
        if base:
            yield from _other_text(report, base)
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
        yield _(CAUTION)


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


def _other_text(report: Report, base: Tokenizer) -> Iterator[str]:
    yield sentences.other_text(report)
    changed = sorted((t for t in report.others if t.changed), key=lambda t: -t.changed / t.lines)
    for number, text in enumerate(each for each in changed if not each.same_script):
        yield _("  {name}: {changed:,} of {lines:,}").format_map(vars(text))
        if number < _EXAMPLES:
            example = text.examples[0]
            yield f"    {shortened(example.line.strip(), 70)}"
            before = _spelled(base, example.before)
            yield f"    {before} → {_spelled(report.tokenizer, example.after)}"
    yield _("  The other text is the built-in samples of languages and code, a small test.")
    if meant := [text.name for text in report.others if text.same_script]:
        note = _("  Not counted, being in the corpus's own script: {names}.")
        yield note.format(names=", ".join(meant))


def _spelled(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    tokens = [visible(tokenizer.vocabulary.bytes_of(id)) for id in ids[:_TOKENS]]
    return "|".join(tokens + ["…"] * (len(ids) > _TOKENS))
