"""Training labels as a mask over their ids: what the loss counts, and what it ignores."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from explorer.analysis.ids.listed import Listed
from explorer.analysis.ids.roles import Role, words_of
from explorer.analysis.warnings.note import Note
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.translation import _, ngettext

_MOST_RANGES = 8
_END_SPELLINGS = (
    *("</s>", "<eos>", "<|endoftext|>", "<|end_of_text|>", "<|im_end|>", "<|eot_id|>"),
    *("<|eot|>", "<|end|>", "<end_of_turn>", "<｜end▁of▁sentence｜>"),
)


@dataclass(frozen=True)
class Mask:
    trained: list[bool]  # for each id
    summary: str
    warnings: tuple[Note, ...]


def labels_by_list(lists: list[Listed], used: list[Listed]) -> tuple[dict[int, Listed], list[str]]:
    """The labels of each used list, by its number, and a note if any do not fit.

    They pair up in order, and `chosen_labels` goes with `chosen_input_ids`.
    """
    inputs: defaultdict[str, list[Listed]] = defaultdict(list)
    labels: defaultdict[str, list[Listed]] = defaultdict(list)
    best = min((one.role for one in lists if one.role is not Role.LABELS), default=Role.OTHER)
    for one in lists:
        if one.role is Role.LABELS and one.numeric and not one.stray:
            labels[_owner(one)].append(one)
        elif one.role is best < Role.ASIDE:
            inputs[_owner(one)].append(one)
    numbers, paired, misfit = {one.number for one in used}, {}, False
    only = next(iter(inputs.values())) if len(inputs) == len(labels) == 1 else []
    for owner, group in labels.items():
        for ids, own in zip(inputs.get(owner, only), group, strict=False):
            if ids.number not in numbers:
                continue
            if list(map(len, ids.rows)) == list(map(len, own.rows)):
                paired[ids.number] = own
            else:
                misfit = True
    note = _("The labels are not as long as the ids, so they are not read as a mask over them.")
    return paired, [note] * misfit


def mask_of(ids: list[int], labels: list[int], tokenizer: Tokenizer) -> Mask:
    """A negative label masks its place. PyTorch's loss ignores -100, and some others -1."""
    trained = [label >= 0 for label in labels]
    count = sum(trained)
    if not count:
        summary = _("The labels train on none of these tokens.")
        nothing = _("Every label is masked, so nothing is left to learn.")
        return Mask(trained, summary, (Note(nothing, _("Nothing is trained on")),))
    summary = ngettext(
        "The labels train on {count:,} of {total:,} token: {places}.",
        "The labels train on {count:,} of {total:,} tokens: {places}.",
        len(ids),
    ).format(count=count, total=len(ids), places=_ranges(trained))
    return Mask(trained, summary, tuple(_warnings(ids, labels, tokenizer)))


def _owner(listed: Listed) -> str:
    common = ("input", "ids", "label", "labels", "token", "tokens")
    return " ".join(word for word in words_of(listed.label) if word not in common)


def _ranges(trained: list[bool]) -> str:
    ranges, start = [], 0
    for counted, run in groupby(trained):
        end = start + len(list(run))
        if counted:
            ranges.append(f"#{start}" if end == start + 1 else f"#{start}–{end - 1}")
        start = end
    return ", ".join(ranges[:_MOST_RANGES]) + (", …" if ranges[_MOST_RANGES:] else "")


def _warnings(ids: list[int], labels: list[int], tokenizer: Tokenizer) -> Iterator[Note]:
    places = [at for at, label in enumerate(labels) if label >= 0]
    if (other := next((at for at in places if labels[at] != ids[at]), None)) is not None:
        if all(labels[at] == ids[at + 1] for at in places if at + 1 < len(ids)):
            shifted = _(
                "The labels are the ids shifted by one place. A causal model of transformers "
                "shifts them itself, and would then learn the token after next."
            )
            yield Note(shifted, _("The labels are shifted"), other)
        else:
            unlike = _("The label at #{place} is {label}, but the id there is {id}.").format(
                place=other, label=labels[other], id=ids[other]
            )
            yield Note(unlike, _("The labels are not the ids"), other)
            return  # a masked or sequence-to-sequence model, whose ids need no EOS in the labels
    ends = _end_ids(tokenizer)
    # Only the last stretch that is trained on counts: a prompt's own turns end in masked ones.
    start = last = places[-1]
    while start and labels[start - 1] >= 0:
        start -= 1
    if not ends.isdisjoint(labels[max(start, 1) : last + 1]):
        return
    if (at := next((at for at in range(last + 1, len(ids)) if ids[at] in ends), None)) is not None:
        masked = _(
            "EOS is masked: {token} at #{place} is not trained on, so the model does not learn "
            "to stop. A common cause is padding with EOS."
        ).format(token=tokenizer.vocabulary.spelling(ids[at]), place=at)
        yield Note(masked, _("The end of the answer is masked"), at)


def _end_ids(tokenizer: Tokenizer) -> set[int]:
    """The ids that end a text or a turn. Files seldom name them all, so spellings count too."""
    vocabulary = tokenizer.vocabulary
    spelled = (id for id in map(vocabulary.id_of, _END_SPELLINGS) if id is not None)
    ids = {id for id in spelled if vocabulary.kind(id) is not Kind.NORMAL}
    return ids | ({tokenizer.role_ids["eos"]} if "eos" in tokenizer.role_ids else set())
