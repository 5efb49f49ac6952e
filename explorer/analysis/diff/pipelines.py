"""Compares two pipelines step by step, from the text to its ids and back."""

from collections.abc import Iterable, Iterator, Sequence

from explorer.analysis.diff import probes, special
from explorer.analysis.diff.decoding import decoder_differences
from explorer.analysis.diff.models import model_changes
from explorer.analysis.diff.results import Difference, Topic
from explorer.analysis.diff.search import Search
from explorer.analysis.diff.tokens import token_differences
from explorer.display.lookalikes import code_points, has_lookalike
from explorer.display.text import one_line, shortened
from explorer.engine.stages.stage import Stage
from explorer.progress import report
from explorer.translation import _

_STEPS = 5


def pipeline_differences(
    search: Search, more_texts: Iterable[str] = (), *, exact_decoders: bool
) -> list[Difference]:
    _step(1)
    search.survey(probes.general(search.a.tokenizer, search.b.tokenizer))
    search.survey(more_texts)
    _step(2)
    found = [*_model(search)]
    _step(3)
    found += _stages(search)
    _step(4)
    found += token_differences(search)
    found += special.flag_differences(search)
    proven = {each.topic for each in found if each.examples}
    explained = proven & {Topic.ADDED, Topic.REMOVED, Topic.SPECIAL}
    if not explained and (proof := search.proof(Topic.SPECIAL)):
        found.append(Difference(Topic.SPECIAL, _("Added tokens are found differently."), (), proof))
    found += special.wrapping_differences(search.a, search.b)
    found += decoder_differences(search, exact_decoders)
    return found


def _step(number: int) -> None:
    report(_("Looking for differences"), number, _STEPS)


def _model(search: Search) -> Iterator[Difference]:
    lines, texts = model_changes(search.a, search.b)
    search.survey(texts, [Topic.MODEL])
    if proof := search.proof(Topic.MODEL):
        message = _("The models cut the same pre-token differently.")
        yield Difference(Topic.MODEL, message, tuple(lines), proof)
    elif lines:
        yield Difference(Topic.MODEL, _("The models are written differently."), tuple(lines))


def _stages(search: Search) -> Iterator[Difference]:
    a, b = search.a.tokenizer, search.b.tokenizer
    stages = {
        Topic.NORMALIZER: (a.normalizers, b.normalizers),
        Topic.PRE_TOKENIZER: (a.pre_tokenizers, b.pre_tokenizers),
    }
    changed = [
        topic
        for topic, (ours, theirs) in stages.items()
        if stage_settings(ours) != stage_settings(theirs)
    ]
    search.survey(probes.characters(), changed)
    search.survey(probes.tokens((search.a, search.b)), {*changed} & {Topic.PRE_TOKENIZER})
    proven = {
        Topic.NORMALIZER: _("The text is changed differently before it is cut."),
        Topic.PRE_TOKENIZER: _("The text is split into other pre-tokens."),
    }
    for topic, (ours, theirs) in stages.items():
        steps = _described(ours), _described(theirs)
        details: tuple[str, ...] = (
            (f"A: {steps[0]}", f"B: {steps[1]}") if steps[0] != steps[1] else ()
        )
        if proof := search.proof(topic):
            if has_lookalike(text := proof[0].text):
                line = _("The example's code points are {points}.")
                details = (*details, line.format(points=code_points(text)))
            yield Difference(topic, proven[topic], details, proof)
        elif details:
            yield Difference(topic, _("The steps are written differently."), details)


def stage_settings(stages: Sequence[Stage]) -> list[object]:
    """What makes stages equal. Character maps are equal by their bytes."""
    return [
        (type(stage), [getattr(value, "blob", value) for value in vars(stage).values()])
        if hasattr(stage, "charsmap")
        else stage
        for stage in stages
    ]


def _described(stages: Sequence[Stage]) -> str:
    steps = "; ".join(stage.describe() for stage in stages)
    return one_line(shortened(steps, 1_000)) or _("nothing")
