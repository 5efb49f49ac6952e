"""The stages around a trained model: how text is split, and how it is put together again."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pkgutil import resolve_name

from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders, normalizers, patterns, pre_tokenizers
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError, UnsupportedError
from explorer.training.settings import MARKS, SPLITS, UNKNOWN, Settings
from explorer.translation import _, join_list

_LIKE_A_NAME = re.compile(r"[^\W_][\w-]*")


def untrained(settings: Settings) -> Tokenizer:
    """The tokenizer that the run will give its model to."""
    base = settings.base
    tokenizer = _from_scratch(settings) if base is None else _to_extend(base, settings)
    _check_decodes(tokenizer, settings)
    variables = {f"{role}_token": token for role, token in settings.roles.items()}
    chat = tokenizer.chat
    if settings.chat_template:
        chat = replace(chat, templates={"default": settings.chat_template})
    if chat.templates or chat.variables:
        chat = replace(chat, variables={**chat.variables, **variables})
    added = {token.content: token.id for token in tokenizer.added_tokens}
    role_ids = {role: added[token] for role, token in settings.roles.items()}
    return replace(tokenizer, chat=chat, role_ids={**tokenizer.role_ids, **role_ids})


def _from_scratch(settings: Settings) -> Tokenizer:
    trainer = settings.trainer
    unknown = () if trainer.byte_level else (UNKNOWN,)
    special = (*unknown, *settings.special, *settings.roles.values())
    ids = {token: id for id, token in enumerate(dict.fromkeys((*special, *settings.tokens)))}
    blank = Tokenizer(
        model=BPE.from_merges(ids, []),
        added_tokens=tuple(AddedToken(token, id, token in special) for token, id in ids.items()),
        prefix_ids=(ids[settings.bos],) if settings.bos else (),
    )
    add_stages = resolve_name(f"explorer.training.{trainer.pipeline}")
    tokenizer: Tokenizer = add_stages(blank, settings)
    if settings.normalize:
        form = normalizers.Unicode("NFKC" if settings.normalize == "nfkc" else "NFC")
        tokenizer = replace(tokenizer, normalizers=(form, *tokenizer.normalizers))
    return tokenizer


def _check_decodes(tokenizer: Tokenizer, settings: Settings) -> None:
    """Decoders treat an added token as any other: byte-level ones read the ö of Größe as a byte."""
    checked = list(settings.tokens)
    if settings.trainer.byte_level:
        checked += [*settings.special, *settings.roles.values()]
    for token in checked:
        if settings.base and any(token == old.content for old in settings.base.added_tokens):
            continue
        decoded = [token]
        for decoder in tokenizer.decoders:
            decoded = decoder.apply(decoded)
        if (text := "".join(decoded)).strip() != token.strip():
            message = _(
                "The added token “{token}” would be decoded as “{text}”. Leave it out, and put "
                "the word into the corpus to have it learned."
            )
            raise ExplorerError(message.format(token=token, text=text))


def byte_level(blank: Tokenizer, settings: Settings) -> Tokenizer:
    stages = _byte_level_stages(_split(settings), _digits(settings))
    return replace(blank, pre_tokenizers=stages, decoders=(decoders.ByteLevel(),))


def character_bpe(blank: Tokenizer, settings: Settings) -> Tokenizer:
    decoder = decoders.BPEDecoder(settings.end_of_word) if settings.end_of_word else decoders.Fuse()
    stages = (*_between_spaces(_split(settings)), *_digits(settings))
    return replace(blank, pre_tokenizers=stages, decoders=(decoder,))


def whole_words(blank: Tokenizer, settings: Settings) -> Tokenizer:
    split, usual = (
        _split(settings),
        (pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Punctuation()),
    )
    stages = (*(_between_spaces(split) if split else usual), *_digits(settings))
    return replace(blank, normalizers=(normalizers.Lowercase(),), pre_tokenizers=stages)


def single_characters(blank: Tokenizer, settings: Settings) -> Tokenizer:
    return replace(blank, decoders=(decoders.Fuse(),))


def unigram(blank: Tokenizer, settings: Settings) -> Tokenizer:
    # Unigram matches every piece against the text, and would read a typed "<0x41>" as a byte.
    return sentencepiece(blank, settings, Split(Pattern("<0x")))


def sentencepiece(blank: Tokenizer, settings: Settings, *more_splits: Stage) -> Tokenizer:
    return replace(
        blank,
        normalizers=(normalizers.Prepend(" "),),
        pre_tokenizers=(
            *_isolating(_split(settings) or patterns.BY_KIND, patterns.WORDS_WITH_THEIR_SPACE),
            *_digits(settings),
            *more_splits,
            pre_tokenizers.Metaspace(SPACE_MARK, "never", split=False),
        ),
        decoders=(
            decoders.Replace(Pattern.literal(SPACE_MARK), " "),
            decoders.ByteFallback(),
            decoders.Fuse(),
            decoders.Strip(" ", 1, 0),
        ),
    )


def _split(settings: Settings) -> str:
    return _other_split(settings) or settings.trainer.usual_split or ""


def _other_split(settings: Settings) -> str | None:
    """MARKS starts from the usual split, which is changed once the corpus's scripts are known."""
    return None if settings.split == MARKS else settings.split


def _isolating(split: str, whitespace: str = patterns.WORDS_AND_SPACES) -> tuple[Stage, ...]:
    if split == "none":
        return ()
    if split not in SPLITS | patterns.NAMED and _LIKE_A_NAME.fullmatch(split):
        message = _("There is no split “{split}”. Choose one of {names}, or a regular expression.")
        raise ExplorerError(message.format(split=split, names=join_list(SPLITS | patterns.NAMED)))
    source = whitespace if split == "whitespace" else patterns.NAMED.get(split, split)
    return (Split(Pattern(source).check()),)


def _digits(settings: Settings) -> tuple[Stage, ...]:
    """It follows the split, which so cuts all else as it would alone."""
    if not settings.digits:
        return ()
    return (Split(Pattern(r"\p{N}" if settings.digits == 1 else r"\p{N}{1,3}")),)


def _between_spaces(split: str) -> tuple[Stage, ...]:
    return (pre_tokenizers.WhitespaceSplit(),) if split == "whitespace" else _isolating(split)


def _byte_level_stages(split: str, digits: tuple[Stage, ...] = ()) -> tuple[Stage, ...]:
    if split == "gpt2" and not digits:
        return (ByteLevel(add_prefix_space=False, use_regex=True),)
    return (*_isolating(split), *digits, ByteLevel(add_prefix_space=False, use_regex=False))


def can_extend(tokenizer: Tokenizer) -> bool:
    """Whether it is byte-level BPE or SentencePiece BPE."""
    known = tokenizer.vocabulary
    return tokenizer.model.extensible and (known.byte_level or len(known.space_mark) == 1)


def _to_extend(base: Tokenizer, settings: Settings) -> Tokenizer:
    if not can_extend(base):
        message = _(
            "{name} is {kind}, and only plain byte-level BPE and SentencePiece BPE can be "
            "extended. Choose a vocabulary such as Llama's or Mistral's, or train a new one."
        )
        raise UnsupportedError(message.format(name=base.name, kind=base.description))
    known = base.vocabulary
    added = (*base.added_tokens, *_more_added(base, settings))
    extended = replace(base, added_tokens=added, deployment=base.deployment.for_adapted())
    if not (split := _other_split(settings)):
        return extended
    if not known.byte_level:
        message = _("{name} is SentencePiece BPE, whose split cannot be changed. Keep its own.")
        raise UnsupportedError(message.format(name=base.name))
    kept = tuple(stage for stage in base.normalizers if not isinstance(stage, normalizers.ByteMap))
    return replace(extended, normalizers=kept, pre_tokenizers=_byte_level_stages(split))


def _more_added(base: Tokenizer, settings: Settings) -> Iterator[AddedToken]:
    """A padding or added token that is an ordinary token of the base keeps its id."""
    known, old = base.vocabulary, {token.content for token in base.added_tokens}
    special = [token for token in settings.special if known.id_of(token) is None]
    free = count(len(known))
    for token in dict.fromkeys((*special, *settings.roles.values(), *settings.tokens)):
        if token not in old:
            id = known.id_of(token)
            yield AddedToken(token, next(free) if id is None else id, token not in settings.tokens)
