"""A report's findings in words, for the window and the command line."""

from collections.abc import Iterator, Sequence

from explorer.adaptation.curve import ENOUGH
from explorer.adaptation.held_out import Cost, HeldOut
from explorer.adaptation.new_tokens import RARE, NewTokens
from explorer.adaptation.other_text import OtherText
from explorer.adaptation.report import Report
from explorer.display.text import shortened, visible
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import N_, _, join_list

CAUTION = N_(
    "A model must be trained further before it can use this vocabulary: it has never seen the "
    "new tokens, or text cut this way."
)
_SPELLED_TOKENS = 8


def no_held_out(why: str) -> str:
    return _("There are no figures on held-out text. {why}").format(why=why)


def headline(total: Cost, name: str) -> str:
    """What adapting gains on the text of that name, or else how much a token holds."""
    if not total.before:
        return _("{size:.2f} characters per token").format(size=total.characters_per_token)
    change = total.after / total.before - 1
    if change > 0:
        return _("{share:.0%} more tokens for {name}").format(share=change, name=name)
    return _("{share:.0%} fewer tokens for {name}").format(share=abs(change), name=name)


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
    return sentence.format(share=ENOUGH, added=figures.curve.enough())


def other_text(report: Report) -> str:
    changed, lines = report.other_lines
    sentence = _("Lines of other text whose ids change: {changed:,} of {lines:,} ({share:.1%}).")
    return sentence.format(changed=changed, lines=lines, share=changed / max(1, lines))


def other_basis(report: Report) -> Iterator[str]:
    yield _("The other text is the built-in samples of languages and code, a small test.")
    if meant := [text.name for text in report.others if text.same_script]:
        note = _("Not counted, being in the corpus's own script: {names}.")
        yield note.format(names=join_list(meant))


def example(report: Report, text: OtherText) -> tuple[str, str]:
    """A line that changes, and the tokens that differ."""
    base, first = report.run.settings.base, text.examples[0]
    assert base
    change = f"{_spelled(base, first.before)} → {_spelled(report.tokenizer, first.after)}"
    return shortened(first.line.strip(), 70), change


def _spelled(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    tokens = [visible(tokenizer.vocabulary.bytes_of(id)) for id in ids[:_SPELLED_TOKENS]]
    return "|".join(tokens + ["…"] * (len(ids) > _SPELLED_TOKENS))


def rare(new: NewTokens) -> str:
    sentence = _(
        "Rare new tokens, which the corpus uses fewer than {least} times: {rare:,} of {count:,}. "
        "Of those, never used: {unused:,}."
    )
    return sentence.format(least=RARE, rare=new.rare, count=new.count, unused=new.unused)
