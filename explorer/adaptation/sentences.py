"""A report's findings in words, for the window and the command line."""

from explorer.adaptation.held_out import Cost, HeldOut
from explorer.adaptation.new_tokens import RARE, NewTokens
from explorer.adaptation.report import Report
from explorer.translation import _

_ENOUGH = 0.9


def cost(cost: Cost) -> str:
    if not cost.before:
        return _("{name}: {after:,} tokens.").format(name=cost.name, after=cost.after)
    return _("{name}: {before:,} → {after:,} tokens ({change:+.0%}).").format(
        name=cost.name, before=cost.before, after=cost.after, change=cost.after / cost.before - 1
    )


def spread(figures: HeldOut) -> str:
    return _("The dearest language costs {spread:.2f}× the cheapest.").format(spread=figures.spread)


def enough(figures: HeldOut) -> str:
    sentence = _("{share:.0%} of what the merges save is reached with {added:,} tokens added.")
    return sentence.format(share=_ENOUGH, added=figures.curve.enough(_ENOUGH))


def other_text(report: Report) -> str:
    changed, lines = report.other_lines
    sentence = _("Lines of other text whose ids change: {changed:,} of {lines:,} ({share:.1%}).")
    return sentence.format(changed=changed, lines=lines, share=changed / max(1, lines))


def rare(new: NewTokens) -> str:
    sentence = _(
        "Rare new tokens, which the corpus uses fewer than {least} times: {rare:,} of {count:,}. "
        "Of those, never used: {unused:,}."
    )
    return sentence.format(least=RARE, rare=new.rare, count=new.count, unused=new.unused)
