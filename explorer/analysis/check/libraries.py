"""Checks what tokenizers and transformers do with the files, beyond their vocabulary."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.analysis.check.finding import Finding, Status, not_run, shown
from explorer.analysis.check.round_trip import with_comeback
from explorer.analysis.check.subject import PROBES, Subject
from explorer.analysis.check.trial import Fault, Trial
from explorer.engine.deployment import PADDING, SPLIT_SPECIAL, TRUNCATION, Padding, Truncation
from explorer.engine.stages.decoders import CleanUp
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _


def truncation(subject: Subject) -> Iterator[Finding]:
    """Only tokenizer.json can save truncation or padding."""
    settings = subject.tokenizer.deployment.settings
    if TRUNCATION not in settings:
        return
    if isinstance(saved := settings[TRUNCATION], Truncation):
        sentence = _(
            "Truncation is saved in the file: the tokenizers library cuts every text to a length "
            "of {length:,}. That is normal for an embedding model. Otherwise set “truncation” to "
            "null."
        )
        yield Finding(Status.WARNING, sentence.format(length=saved.max_length))
    else:
        yield Finding(Status.OK, _("No truncation is saved in the file."))
    padding = settings.get(PADDING)
    if isinstance(padding, Padding) and (padding.length or padding.pad_to_multiple_of):
        sentence = _(
            "Padding is saved in the file: the tokenizers library pads even a lone text with the "
            "id {id}. That is normal for an embedding model. Otherwise set “padding” to null."
        )
        yield Finding(Status.WARNING, sentence.format(id=padding.pad_id))


def transformers(subject: Subject) -> Iterator[Finding]:
    deployment = subject.tokenizer.deployment
    yield from (Finding(Status.FAILURE, sentence) for sentence in deployment.unread)
    run = deployment.transformers
    if deployment.settings.get(SPLIT_SPECIAL) and not (run and run.departures):
        sentence = _("split_special_tokens is set, so special tokens in a text are read as text.")
        yield Finding(Status.WARNING, sentence)
    if run is None:
        sentence = _("No tokenizer_config.json was read, so transformers' ids were not checked.")
        yield not_run(sentence)
    elif run.pipeline is None:
        sentence = _(
            "The class {name} cannot be reproduced, so transformers' ids were not checked."
        )
        yield not_run(sentence.format(name=run.name))
    elif not run.name:
        yield Finding(Status.OK, _("The checks were run on transformers' own object."))
    else:
        yield from _losses(subject, run.pipeline, run.name)
        yield from (Finding(Status.WARNING, sentence) for sentence in run.departures)
        if not run.departures:
            sentence = _("No test text was found for which {name} gives other ids than the file.")
            yield Finding(Status.OK, sentence.format(name=run.name))


def _losses(subject: Subject, pipeline: Tokenizer, name: str) -> Iterator[Finding]:
    """Text that the file gives back, and that the class refuses, garbles or drops."""
    decoders = tuple(each for each in pipeline.decoders if not isinstance(each, CleanUp))
    trial = Trial(replace(pipeline, decoders=decoders))  # Cleaning up drops spaces on purpose.
    trial.add(PROBES)
    for fault in (Fault.REFUSED, Fault.GARBLED, Fault.DROPPED):
        if trial.faulty[fault] and not subject.probes.faulty[fault]:
            text = trial.examples(fault)[0]
            if fault is Fault.REFUSED:
                sentence = _("With its class {name}, transformers cannot encode {text}.")
                sentence = sentence.format(name=name, text=shown(text))
            else:
                sentence = _("With its class {name}, transformers gives {text} back as {decoded}.")
                sentence = with_comeback(sentence, pipeline, text, name=name)
            yield Finding(Status.FAILURE, sentence)
            return
