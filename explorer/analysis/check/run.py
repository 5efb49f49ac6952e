"""The table of checks, and running them all."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from explorer.analysis.check.chat_template import chat_template
from explorer.analysis.check.coverage import unknown
from explorer.analysis.check.cuts import digits, whitespace
from explorer.analysis.check.finding import MOST_EXAMPLES, MOST_ROWS, Finding, RowPlace, Status
from explorer.analysis.check.libraries import transformers, truncation
from explorer.analysis.check.round_trip import round_trip
from explorer.analysis.check.special_tokens import special_tokens
from explorer.analysis.check.stopping import stop_tokens
from explorer.analysis.check.subject import Subject
from explorer.analysis.check.training_rows import training_rows
from explorer.analysis.check.usage import unreachable, unused
from explorer.analysis.check.weights import embedding_rows
from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.vocabulary.index import Index
from explorer.corpus.dataset import DataSet
from explorer.engine.arrays import Mask
from explorer.errors import ExplorerError
from explorer.progress import report
from explorer.translation import N_, _, join_list, join_sentences


class Check(NamedTuple):
    title: str
    run: Callable[[Subject], Iterable[Finding]]  # one that was not asked for gives nothing


CHECKS = {
    "round-trip": Check(N_("Round trip"), round_trip),
    "unknown": Check(N_("Unknown text"), unknown),
    "unreachable": Check(N_("Unreachable tokens"), unreachable),
    "unused": Check(N_("Unused tokens"), unused),
    "digits": Check(N_("Numbers"), digits),
    "whitespace": Check(N_("Indentation"), whitespace),
    "special-tokens": Check(N_("Special tokens"), special_tokens),
    "chat-template": Check(N_("Chat template"), chat_template),
    "weights": Check(N_("Embedding table"), embedding_rows),
    "stop-tokens": Check(N_("Stop tokens"), stop_tokens),
    "truncation": Check(N_("Truncation"), truncation),
    "transformers": Check(N_("In transformers"), transformers),
    "training-rows": Check(N_("Training rows"), training_rows),
}


@dataclass(frozen=True)
class Result:
    check: str  # a key of CHECKS
    findings: Sequence[Finding]  # the worst first
    accepted: bool = False  # it has a warning, which the user has declared to be known

    @property
    def status(self) -> Status:
        return self.findings[0].status

    @property
    def ran(self) -> bool:
        return any(finding.tried for finding in self.findings)

    @property
    def examples(self) -> list[str]:
        """Those of the findings that decide the status."""
        worst = [finding.examples for finding in self.findings if finding.status is self.status]
        in_turn = chain.from_iterable(zip_longest(*worst))
        return list(dict.fromkeys(filter(None, in_turn)))[: max(MOST_EXAMPLES, len(worst))]

    @property
    def plain_sentences(self) -> list[str]:
        """Without the marks that isolate right-to-left quotations, which a log would show."""
        return [re.sub("[\u2068\u2069]", "", finding.sentence) for finding in self.findings]

    @property
    def rows(self) -> list[RowPlace]:
        """The first rows at fault, the worst finding's first."""
        every = chain.from_iterable(finding.rows for finding in self.findings)
        return list(dict.fromkeys(every))[:MOST_ROWS]

    def record(self) -> dict[str, Any]:
        return {
            "check": self.check,
            "status": self.status.value,
            "message": " ".join(self.plain_sentences),
            "examples": self.examples,
            "ids": [id_ for finding in self.findings for id_ in finding.ids],
            "rows": _row_records(self.rows),
            "ran": self.ran,
            "accepted": self.accepted,
            "findings": [
                {
                    "status": finding.status.value,
                    "message": sentence,
                    "count": finding.count,
                    "rows": _row_records(finding.rows),
                }
                for finding, sentence in zip(self.findings, self.plain_sentences, strict=True)
            ],
        }


def _row_records(rows: Sequence[RowPlace]) -> list[dict[str, Any]]:
    return [{"file": file and str(file), "line": line} for file, line in rows[:MOST_ROWS]]


@dataclass(frozen=True, eq=False)
class Report:
    results: list[Result]
    usage: dict[str, Mask]  # with data: more kinds for the index
    notes: list[str]  # what was read, guessed and skipped

    def count(self, status: Status) -> int:
        return sum(result.ran and result.status is status for result in self.results)

    def fails(self, strict: bool) -> bool:
        """Whether there is a failure or, if `strict`, a warning that was not accepted."""
        warned = any(each.status is Status.WARNING and not each.accepted for each in self.results)
        return bool(self.count(Status.FAILURE)) or (strict and warned)

    def summary(self) -> str:
        summary = _("Failures: {failures}. Warnings: {warnings}. Passed: {passed}.").format(
            failures=self.count(Status.FAILURE),
            warnings=self.count(Status.WARNING),
            passed=self.count(Status.OK),
        )
        if skipped := sum(not result.ran for result in self.results):
            return join_sentences([summary, _("Not run: {count}.").format(count=skipped)])
        return summary


def run_checks(
    index: Index,
    data: DataSet | None = None,
    *,
    limit: int | None = None,
    weights: EmbeddingTable | None = None,
    accept: Collection[str] = (),
) -> Report:
    """`accept` names the checks whose warnings are known."""
    if wrong := [name for name in accept if name not in CHECKS]:
        message = _("There is no check named “{name}”. Choose from: {names}.")
        raise ExplorerError(message.format(name=wrong[0], names=join_list(CHECKS)))
    subject, results = Subject.of(index, data, limit, weights), []
    for done, (name, check) in enumerate(CHECKS.items()):
        report(_("Checking the vocabulary"), done, len(CHECKS))
        if findings := sorted(check.run(subject), key=lambda finding: -finding.status.severity):
            accepted = name in accept and findings[0].status is Status.WARNING
            results.append(Result(name, findings, accepted))
    return Report(results, subject.usage, list(dict.fromkeys(subject.notes)))
