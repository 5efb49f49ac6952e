"""Checks that each token has a row in the embedding table, and that those in use were trained."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from explorer.analysis.chat.process import TemplateStopped
from explorer.analysis.chat.sample import ANSWER, QUESTION, SYSTEM, fitted_renderer
from explorer.analysis.check.finding import MOST_EXAMPLES, MOST_ROWS, Finding, RowPlace, Status
from explorer.analysis.check.subject import Subject
from explorer.analysis.embeddings.sentences import EVIDENCE, named
from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.vocabulary.example import example
from explorer.corpus.content import Tokenized, parts_of, texts_in
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import Row, RowStream
from explorer.engine.arrays import Ints, Mask
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import report
from explorer.translation import N_, _, join_sentences

_BATCH = 200  # rows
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
        found += _in_template(subject, table, faults) or [Finding(Status.OK, passed)]
    if subject.data_set:
        passed = _("The data uses no token whose row looks untrained.")
        found += _in_data(subject, table, faults) or [Finding(Status.OK, passed)]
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


def _in_template(subject: Subject, table: EmbeddingTable, faults: dict[str, Mask]) -> list[Finding]:
    used = _template_tokens(subject)
    return [
        _warning(subject, table, _IN_TEMPLATE[fault], used & marked)
        for fault, marked in faults.items()
        if (used & marked).any()
    ]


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


def _in_data(subject: Subject, table: EmbeddingTable, faults: dict[str, Mask]) -> list[Finding]:
    assert subject.data_set
    used = np.zeros_like(table.has_row)
    counts, places = Counter[str](), defaultdict[str, list[RowPlace]](list)
    for row, ids in _ids_by_row(subject.tokenizer, subject.data_set):
        used[ids] = True
        for fault, marked in faults.items():
            if marked[ids].any():
                counts[fault] += 1
                if counts[fault] <= MOST_ROWS:
                    places[fault].append(RowPlace(row.path, row.line))
    return [
        replace(
            _warning(subject, table, _IN_DATA[fault], used & marked),
            count=counts[fault],
            rows=places[fault],
        )
        for fault, marked in faults.items()
        if counts[fault]
    ]


def _ids_by_row(tokenizer: Tokenizer, data: DataSet) -> Iterator[tuple[Row, Ints]]:
    """A row's own ids, and those of its texts with special tokens read, as a trainer reads them."""
    stream = RowStream(data)
    stream.choose_columns()
    stream.takes_ids = True
    rows = iter(stream)
    while batch := list(islice(rows, _BATCH)):
        report(_("Checking the data"), stream.done, stream.total)
        encoded = _encoded(tokenizer, ["\n".join(texts_in(row.content)) for row in batch])
        for row, ids in zip(batch, encoded, strict=True):
            given = (part.ids for part in parts_of(row.content) if isinstance(part, Tokenized))
            known = [each for each in chain(*given) if each in tokenizer.vocabulary]
            yield row, np.append(ids, known) if known else ids


def _encoded(tokenizer: Tokenizer, texts: list[str]) -> list[Ints]:
    """A text that the tokenizer refuses has no ids. The check of unknown text reports it."""
    try:
        return [each.id_array for each in tokenizer.encode_batch(texts)]
    except ExplorerError:
        if len(texts) == 1:
            return [np.empty(0, np.int64)]
        return [_encoded(tokenizer, [text])[0] for text in texts]


def _warning(subject: Subject, table: EmbeddingTable, sentence: str, marked: Mask) -> Finding:
    ids = np.flatnonzero(marked).tolist()
    sentence = _(sentence).format(tokens=named(table, ids))
    return Finding(Status.WARNING, sentence, _examples(subject, ids), ids)


def _examples(subject: Subject, ids: Sequence[int]) -> list[str]:
    return list(filter(None, (example(subject.index, each) for each in ids[:MOST_EXAMPLES])))
