"""Changes to added tokens' flags, to roles, and to what is put around a text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from explorer.analysis.diff.probes import around
from explorer.analysis.diff.results import Difference, Example, Topic
from explorer.analysis.diff.search import Search
from explorer.analysis.diff.sides import Side
from explorer.analysis.diff.tokens import listed
from explorer.analysis.diff.trial import Trial
from explorer.engine.models.bpe import BPE
from explorer.engine.tokenizer import ROLES, Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import _

_FLAGS = ("special", "normalized", "single_word", "lstrip", "rstrip")
_MOST_TRIED = 40  # tokens with the same change


def flag_differences(search: Search) -> Iterator[Difference]:
    """One for each kind of change, among the tokens that both have."""
    a, b = search.a, search.b
    ours = {token.id: token for token in a.tokenizer.added_tokens}
    theirs = {int(b.other[token.id]): token for token in b.tokenizer.added_tokens}
    changes: dict[tuple[str, bool], list[int]] = {}  # by the flag and its value in A
    for id_ in sorted({*ours, *theirs} - {-1}):
        if id_ in ours and id_ in theirs:
            for flag in _FLAGS:
                if (value := getattr(ours[id_], flag)) != getattr(theirs[id_], flag):
                    changes.setdefault((flag, value), []).append(id_)
        elif not a.alone[id_]:
            changes.setdefault(("", id_ in ours), []).append(id_)
    for (flag, in_a), ids in changes.items():
        if flag:
            message = (
                _("“{flag}” is set in A, but not in B, for {tokens}")
                if in_a
                else _("“{flag}” is set in B, but not in A, for {tokens}")
            )
        elif in_a:
            message = _("A cuts these out of the text as added tokens, but B does not: {tokens}")
        else:
            message = _("B cuts these out of the text as added tokens, but A does not: {tokens}")
        contents = [(ours.get(id_) or theirs[id_]).content for id_ in ids[:_MOST_TRIED]]
        texts = [text for content in contents for text in around(content)]
        shows = partial(_cut_out_differently, set(a.common[ids].tolist()))
        examples = search.first(texts, shows, parse_special=flag != "special")
        tokens = listed([a.label(id_) for id_ in ids[:10]])
        yield Difference(Topic.SPECIAL, message.format(flag=flag, tokens=tokens), (), examples)


def _cut_out_differently(wanted: set[int], trial: Trial, number: int) -> bool:
    changed = set(trial.a.added(number)) ^ set(trial.b.added(number))
    recut = trial.a.common[number] != trial.b.common[number]
    return recut and any(token in wanted for token, _start, _end in changed)


def wrapping_differences(a: Side, b: Side) -> Iterator[Difference]:
    """BOS and EOS that are the same tokens under other ids are told of as renumbered."""
    ends = [(side.tokenizer.prefix_ids, side.tokenizer.suffix_ids) for side in (a, b)]
    if [a.other[list(ids)].tolist() for ids in ends[0]] == list(map(list, ends[1])):
        return
    details = tuple(
        " ".join([name, *map(side.label, before), "…", *map(side.label, after)])
        for name, side, (before, after) in zip(("A:", "B:"), (a, b), ends, strict=True)
    )
    message = _("Other tokens are put around a text.")
    yield Difference(Topic.BOS_EOS, message, details, _wrapped(a, b), certain=True)


def _wrapped(a: Side, b: Side) -> tuple[Example, ...]:
    for text in ("Hello", ""):
        with suppress(ExplorerError):
            ours, theirs = (side.tokenizer.encode(text, add_special=True).ids for side in (a, b))
            if ours != theirs:
                return (Example(text, ours, theirs, add_special=True),)
    return ()


def role_differences(a: Side, b: Side) -> Iterator[Difference]:
    """A file that has no say on roles contradicts none by leaving it out."""
    ours, theirs = a.tokenizer.role_ids, b.tokenizer.role_ids
    changed = [
        role
        for role in ROLES
        if (role in ours) != (role in theirs)
        or (role in ours and a.other[ours[role]] != theirs[role])
    ]
    # Formats also differ in whether they name an unknown token that the model never gives.
    both_name = _names_roles(a.tokenizer) and _names_roles(b.tokenizer)
    certain = [r for r in changed if (r in ours and r in theirs) or (both_name and r != "unk")]
    if certain:
        message = _("Special tokens have other roles.")
        yield Difference(Topic.ROLES, message, _roles(a, b, certain), certain=True)
    if rest := [role for role in changed if role not in certain]:
        message = _("Only one of the two names these roles, so they could not be compared.")
        yield Difference(Topic.ROLES, message, _roles(a, b, rest))


def _names_roles(tokenizer: Tokenizer) -> bool:
    """A rank file cannot. Those that it has come from what is known of its model."""
    model = tokenizer.model
    from_ranks = isinstance(model, BPE) and model.implied and model.ignore_merges
    return bool(tokenizer.role_ids) and not from_ranks


def _roles(a: Side, b: Side, roles: Sequence[str]) -> tuple[str, ...]:
    def holder(side: Side, role: str) -> str:
        id_ = side.tokenizer.role_ids.get(role)
        return _("not set") if id_ is None else f"{side.label(id_)} {id_}"

    message = _("{role} is {a} in A and {b} in B.")
    return tuple(message.format(role=r.upper(), a=holder(a, r), b=holder(b, r)) for r in roles)
