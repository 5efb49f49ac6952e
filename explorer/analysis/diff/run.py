"""Compares two tokenizers: what their files say, and then which texts prove it."""

from collections.abc import Iterator, Sequence

from explorer.analysis.diff import probes, special
from explorer.analysis.diff.models import model_changes
from explorer.analysis.diff.results import Diff, Difference, RowShare, Topic, Verdict
from explorer.analysis.diff.rows import differing_rows
from explorer.analysis.diff.search import Search
from explorer.analysis.diff.sides import matched
from explorer.analysis.diff.templates import template_differences
from explorer.analysis.diff.tokens import token_differences
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import RowStream
from explorer.display.text import one_line, shortened
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import report
from explorer.translation import _

_STEPS = 5


def compare(a: Tokenizer, b: Tokenizer, rows: DataSet | RowStream | None = None) -> Diff:
    """`rows` are also compared one by one. A stream is for those that are in memory."""
    stream = RowStream(rows) if isinstance(rows, DataSet) else rows
    data = differing_rows(a, b, stream) if stream else None
    _step(0)
    search = Search(*matched(a, b))
    _step(1)
    search.survey(probes.general(a, b))
    search.survey(text for _place, text in (data.first if data else ()))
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
    found += special.role_differences(search.a, search.b)
    found += template_differences(a, b)
    found.sort(key=lambda each: list(Topic).index(each.topic))
    differences = [each for each in found if each.counts]
    verdict, message = _verdict(search, differences, data)
    if found and verdict is Verdict.SAME:
        message = _("No difference was found, but for how they are written.")
    if search.refusals:
        note = _("Some texts were not tried: a vocabulary with no unknown token cannot spell them.")
        found.append(Difference(Topic.MODEL, note))
    return Diff(verdict, message, differences, [each for each in found if not each.counts], data)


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
        topic for topic, (ours, theirs) in stages.items() if _settings(ours) != _settings(theirs)
    ]
    search.survey(probes.characters(), changed)
    search.survey(probes.tokens((search.a, search.b)), {*changed} & {Topic.PRE_TOKENIZER})
    proven = {
        Topic.NORMALIZER: _("The text is changed differently before it is cut."),
        Topic.PRE_TOKENIZER: _("The text is split into other pre-tokens."),
    }
    for topic, (ours, theirs) in stages.items():
        steps = _described(ours), _described(theirs)
        details = (f"A: {steps[0]}", f"B: {steps[1]}") if steps[0] != steps[1] else ()
        if proof := search.proof(topic):
            yield Difference(topic, proven[topic], details, proof)
        elif details:
            yield Difference(topic, _("The steps are written differently."), details)


def _settings(stages: Sequence[Stage]) -> list[object]:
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


def _verdict(
    search: Search, differences: Sequence[Difference], data: RowShare | None
) -> tuple[Verdict, str]:
    """Cuts are judged on ordinary text first: a new control token leaves that alone."""
    examples = [example for each in differences for example in each.examples]
    search.survey(each.text for each in examples if each.parse_special and not each.add_special)
    proven = {each.topic for each in differences if each.examples}
    recut = search.by_cause.keys() - {Topic.SPECIAL}
    by_added = bool(proven - {Topic.RENUMBERED, Topic.BOS_EOS})
    if recut:
        return Verdict.OTHER_CUTS, _("They cut some texts differently.")
    if Topic.RENUMBERED in proven and by_added:
        return Verdict.OTHER_IDS, _("The same cuts with other ids, apart from added tokens.")
    if by_added:
        return Verdict.OTHER_CUTS, _("They cut a text differently where it holds an added token.")
    if Topic.RENUMBERED in proven:
        return Verdict.OTHER_IDS, _("The same cuts with other ids.")
    if proven:
        return Verdict.OTHER_IDS, _("The same cuts, with other ids around them.")
    if data and data.differing:
        return Verdict.OTHER_IDS, _("Rows of the data set get other ids.")
    if differences:
        return Verdict.OTHER_SETTINGS, _(
            "They differ, though no plain text was found that gets other ids."
        )
    return Verdict.SAME, _("No difference was found.")
