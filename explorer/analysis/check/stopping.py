"""Checks that generation stops where the model ends its answer."""

from collections.abc import Iterator, Sequence

from explorer.analysis.chat.ending import TurnEnd
from explorer.analysis.check.finding import Finding, Status, not_run, shown
from explorer.analysis.check.subject import Subject
from explorer.engine.deployment import MODEL_CONFIG, Stops
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _, listed


def stop_tokens(subject: Subject) -> Iterator[Finding]:
    tokenizer, stops, end = subject.tokenizer, subject.stops, subject.turn_end
    if stops is None:
        yield not_run(_("There is no generation_config.json, so stop tokens were not checked."))
        return
    yield _of_turn(tokenizer, stops, end) if end else _of_text(tokenizer, stops)
    if absent := [id_ for id_ in stops.named if id_ not in tokenizer.vocabulary]:
        sentence = _("{file} stops at ids that have no token: {ids}.")
        ids = listed(map(str, absent))
        yield Finding(Status.WARNING, sentence.format(file=stops.source, ids=ids), ids=absent)
    if stops.source == MODEL_CONFIG:
        sentence = _("There is no generation_config.json, which would outrank config.json.")
        yield not_run(sentence)


def _of_turn(tokenizer: Tokenizer, stops: Stops, end: TurnEnd) -> Finding:
    ids, strings = end.stopped_by(stops)
    if stopping := [*(_named(tokenizer, [id_]) for id_ in ids), *map(shown, strings)]:
        sentence = _("The assistant's turn ends in {token}, and generation stops there ({file}).")
        return Finding(Status.OK, sentence.format(token=stopping[0], file=stops.source), [end.text])
    if not end.ids:
        sentence = _("No token ends the assistant's turn, so no stop token does.")
        return Finding(Status.WARNING, sentence, [end.text])
    if stops.named:
        sentence = _(
            "The assistant's turn ends in {token}, but {file} stops generation at {stops}, so the "
            "model runs on. Add {id} to its stop tokens (eos_token_id)."
        )
    else:
        sentence = _(
            "The assistant's turn ends in {token}, but {file} names no stop token, so the "
            "model runs on. Set eos_token_id to {id}."
        )
    sentence = sentence.format(
        token=_named(tokenizer, end.ids[:1]),
        file=stops.source,
        stops=_named(tokenizer, stops.named),
        id=end.ids[0],
    )
    return Finding(Status.FAILURE, sentence, [end.text], end.ids[:1])


def _of_text(tokenizer: Tokenizer, stops: Stops) -> Finding:
    """Without a template, EOS is all that tells where the model ends a text."""
    if (eos := tokenizer.role_ids.get("eos")) is None:
        return not_run(
            _("There is no EOS and no assistant's turn to hold the stop tokens against.")
        )
    names = {"token": _named(tokenizer, [eos]), "file": stops.source}
    if eos in stops.ids:
        return Finding(Status.OK, _("Generation stops at EOS, {token} ({file}).").format(**names))
    sentence = _("{file} does not stop generation at EOS, {token}.")
    return Finding(Status.WARNING, sentence.format(**names), ids=[eos])


def _named(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    vocabulary, name = tokenizer.vocabulary, _("{token} (id {id})")
    return listed(
        name.format(token=shown(vocabulary.spelling(id_)), id=id_)
        if id_ in vocabulary
        else str(id_)
        for id_ in ids
    )
