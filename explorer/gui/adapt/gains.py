"""What a size gains: for a vocabulary that was trained or extended, and for a trimmed one."""

from collections.abc import Mapping, Sequence

from explorer.adaptation import sentences
from explorer.adaptation.curve import sizes_of
from explorer.adaptation.held_out import Cost
from explorer.adaptation.report import Report
from explorer.adaptation.trimming import sentences as trim_sentences
from explorer.adaptation.trimming.report import Trimmed, Trimming
from explorer.gui.adapt.size_card import SizeCard, SizeOffer
from explorer.gui.adapt.size_chart import Curve
from explorer.gui.state import State
from explorer.translation import _, join_sentences, listed


class Gains(SizeCard[Report, Report]):
    """A new vocabulary's size counts its alphabet. An extension's counts only what is added."""

    def __init__(self, state: State, titles: Mapping[str, str], recommends: bool) -> None:
        """If it `recommends` a size, it starts at that one."""
        super().__init__(state, titles)
        self._recommends = recommends

    def offer(self, report: Report) -> SizeOffer:
        run, figures, base = report.run, report.held_out, report.run.settings.base
        uncounted, sizes = len(base.vocabulary) if base else 0, sizes_of(run)
        curve, method, enough = None, [run.outcome, figures.basis] if figures else [], None
        if figures and len(figures.curve.added) > 1:
            curve = Curve(
                axis=_("Tokens added") if base else _("Vocabulary size"),
                sizes=figures.curve.added + _before_adding(report) - uncounted,
                tokens=figures.curve.tokens,
                before=figures.total.before or 0,
                before_title=_("Before adapting"),
            )
            method.append(sentences.enough(figures))
            enough = figures.curve.enough() if self._recommends else None
        if figures and report.others:
            method.append(join_sentences(sentences.other_basis(report)))
        return SizeOffer(
            title=_("New tokens") if base else _("Vocabulary size"),
            sizes=range(sizes.start - uncounted, sizes.stop - uncounted),
            curve=curve,
            method=method,
            uncounted=uncounted,
            recommended=enough,
            recommendation=_("Recommended: {size:,}").format(size=enough or 0),
        )

    def describe(self, report: Report) -> tuple[str, str, Sequence[Cost]]:
        if not report.held_out:
            return report.run.outcome, sentences.no_held_out(report.why_no_held_out), ()
        figures = report.held_out.up_to(self.vocab_size - _before_adding(report))
        names = listed([cost.name for cost in self.titled(figures.costs)], 3)
        spread = sentences.spread(figures) if report.run.settings.balance else ""
        summary = join_sentences([sentences.cost(figures.total), spread])
        return sentences.headline(figures.total, names), summary, figures.costs

    def at(self, report: Report, size: int) -> Report:
        return report.at(size)


def _before_adding(report: Report) -> int:
    base = report.run.settings.base
    return len(base.vocabulary) if base else report.run.size_at(0)


class TrimGains(SizeCard[Trimming, Trimmed]):
    """Its curve has few points, so the figures of the chosen size wait until that is measured."""

    def offer(self, report: Trimming) -> SizeOffer:
        figures, largest = report.held_out, report.sizes[-1]
        curve = None
        if figures:
            curve = Curve(
                axis=_("Vocabulary size"),
                sizes=figures.curve.added,
                tokens=figures.curve.tokens,
                before=figures.total.before or 0,
                before_title=_("Before trimming"),
            )
        return SizeOffer(
            title=_("Vocabulary size"),
            sizes=report.sizes,
            curve=curve,
            method=[_(trim_sentences.ORDER), figures.basis] if figures else [],
            recommended=largest,
            recommendation=_("Whole scripts: {size:,}").format(size=largest),
        )

    def describe(self, report: Trimming) -> tuple[str, str, Sequence[Cost]]:
        size, result, costs = self.vocab_size, self.sized.result, tuple[Cost, ...]()
        if result and result.held_out:
            cost, costs = sentences.cost(result.held_out.total), result.held_out.costs
        elif report.held_out:
            cost, costs = _("Measuring…"), report.held_out.up_to(size).costs
        else:
            cost = sentences.no_held_out(report.why_no_held_out)
        self.table.setEnabled(result is not None)
        summary = join_sentences([trim_sentences.parameters(report, size), cost])
        return trim_sentences.headline(report, size), summary, costs

    def at(self, report: Trimming, size: int) -> Trimmed:
        return report.at(size)
