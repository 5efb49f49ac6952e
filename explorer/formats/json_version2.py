"""Where version 2.0 of tokenizer.json, which tokenizers 1.0 writes, differs from version 1.0.

Metaspace and the prefix space are a `piece_normalizer`, which runs between the added tokens and
the pre-tokenizer, and the Ġ form is a flag of the model. Both become pre-tokenizers here.
"""

from dataclasses import replace

from explorer.engine.bytemap import BYTE_CHARS, to_g_form
from explorer.engine.models.bpe import BPE
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.normalizers import KeepingTheStart, Unicode
from explorer.engine.stages.patterns import GPT2, Pattern
from explorer.engine.stages.pre_tokenizers import (
    Behavior,
    ByteLevel,
    JoinedWords,
    Metaspace,
    Punctuation,
    Split,
    WhitespaceSplit,
)
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.formats.components import Readers, prepend_scheme, read_components
from explorer.formats.files import Fields, unsupported
from explorer.formats.json_keys import unknown_key
from explorer.translation import _

_G_FORM = frozenset(BYTE_CHARS)
_PREFIX_SPACE = Metaspace(" ", "always", split=False)


def is_version_2(file: Fields) -> bool:
    """Refuses any version but 1.0 and 2.0, and a file of 1.0 with the stages of 2.0."""
    version = file.values.get("version", "1.0")
    if version not in ("1.0", "2.0"):
        message = _(
            "Version “{version}” of tokenizer.json is not known here, only 1.0 and 2.0, so no ids "
            "are shown. Update Tokenizer Explorer, or save the file with tokenizers 1.0 or older."
        )
        raise UnsupportedError(message.format(version=str(version)[:40]))
    if version == "1.0" and file.values.get("piece_normalizer"):
        raise unknown_key("piece_normalizer", "version 1.0")
    if version == "1.0" and file.child("model").values.get("byte_level"):
        raise unknown_key("byte_level", "version 1.0")
    return bool(version == "2.0")


def completed(tokenizer: Tokenizer, file: Fields) -> Tokenizer:
    """The tokenizer with what only version 2.0 holds."""
    _check_overlaps(tokenizer.added_tokens)
    first = read_components(file, "piece_normalizer", _PIECE_NORMALIZERS)
    stages = [*first, *map(_with_recent_unicode, tokenizer.pre_tokenizers)]
    normalizers = tuple(map(_with_recent_unicode, tokenizer.normalizers))
    model = tokenizer.model
    if isinstance(model, BPE) and file.child("model").get("byte_level", bool, False):
        _check_g_form(model, tokenizer.added_tokens)
        model = replace(model, byte_fallback=False)
        stages.append(ByteLevel(use_regex=False))
    if normalizers and first and first[0].prepend_scheme == "first":
        normalizers = (KeepingTheStart(normalizers),)
    return replace(
        tokenizer, model=model, normalizers=normalizers, pre_tokenizers=tuple(_joined(stages))
    )


def _with_recent_unicode(stage: Stage) -> Stage:
    match stage:
        case Unicode() | Punctuation(Behavior.ISOLATED | Behavior.REMOVED):
            return replace(stage, recent=True)
    return stage


def _check_g_form(model: BPE, added: tuple[AddedToken, ...]) -> None:
    """tokenizers 1.0 takes a token that is not in Ġ form for its bytes, and may then choose it."""
    contents = {token.content for token in added}
    for token in model.ids:
        if _G_FORM.issuperset(token) or token in contents:
            continue
        twin = "".join(char if char in _G_FORM else to_g_form(char.encode()) for char in token)
        if model.ignore_merges or twin in model.ids:
            raise unsupported(
                _(
                    "The token “{token}”, not in Ġ form in a byte-level model, is not supported."
                ).format(token=token)
            )


def _metaspace(spec: Fields) -> list[Metaspace | JoinedWords]:
    mark, scheme = spec.char("replacement"), prepend_scheme(spec, "prepend")
    match spec.get("whitespace_match", str):
        case "only_space":
            return [Metaspace(mark, scheme, split=False)]
        case "any_unicode":
            return [JoinedWords(mark, scheme)]
        case other:
            raise unsupported(
                _("The whitespace_match “{name}” is not supported.").format(name=other)
            )


_PIECE_NORMALIZERS: Readers[Metaspace | JoinedWords] = {
    "Metaspace": _metaspace,
    "PrefixSpace": lambda _spec: [_PREFIX_SPACE],
}


def _joined(stages: list[Stage]) -> list[Stage]:
    """The usual runs of stages as version 1.0 has them, so that a model is shown alike in both."""
    match stages:
        case [Metaspace(mark, scheme), cut, *rest] if cut == _cut_before(mark):
            stages = [Metaspace(mark, scheme), *rest]
        case [JoinedWords(mark, "always"), cut, *rest] if cut == _cut_before(mark):
            stages = [WhitespaceSplit(), Metaspace(mark), *rest]
    if stages[-2:] == [Split(Pattern(GPT2)), ByteLevel(use_regex=False)]:
        stages = [*stages[:-2], ByteLevel()]
    match stages:
        case [first, ByteLevel(use_regex=use_regex)] if first == _PREFIX_SPACE:
            return [ByteLevel(add_prefix_space=True, use_regex=use_regex)]
    return stages


def _cut_before(mark: str) -> Split:
    return Split(Pattern.literal(mark), Behavior.MERGED_WITH_NEXT)


def _check_overlaps(tokens: tuple[AddedToken, ...]) -> None:
    """tokenizers 1.0 resumes its search for added tokens at other places than 0.23, which we
    follow. That shows only if one token can start inside another, or in the space that it takes.
    """
    for token in tokens:
        if not (token.single_word or token.rstrip):
            continue
        text = token.content
        ends = [(text[at - 1], text[at:]) for at in range(1, len(text)) if token.single_word]
        for other in tokens:
            clash = (token.rstrip and other.content[0].isspace()) or any(
                (end.startswith(other.content) or other.content.startswith(end))
                and not (other.single_word and before.isalnum())
                for before, end in ends
            )
            if clash and other.normalized == token.normalized:
                message = _(
                    "The added token “{token}” has single_word or rstrip set and can overlap "
                    "“{other}”. Version 2.0 of such a file is not supported; open version 1.0."
                )
                raise UnsupportedError(message.format(token=text, other=other.content))
