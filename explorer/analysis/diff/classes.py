"""Differences that only transformers shows, as its classes replace the steps of the files."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.analysis.diff.pipelines import pipeline_differences, stage_settings
from explorer.analysis.diff.results import Difference, Example, Topic
from explorer.analysis.diff.search import Search
from explorer.analysis.diff.sides import matched
from explorer.engine.tokenizer import ROLES, Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import _


def class_differences(a: Tokenizer, b: Tokenizer, files_differ: bool) -> Iterator[Difference]:
    ours, theirs = a.deployment.transformers, b.deployment.transformers
    if ours is None or theirs is None:
        return
    names = {"a": ours.name or _("its object"), "b": theirs.name or _("its object")}
    classes = _("transformers builds A with {a} and B with {b}.").format(**names)
    if ours.pipeline is None or theirs.pipeline is None:
        if ours.name and theirs.name and _family(ours.name) != _family(theirs.name):
            yield Difference(Topic.CLASS, classes, certain=True)
        return
    if ours.name and theirs.name and a.role_ids == b.role_ids:
        yield from _lost_roles(ours.pipeline, theirs.pipeline)
    recipes = _recipe(ours.pipeline), _recipe(theirs.pipeline)
    if recipes == (_recipe(a), _recipe(b)) or recipes[0] == recipes[1]:
        return  # the files show all that differs
    if ours.name == theirs.name:
        classes = _("transformers builds both with {a}, from other settings.").format(**names)
    search = Search(*matched(ours.pipeline, theirs.pipeline))
    for found in pipeline_differences(search, exact_decoders=True):
        hidden = [each for each in found.examples if not _files_show(a, b, each)]
        if hidden or (found.counts and not files_differ):
            examples = tuple(replace(each, library="transformers") for each in hidden)
            details = (found.message, *found.details)
            yield Difference(Topic.CLASS, classes, details, examples, certain=True)


def _lost_roles(ours: Tokenizer, theirs: Tokenizer) -> Iterator[Difference]:
    """We fill in a role from files that transformers' tokenizer passes over, as config.json."""
    for role in ROLES:
        if (role in ours.role_ids) != (role in theirs.role_ids):
            message = _("In transformers, only {side} has a {key}.")
            side = "A" if role in ours.role_ids else "B"
            yield Difference(
                Topic.ROLES, message.format(side=side, key=f"{role}_token"), certain=True
            )


def _family(name: str) -> str:
    """The same for a class and for the model type that stands for it."""
    return name.removesuffix("Tokenizer").lower().replace("_", "")


def _recipe(tokenizer: Tokenizer) -> list[object]:
    """All of a pipeline that a class may set, which is all but the tokens and merges."""
    options = ("byte_fallback", "fuse_unk", "ignore_merges", "unk_id", "end_of_word_suffix")
    return [
        stage_settings(tokenizer.normalizers + tokenizer.pre_tokenizers),
        set(tokenizer.added_tokens),
        (tokenizer.prefix_ids, tokenizer.suffix_ids),
        tokenizer.decoders,
        [getattr(tokenizer.model, option, None) for option in options],
    ]


def _files_show(a: Tokenizer, b: Tokenizer, example: Example) -> bool:
    switches = example.parse_special, example.add_special
    try:
        ours, theirs = (each.encode(example.text, *switches).ids for each in (a, b))
    except ExplorerError:
        return False
    return ours != theirs or a.decode(ours) != b.decode(theirs)
