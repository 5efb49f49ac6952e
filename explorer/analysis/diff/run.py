"""Compares two models as they are deployed: what their files say, and which texts prove it."""

from collections.abc import Iterator, Sequence

from explorer.analysis.diff.classes import class_differences
from explorer.analysis.diff.pipelines import pipeline_differences
from explorer.analysis.diff.results import Diff, Difference, RowShare, Topic, Verdict
from explorer.analysis.diff.rows import differing_rows
from explorer.analysis.diff.scope import scope_of
from explorer.analysis.diff.search import Search
from explorer.analysis.diff.settings import setting_differences, stop_differences
from explorer.analysis.diff.sides import matched
from explorer.analysis.diff.special import role_differences
from explorer.analysis.diff.templates import template_differences
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import RowStream
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import report
from explorer.translation import _, join_sentences


def compare(a: Tokenizer, b: Tokenizer, rows: DataSet | RowStream | None = None) -> Diff:
    """`rows` are also compared one by one. A stream is for those that are in memory."""
    stream = RowStream(rows) if isinstance(rows, DataSet) else rows
    data = differing_rows(a, b, stream) if stream else None
    report(_("Looking for differences"))
    search = Search(*matched(a, b))
    found = pipeline_differences(
        search,
        [text for _place, text in data.first] if data else [],
        exact_decoders=a.deployment.states_decoder and b.deployment.states_decoder,
    )
    found += class_differences(a, b, files_differ=any(each.counts for each in found))
    found += setting_differences(a, b)
    found += stop_differences(search.a, search.b)
    found += role_differences(search.a, search.b)
    found += template_differences(a, b)
    found += _unread(a, b)
    found.sort(key=lambda each: list(Topic).index(each.topic))
    differences = [each for each in found if each.counts]
    verdict, message = _verdict_on_ids(search, differences, data) or _other_verdict(differences)
    if found and verdict is Verdict.SAME:
        message = _("No difference was found, but for how they are written.")
    if search.refusals:
        note = _("Some texts were not tried: a vocabulary with no unknown token cannot spell them.")
        found.append(Difference(Topic.MODEL, note))
    scope = scope_of(a, b)
    if data:
        scope.append(_("Rows were encoded by the vocabulary files, without classes or settings."))
    unproven = [each for each in found if not each.counts]
    return Diff(verdict, message, differences, unproven, scope, data)


def _unread(a: Tokenizer, b: Tokenizer) -> Iterator[Difference]:
    """What a damaged file says is unknown, so the two cannot pass as the same."""
    for name, tokenizer in ("A", a), ("B", b):
        if unread := tokenizer.deployment.unread:
            message = _("A file of {side} is damaged.").format(side=name)
            yield Difference(Topic.FILES, message, unread, certain=True)


def _verdict_on_ids(
    search: Search, differences: Sequence[Difference], data: RowShare | None
) -> tuple[Verdict, str] | None:
    """Cuts are judged on ordinary text first: a new control token leaves that alone."""
    differences = [
        each for each in differences if any(example.is_of_files for example in each.examples)
    ]
    examples = [example for each in differences for example in each.examples]
    search.survey(each.text for each in examples if each.parse_special and not each.add_special)
    proven = {each.topic for each in differences}
    recut = search.by_cause.keys() - {Topic.SPECIAL}
    by_added = bool(proven - {Topic.RENUMBERED, Topic.BOS_EOS})
    if recut:
        return Verdict.OTHER_CUTS, _("They cut some texts differently.")
    if Topic.RENUMBERED in proven and by_added:
        return _cut_alike(_("The same cuts with other ids, apart from added tokens."))
    if by_added:
        return Verdict.OTHER_CUTS, _("They cut a text differently where it holds an added token.")
    if Topic.RENUMBERED in proven:
        return _cut_alike(_("The same cuts with other ids."))
    if proven:
        return _cut_alike(_("The same cuts, with other ids around them."))
    if data and data.differing:
        return Verdict.OTHER_IDS, _("Rows of the data set get other ids.")
    return None


def _cut_alike(sentence: str) -> tuple[Verdict, str]:
    return Verdict.OTHER_IDS, join_sentences([sentence, _("That holds for the texts tried.")])


def _other_verdict(differences: Sequence[Difference]) -> tuple[Verdict, str]:
    """For vocabulary files that gave the same ids to every text that was tried."""
    examples = [example for each in differences for example in each.examples]
    if library := next((each.library for each in examples if not each.decoded), None):
        message = _("The vocabularies agree on the test texts, but {library} gives other ids.")
        return Verdict.OTHER_IDS, message.format(library=library)
    if examples:
        return Verdict.OTHER_SETTINGS, _("The test texts get the same ids, but decode differently.")
    if any(each.topic is Topic.STOPS for each in differences):
        message = _("The test texts get the same ids, but generation stops differently.")
        return Verdict.OTHER_SETTINGS, message
    if differences:
        return Verdict.OTHER_SETTINGS, _(
            "They differ, though no plain text was found that gets other ids."
        )
    return Verdict.SAME, _("No difference was found.")
