"""The result of a finished run: what held-out text costs, and what Check finds."""

from collections.abc import Iterator
from functools import partial

from explorer.adaptation.report import Report, report_on
from explorer.analysis.check.finding import Status
from explorer.analysis.check.run import CHECKS, run_checks
from explorer.analysis.vocabulary.index import Index
from explorer.gui.adapt.gains import Gains
from explorer.gui.adapt.side_effects import Remark, side_effects
from explorer.training.run import Run
from explorer.translation import _


def measure(gains: Gains, run: Run | None) -> None:
    """The work begins when the result is on show, as it takes about as long as the run did."""
    if run and run.outcome:
        gains.job.want(run, partial(report_on, run), title=_("Measuring on held-out text"))
    else:
        gains.job.clear()


def findings(report: Report) -> Iterator[Remark]:
    checked = run_checks(Index.of(report.tokenizer))
    yield _("Check"), "strong"
    yield checked.summary(), "muted"
    for result in checked.results:
        for finding in result.findings:
            if finding.status is not Status.OK:
                role = "remark" if finding.status is Status.FAILURE else ""
                sign = "✗" if finding.status is Status.FAILURE else "⚠"
                yield f"{sign} {_(CHECKS[result.check].title)}\n{finding.sentence}", role
    if effects := list(side_effects(report)):
        yield _("Side effects"), "strong"
        yield from effects
