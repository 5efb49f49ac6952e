"""Checks that decoding gives back the text that was encoded."""

from collections.abc import Iterator
from itertools import product

from explorer.analysis.check.coverage import missing_bytes
from explorer.analysis.check.finding import Finding, Status, shown
from explorer.analysis.check.subject import Subject
from explorer.analysis.check.trial import Fault, Trial
from explorer.translation import N_, _

_CAUSES = {
    Fault.GARBLED: N_("The decoder does not fit the vocabulary: {text} comes back as {decoded}."),
    Fault.DROPPED: N_("Text that has no token is lost: {text} comes back as {decoded}."),
    Fault.CHANGED: N_(
        "{text} comes back as {decoded}. That is normal for a model that changes case, "
        "characters or spaces before it cuts, as BERT and T5 do."
    ),
    Fault.UNKNOWN: N_(
        "{text} comes back as {decoded}. That is normal for a model with an unknown token."
    ),
}


def round_trip(subject: Subject) -> Iterator[Finding]:
    data = subject.data
    trials = [data, subject.probes] if data else [subject.probes]
    faults: dict[Fault, Trial] = {}  # those of the data first
    for trial, fault in product(trials, _CAUSES):
        if trial.faulty[fault]:
            faults.setdefault(fault, trial)
    for fault in [Fault.GARBLED] if Fault.GARBLED in faults else faults:
        yield _finding(subject, faults[fault], fault)
    if subject.probes.faulty[Fault.REFUSED]:
        yield Finding(Status.WARNING, _("Some test texts cannot be encoded, and were left out."))
    elif not faults:
        sentence = _("All {count} test texts come back unchanged from encoding and decoding.")
        yield Finding(Status.OK, sentence.format(count=subject.probes.rows))
    if data and data.unsound:
        sentence = _("Rows of the data that do not come back unchanged: {count:,} of {rows:,}.")
        yield Finding(Status.WARNING, sentence.format(count=data.unsound, rows=data.rows))
    elif data:
        yield Finding(Status.OK, _("All of the data comes back unchanged."))


def _finding(subject: Subject, trial: Trial, fault: Fault) -> Finding:
    tokenizer, examples = subject.tokenizer, trial.examples(fault)
    decoded = tokenizer.decode(tokenizer.encode(examples[0], parse_special=False).ids)
    sentence = _(_CAUSES[fault]).format(text=shown(examples[0]), decoded=shown(decoded))
    failed = fault is Fault.GARBLED
    if fault is Fault.DROPPED:
        failed = not tokenizer.vocabulary.byte_level or bool(missing_bytes(subject).needed)
    return Finding(Status.FAILURE if failed else Status.WARNING, sentence, examples)
