"""Everything of a trained tokenizer but its model: how text is split, and put together again."""

from dataclasses import replace

from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders, normalizers, patterns, pre_tokenizers
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.training.settings import UNKNOWN, Settings


def untrained(settings: Settings) -> Tokenizer:
    """The tokenizer that the run will give its model to."""
    if settings.base is not None:
        return _to_extend(settings.base, settings)
    special = settings.special if settings.model == "byte-bpe" else (UNKNOWN, *settings.special)
    ids = {token: id for id, token in enumerate(dict.fromkeys(special))}
    blank = Tokenizer(
        model=BPE.from_merges(ids, []),
        added_tokens=tuple(AddedToken(token, id) for token, id in ids.items()),
    )
    split = settings.split
    match settings.model:
        case "byte-bpe":
            return replace(
                blank,
                pre_tokenizers=_byte_level(split or "gpt2"),
                decoders=(decoders.ByteLevel(),),
            )
        case "char-bpe":
            mark = settings.end_of_word
            return replace(
                blank,
                pre_tokenizers=_between_spaces(split or "whitespace"),
                decoders=(decoders.BPEDecoder(mark) if mark else decoders.Fuse(),),
            )
        case "word":
            return replace(
                blank,
                normalizers=(normalizers.Lowercase(),),
                pre_tokenizers=_between_spaces(split)
                if split
                else (pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Punctuation()),
            )
        case "char":
            return replace(blank, decoders=(decoders.Fuse(),))
    # Unigram matches every piece against the text, and would read a typed "<0x41>" as a byte.
    guard = (Split(Pattern("<0x")),) if settings.model == "unigram" else ()
    return replace(
        blank,
        normalizers=(normalizers.Prepend(" "),),
        pre_tokenizers=(
            *_isolating(split or patterns.BY_KIND, patterns.WORDS_WITH_THEIR_SPACE),
            *guard,
            pre_tokenizers.Metaspace(SPACE_MARK, "never", split=False),
        ),
        decoders=(
            decoders.Replace(Pattern.literal(SPACE_MARK), " "),
            decoders.ByteFallback(),
            decoders.Fuse(),
            decoders.Strip(" ", 1, 0),
        ),
    )


def _isolating(split: str, whitespace: str = patterns.WORDS_AND_SPACES) -> tuple[Stage, ...]:
    if split == "none":
        return ()
    source = whitespace if split == "whitespace" else patterns.NAMED.get(split, split)
    return (Split(Pattern(source).check()),)


def _between_spaces(split: str) -> tuple[Stage, ...]:
    return (pre_tokenizers.WhitespaceSplit(),) if split == "whitespace" else _isolating(split)


def _byte_level(split: str) -> tuple[Stage, ...]:
    if split == "gpt2":
        return (ByteLevel(add_prefix_space=False, use_regex=True),)
    return (*_isolating(split), ByteLevel(add_prefix_space=False, use_regex=False))


def can_extend(tokenizer: Tokenizer) -> bool:
    model = tokenizer.model
    return (
        isinstance(model, BPE)
        and tokenizer.vocabulary.byte_level
        and not (model.end_of_word_suffix or model.continuing_subword_prefix)
    )


def _to_extend(base: Tokenizer, settings: Settings) -> Tokenizer:
    if not can_extend(base):
        raise UnsupportedError(
            f"{base.name} is {base.description}, and only plain byte-level BPE can be extended. "
            "Choose a vocabulary such as GPT-2, or train a new one."
        )
    known = base.vocabulary
    new = [token for token in dict.fromkeys(settings.special) if known.id_of(token) is None]
    added = tuple(AddedToken(token, id) for id, token in enumerate(new, len(known)))
    extended = replace(base, added_tokens=(*base.added_tokens, *added))
    if not settings.split:
        return extended
    kept = tuple(stage for stage in base.normalizers if not isinstance(stage, normalizers.ByteMap))
    return replace(extended, normalizers=kept, pre_tokenizers=_byte_level(settings.split))
