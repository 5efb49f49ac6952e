"""Checks the special tokens' roles, and the ids against the size of the model."""

from collections.abc import Iterator

import numpy as np

from explorer.analysis.check.finding import MOST_EXAMPLES, Finding, Status, not_run, shown
from explorer.analysis.check.subject import Subject
from explorer.analysis.vocabulary.example import example
from explorer.translation import _, listed, ngettext


def special_tokens(subject: Subject) -> Iterator[Finding]:
    tokenizer = subject.tokenizer
    given = {*tokenizer.role_ids.values(), *tokenizer.prefix_ids, *tokenizer.suffix_ids}
    if absent := sorted(id_ for id_ in given if id_ not in tokenizer.vocabulary):
        sentence = _("These ids are named as special tokens, but have no token: {ids}.")
        yield Finding(Status.FAILURE, sentence.format(ids=listed(map(str, absent))), ids=absent)
    else:
        yield from _roles(subject)
    yield _size(subject)


def _roles(subject: Subject) -> Iterator[Finding]:
    tokenizer = subject.tokenizer
    roles, spelling = tokenizer.role_ids, tokenizer.vocabulary.spelling
    if (eos := roles.get("eos")) is not None:
        sentence = _("EOS is {token}, id {id}.").format(token=shown(spelling(eos)), id=eos)
        yield Finding(Status.OK, sentence, [spelling(eos)])
    elif tokenizer.suffix_ids:
        end = spelling(tokenizer.suffix_ids[-1])
        sentence = _("No EOS is named, and texts end in {token}. That is normal for an encoder.")
        yield Finding(Status.OK, sentence.format(token=shown(end)), [end])
    elif subject.stops and subject.stops.named:
        yield Finding(Status.OK, _("No EOS is named, but there are stop tokens."))
    else:
        sentence = _(
            "No EOS is named. That is normal for a lone vocabulary file: the model's folder may "
            "name one."
        )
        yield Finding(Status.WARNING, sentence)
    ends = subject.turn_end.ids if subject.turn_end else []
    if "pad" not in roles:
        yield Finding(Status.OK, _("No padding token is named, as is normal for GPT-2."))
    elif roles["pad"] in ends and roles["pad"] != eos:
        sentence = _(
            "The padding token ends the assistant's turn. Training that masks padding by its id "
            "masks that end too, and the model does not learn to stop."
        )
        yield Finding(Status.WARNING, sentence)
    elif roles["pad"] == eos and (eos in ends or not ends):
        sentence = _(
            "The padding token is EOS. That is common, but training that masks padding by its "
            "id masks EOS too, and the model does not learn to stop."
        )
        yield Finding(Status.WARNING, sentence)
    prefix = tokenizer.prefix_ids
    if len(prefix) > 1 and prefix[0] == prefix[1]:
        sentence = _("{token} is put twice before each text.")
        yield Finding(Status.FAILURE, sentence.format(token=shown(spelling(prefix[0]))))


def _size(subject: Subject) -> Finding:
    index, size = subject.index, subject.tokenizer.model_vocab_size
    if size is None:
        return not_run(_("No file gives a vocab_size to compare the ids with."))
    if not (ids := (np.flatnonzero(index.present[size:]) + size).tolist()):
        sentence = _("Every id is below the model's vocab_size of {size:,}.")
        return Finding(Status.OK, sentence.format(size=size))
    status = Status.FAILURE
    sentence = ngettext(
        "{tokens} has an id beyond the model's vocab_size of {size:,}, so the model fails on it. "
        "Resize the embedding to {needed:,}.",
        "{count:,} tokens have ids beyond the model's vocab_size of {size:,}, so the model fails "
        "on them: {tokens}. Resize the embedding to {needed:,}.",
        len(ids),
    )
    if ids == [subject.tokenizer.role_ids.get("mask")]:
        status = Status.WARNING
        sentence = _(
            "The mask token {tokens} has an id beyond the model's vocab_size of {size:,}. That is "
            "normal for a fine-tuned model such as BART, but it fails on a text that holds it."
        )
    tokens = listed((shown(index.texts[id_]) for id_ in ids), 3)
    sentence = sentence.format(tokens=tokens, count=len(ids), size=size, needed=ids[-1] + 1)
    examples = filter(None, (example(index, id_) for id_ in ids[:MOST_EXAMPLES]))
    return Finding(status, sentence, list(examples), ids)
