"""Checks that each token has a row in the embedding table, and that those in use were trained."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from explorer.analysis.chat.process import TemplateStopped
from explorer.analysis.chat.sample import ANSWER, QUESTION, SYSTEM, fitted_renderer
from explorer.analysis.check.finding import MOST_EXAMPLES, Finding, Status
from explorer.analysis.check.subject import Subject
from explorer.analysis.embeddings.sentences import EVIDENCE, named
from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.vocabulary.example import example
from explorer.engine.arrays import Mask
from explorer.translation import N_, _, join_sentences

_IN_TEMPLATE = {
    "zero": N_("The chat template uses tokens whose rows are zero: {tokens}."),
    "copy": N_("The chat template uses tokens whose rows are copies of another's: {tokens}."),
    "untrained": N_("The chat template uses tokens whose rows look untrained: {tokens}."),
}
_IN_DATA = {
    "zero": N_("The data uses tokens whose rows are zero: {tokens}."),
    "copy": N_("The data uses tokens whose rows are copies of another's: {tokens}."),
    "untrained": N_("The data uses tokens whose rows look untrained: {tokens}."),
}


def embedding_rows(subject: Subject) -> Iterator[Finding]:
    if (table := subject.weights) is None:
        return
    yield _rows(subject, table)
    faults, found = _faults(table), []
    if subject.tokenizer.chat.templates:
        passed = _("The chat template uses no token whose row looks untrained.")
        found += _uses(subject, faults, _template_tokens(subject), _IN_TEMPLATE, passed)
    if subject.data:
        passed = _("The data uses no token whose row looks untrained.")
        found += _uses(subject, faults, subject.data.uses > 0, _IN_DATA, passed)
    yield from found
    if any(each.status is Status.WARNING for each in found):
        remedy = _("A fine-tune learns such tokens only if it trains the embedding table too.")
        yield Finding(Status.OK, join_sentences([_(EVIDENCE), remedy]))


def _rows(subject: Subject, table: EmbeddingTable) -> Finding:
    if ids := np.flatnonzero(subject.index.present & ~table.has_row).tolist():
        sentence = _(
            "The embedding table has {rows:,} rows, so the model fails on {tokens}. "
            "Resize it to {needed:,}."
        ).format(rows=len(table.rows), tokens=named(table, ids), needed=ids[-1] + 1)
        return Finding(Status.FAILURE, sentence, _examples(subject, ids), ids)
    sentence = _("Every token has a row in the embedding table. Untrained rows: {count:,}.")
    return Finding(Status.OK, sentence.format(count=int(table.untrained.sum())))


def _faults(table: EmbeddingTable) -> dict[str, Mask]:
    """The tokens with each fault. A token has only the first that fits."""
    zero, copy = np.zeros((2, len(table.has_row)), np.bool_)
    ids = np.flatnonzero(table.untrained)
    zero[ids] = [not table.rows.take([each]).any() for each in ids.tolist()]
    for group in table.copies():
        copy[group] = True
    return {"zero": zero, "copy": copy & ~zero, "untrained": table.untrained & ~zero & ~copy}


def _template_tokens(subject: Subject) -> Mask:
    """Those that it writes in a short chat, and the added tokens that its other branches spell."""
    tokenizer = subject.tokenizer
    used, source = np.zeros_like(subject.index.present), "".join(tokenizer.chat.templates.values())
    used[[each.id for each in tokenizer.added_tokens if each.content in source]] = True
    with suppress(TemplateStopped):  # the check of the template reports that
        renderer = fitted_renderer(tokenizer)
        for messages in ((QUESTION, ANSWER), (SYSTEM, QUESTION, ANSWER, QUESTION)):
            if chat := renderer.attempt(*messages, asks=messages[-1] is QUESTION):
                used[chat.document.encoding.id_array[chat.from_template]] = True
    return used


def _uses(
    subject: Subject, faults: dict[str, Mask], used: Mask, sentences: dict[str, str], passed: str
) -> list[Finding]:
    assert subject.weights
    found = []
    for fault, marked in faults.items():
        if ids := np.flatnonzero(used & marked).tolist():
            sentence = _(sentences[fault]).format(tokens=named(subject.weights, ids))
            found.append(Finding(Status.WARNING, sentence, _examples(subject, ids), ids))
    return found or [Finding(Status.OK, passed)]


def _examples(subject: Subject, ids: Sequence[int]) -> list[str]:
    return list(filter(None, (example(subject.index, each) for each in ids[:MOST_EXAMPLES])))
