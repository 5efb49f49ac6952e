"""The tokens that a model's config files add to its vocabulary file, or put around each text."""

from collections.abc import Iterable
from dataclasses import replace

from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import ROLES, Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.companions import UNNUMBERED, Companions
from explorer.formats.transformers.classes import TokenizerClass
from explorer.formats.whisper import whisper_prefix
from explorer.translation import _

Wrapping = tuple[tuple[int, ...], tuple[int, ...]]  # the ids before and after the text
_MAX_EXTRA_IDS = 100_000


def id_of(tokenizer: Tokenizer, text: str) -> int | None:
    """As `Vocabulary.id_of`, without the cost of building a vocabulary."""
    found = (token.id for token in tokenizer.added_tokens if token.content == text)
    return next(found, tokenizer.model.ids.get(text))


def role_names(companions: Companions, kind: TokenizerClass | None) -> dict[str, str]:
    """The text of each role's token: the files', or the class's where they do not mention it."""
    defaults = kind.tokens if kind else {}
    named = companions.special_tokens()
    return {
        role: text
        for role in ROLES
        if (key := f"{role}_token")
        and (text := named.get(key) if key in companions.settings else defaults.get(role))
    }


def role_ids(tokenizer: Tokenizer, names: dict[str, str]) -> dict[str, int]:
    return {role: id_ for role in names if (id_ := id_of(tokenizer, names[role])) is not None}


def extra_ids(companions: Companions, default: int) -> list[AddedToken]:
    """T5's sentinels, from <extra_id_0> up."""
    if (count := companions.config.get("extra_ids", int, default)) > _MAX_EXTRA_IDS:
        raise ExplorerError(_("tokenizer_config.json asks for too many extra_ids"))
    return [AddedToken(f"<extra_id_{n}>", UNNUMBERED) for n in range(count)]


def with_tokens(
    tokenizer: Tokenizer, tokens: Iterable[AddedToken], *, may_rename: bool = False
) -> Tokenizer:
    """Adds the tokens that are not added yet.

    One that the model has keeps that id. One without an id takes the next, as does one whose id
    belongs to another token, unless it may rename that token.
    """
    added = {token.content: token for token in tokenizer.added_tokens}
    new = [token for token in tokens if token.content and token.content not in added]
    if not new:
        return tokenizer
    taken = {*tokenizer.model.ids.values(), *(token.id for token in added.values())}
    next_id = max(taken) + 1
    for token in new:
        if token.content in added:
            continue
        free = token.id != UNNUMBERED and (may_rename or token.id not in taken)
        id_ = tokenizer.model.ids.get(token.content, token.id if free else next_id)
        added[token.content] = replace(token, id=id_)
        taken.add(id_)
        next_id = max(next_id, id_ + 1)
    result = list(added.values())
    known = len({token.content for token in tokenizer.added_tokens})
    # An id with two names shows the first.
    return replace(
        tokenizer, added_tokens=tuple(result[known:] + result[:known] if may_rename else result)
    )


def with_config_flags(tokenizer: Tokenizer, companions: Companions) -> Tokenizer:
    """Gives the added tokens the flags that added_tokens_decoder has for them."""
    listed = {token.content: token for token in companions.decoder_tokens.values()}
    tokens = (replace(listed.get(t.content, t), id=t.id) for t in tokenizer.added_tokens)
    return replace(tokenizer, added_tokens=tuple(tokens))


def class_wrapping(
    tokenizer: Tokenizer, companions: Companions, kind: TokenizerClass | None
) -> Wrapping | None:
    """What the class puts around every text, or None if it leaves that to the files."""
    if kind is None or kind.wrapping is None:
        return None
    roles = role_ids(tokenizer, role_names(companions, kind))
    if kind.name == "Bert":  # its ids for a role that the config sets to null
        roles = {"cls": 2, "sep": 3} | roles
    before, after = (tuple(roles[r] for r in [role] if r in roles) for role in kind.wrapping)
    if kind.name == "Whisper":
        ids = (id_of(tokenizer, text) for text in whisper_prefix(companions.config))
        before = tuple(id_ for id_ in ids if id_ is not None)
    return before, after


def flag_wrapping(companions: Companions, roles: dict[str, int], default: Wrapping) -> Wrapping:
    """What add_bos_token and add_eos_token ask for, with `default` for one that is not set."""

    def side(role: str, unset: tuple[int, ...]) -> tuple[int, ...]:
        if not companions.config.get(f"add_{role}_token", bool, True):
            return ()
        wanted = companions.config.values.get(f"add_{role}_token")
        return (roles[role],) if wanted and role in roles else unset

    return side("bos", default[0]), side("eos", default[1])
