"""The stages around a trained model: how text is split, and how it is put together again."""

from dataclasses import replace
from pkgutil import resolve_name

from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders, normalizers, patterns, pre_tokenizers
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.training.settings import MARKS, UNKNOWN, Settings
from explorer.translation import _


def untrained(settings: Settings) -> Tokenizer:
    """The tokenizer that the run will give its model to."""
    if settings.base is not None:
        return _to_extend(settings.base, settings)
    trainer = settings.trainer
    special = (*[UNKNOWN] * (not trainer.byte_level), *settings.special, *settings.roles.values())
    ids = {token: id for id, token in enumerate(dict.fromkeys(special))}
    blank = Tokenizer(
        model=BPE.from_merges(ids, []),
        added_tokens=tuple(AddedToken(token, id) for token, id in ids.items()),
        prefix_ids=(ids[settings.bos],) if settings.bos else (),
        role_ids={role: ids[token] for role, token in settings.roles.items()},
    )
    add_stages = resolve_name(f"explorer.training.{trainer.pipeline}")
    tokenizer: Tokenizer = add_stages(blank, settings)
    return tokenizer


def byte_level(blank: Tokenizer, settings: Settings) -> Tokenizer:
    stages = _byte_level_stages(_split(settings))
    return replace(blank, pre_tokenizers=stages, decoders=(decoders.ByteLevel(),))


def character_bpe(blank: Tokenizer, settings: Settings) -> Tokenizer:
    decoder = decoders.BPEDecoder(settings.end_of_word) if settings.end_of_word else decoders.Fuse()
    return replace(blank, pre_tokenizers=_between_spaces(_split(settings)), decoders=(decoder,))


def whole_words(blank: Tokenizer, settings: Settings) -> Tokenizer:
    split, usual = (
        _split(settings),
        (pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Punctuation()),
    )
    stages = _between_spaces(split) if split else usual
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
    source = whitespace if split == "whitespace" else patterns.NAMED.get(split, split)
    return (Split(Pattern(source).check()),)


def _between_spaces(split: str) -> tuple[Stage, ...]:
    return (pre_tokenizers.WhitespaceSplit(),) if split == "whitespace" else _isolating(split)


def _byte_level_stages(split: str) -> tuple[Stage, ...]:
    if split == "gpt2":
        return (ByteLevel(add_prefix_space=False, use_regex=True),)
    return (*_isolating(split), ByteLevel(add_prefix_space=False, use_regex=False))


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
    new = [token for token in dict.fromkeys(settings.special) if known.id_of(token) is None]
    added = tuple(AddedToken(token, id) for id, token in enumerate(new, len(known)))
    extended = replace(base, added_tokens=(*base.added_tokens, *added))
    if not (split := _other_split(settings)):
        return extended
    if not known.byte_level:
        message = _("{name} is SentencePiece BPE, whose split cannot be changed. Keep its own.")
        raise UnsupportedError(message.format(name=base.name))
    kept = tuple(stage for stage in base.normalizers if not isinstance(stage, normalizers.ByteMap))
    return replace(extended, normalizers=kept, pre_tokenizers=_byte_level_stages(split))
