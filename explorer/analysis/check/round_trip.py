"""Checks that decoding gives back the text that was encoded."""

from collections.abc import Iterator
from itertools import product

from explorer.analysis.check.coverage import missing_bytes
from explorer.analysis.check.finding import MOST_EXAMPLES, Finding, Status
from explorer.analysis.check.subject import Subject
from explorer.analysis.check.trial import Fault, Trial
from explorer.display.lookalikes import contrasted
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import N_, _, ngettext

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
    yield from _texts(subject)
    yield from _added_tokens(subject.tokenizer)


def _texts(subject: Subject) -> Iterator[Finding]:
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
    sentence = with_comeback(_(_CAUSES[fault]), tokenizer, examples[0])
    failed = fault is Fault.GARBLED
    if fault is Fault.DROPPED:
        failed = not tokenizer.vocabulary.byte_level or bool(missing_bytes(subject).needed)
    return Finding(Status.FAILURE if failed else Status.WARNING, sentence, examples)


def with_comeback(sentence: str, tokenizer: Tokenizer, text: str, **more: str) -> str:
    """Fills in {text}, and as {decoded} what it comes back as."""
    decoded = tokenizer.decode(tokenizer.encode(text, parse_special=False).ids)
    before, after = contrasted(text, decoded)
    return sentence.format(text=before, decoded=after, **more)


def _added_tokens(tokenizer: Tokenizer) -> Iterator[Finding]:
    vocabulary = tokenizer.vocabulary
    ids = sorted({token.id for token in tokenizer.added_tokens} - {tokenizer.model.unk_id})
    if garbled := [id_ for id_ in ids if _is_garbled(tokenizer, id_)]:
        text, decoded = contrasted(vocabulary.spelling(garbled[0]), tokenizer.decode(garbled[:1]))
        sentence = ngettext(
            "{count:,} added token is decoded to other text: {text} comes back as {decoded}.",
            "{count:,} added tokens are decoded to other text: {text} comes back as {decoded}.",
            len(garbled),
        ).format(count=len(garbled), text=text, decoded=decoded)
        examples = list(map(vocabulary.spelling, garbled[:MOST_EXAMPLES]))
        yield Finding(Status.FAILURE, sentence, examples, garbled)
    elif lost := _not_given(tokenizer, ids):
        sentence = ngettext(
            "{count:,} added token is not given by its own text.",
            "{count:,} added tokens are not given by their own text.",
            len(lost),
        ).format(count=len(lost))
        examples = list(map(vocabulary.spelling, lost[:MOST_EXAMPLES]))
        yield Finding(Status.WARNING, sentence, examples, lost)
    elif ids:
        yield Finding(Status.OK, _("Each added token comes back from encoding and decoding."))


def _is_garbled(tokenizer: Tokenizer, id_: int) -> bool:
    """A token may come back as it is normalized, and with other spaces."""
    mark = tokenizer.vocabulary.space_mark or " "

    def letters(text: str) -> str:
        return "".join(text.replace(mark, " ").split())

    spelling = tokenizer.vocabulary.spelling(id_)
    meant = letters(spelling), letters(tokenizer.respelled.get(id_, spelling))
    return letters(tokenizer.decode([id_])) not in meant


def _not_given(tokenizer: Tokenizer, ids: list[int]) -> list[int]:
    """Tokens of spaces are left out: a text of them alone may be stripped, or get a space more."""
    vocabulary = tokenizer.vocabulary
    ids = [id_ for id_ in ids if vocabulary.spelling(id_).strip().strip(vocabulary.space_mark)]
    try:
        encodings = tokenizer.encode_batch(list(map(vocabulary.spelling, ids))) if ids else []
    except ExplorerError:  # some text was not cut out as its token, and has no other
        half = len(ids) // 2
        return (
            _not_given(tokenizer, ids[:half]) + _not_given(tokenizer, ids[half:]) if half else ids
        )
    return [id_ for id_, encoding in zip(ids, encodings, strict=True) if id_ not in encoding.ids]
