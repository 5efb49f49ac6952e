"""What the tokenizer classes of transformers 5.27 build around a file's vocabulary.

A class keeps the tokens, merges and scores of the file and replaces all else with its own.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.models.unigram import Unigram
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.stages import decoders, normalizers
from explorer.engine.stages.patterns import QWEN2, Pattern
from explorer.engine.stages.pre_tokenizers import (
    Behavior,
    ByteLevel,
    Digits,
    Metaspace,
    Punctuation,
    Split,
    WhitespaceSplit,
)
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.formats.files import Fields

Steps = tuple[tuple[Stage, ...], tuple[Stage, ...]]  # normalizers and pre-tokenizers
Decoders = tuple[decoders.Decoder, ...]

_NFC = (normalizers.Unicode("NFC"),)
_QWEN3_5 = QWEN2.replace(r"?\p{L}+", r"?[\p{L}\p{M}]+").replace(r"[^\s\p{L}", r"[^\s\p{L}\p{M}")
_CLIP = (
    r"<\|startoftext\|>|<\|endoftext\|>|'s|'t|'re|'ve|'m|'ll|'d|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+"
)
CLIP_STEPS: Steps = (
    (*_NFC, normalizers.Replace(Pattern(r"\s+"), " "), normalizers.Lowercase()),
    (Split(Pattern(_CLIP), Behavior.REMOVED, invert=True), ByteLevel(False)),
)


@dataclass(frozen=True)
class TokenizerClass:
    name: str
    model: type[Model]
    steps: Callable[[Fields], Steps]
    """From tokenizer_config.json. A Unigram class also keeps the file's character map."""
    tokens: Mapping[str, str]
    """The special token of each role that the config does not mention."""
    wrapping: tuple[str, str] | None = None
    """The roles before and after every text ("" for none), if the class fixes them."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options of its BPE that are not off."""
    decoders: Callable[[Fields], Decoders] = lambda config: (decoders.ByteLevel(),)
    padding_side: str = "right"


def _bytes(config: Fields, *, use_regex: bool = True) -> ByteLevel:
    return ByteLevel(config.get("add_prefix_space", bool, False), use_regex)


def _gpt2(config: Fields) -> Steps:
    return (), (_bytes(config),)


def _qwen(pattern: str) -> Callable[[Fields], Steps]:
    return lambda config: (_NFC, (Split(Pattern(pattern)), _bytes(config, use_regex=False)))


def _metaspace(config: Fields, scheme: Literal["always", "first"], *, split: bool) -> Metaspace:
    wanted = config.get("add_prefix_space", bool, True)
    return Metaspace(SPACE_MARK, scheme if wanted else "never", split)


def _llama(config: Fields) -> Steps:
    legacy = config.get("legacy", bool, False)
    return (), (_metaspace(config, "always" if legacy else "first", split=False),)


def _bert(config: Fields) -> Steps:
    lowercase = config.get("do_lower_case", bool, True)
    han = config.get("tokenize_chinese_chars", bool, True)
    bert = normalizers.Bert(True, han, config.get("strip_accents", bool, lowercase), lowercase)
    return (bert,), (WhitespaceSplit(), Punctuation())


def _llama_decoders(config: Fields) -> Decoders:
    return (*_PIECES, _DUMMY_SPACE) if config.get("add_prefix_space", bool, True) else _PIECES


def _xlm_decoders(config: Fields) -> Decoders:
    prefixed = config.get("add_prefix_space", bool, True)
    return (decoders.Metaspace(prepend_scheme="always" if prefixed else "never"),)


def _bert_decoders(config: Fields) -> Decoders:
    return (decoders.WordPiece(),)


_PIECES = (
    decoders.Replace(Pattern.literal(SPACE_MARK), " "),
    decoders.ByteFallback(),
    decoders.Fuse(),
)
_DUMMY_SPACE = decoders.Strip(start=1)
_WORD_ENDS = (
    decoders.ByteLevel(),
    decoders.Replace(Pattern.literal("</w>"), " "),
    decoders.Strip(stop=1),
)
_END = "<|endoftext|>"
_GPT2 = {"bos": _END, "eos": _END, "unk": _END}
_QWEN = {"eos": _END, "unk": _END, "pad": _END}
_LLAMA = {"bos": "<s>", "eos": "</s>", "unk": "<unk>"}
_ROBERTA = _LLAMA | {"sep": "</s>", "pad": "<pad>", "cls": "<s>", "mask": "<mask>"}
_BERT = {role: f"[{role.upper()}]" for role in ("unk", "sep", "pad", "cls", "mask")}
_COHERE = {role: f"<{role.upper()}>" for role in ("unk", "sep", "pad", "cls")}
_COHERE |= {"bos": "<BOS_TOKEN>", "eos": "<|END_OF_TURN_TOKEN|>", "mask": "<MASK_TOKEN>"}
_FALLBACK: dict[str, Any] = {"byte_fallback": True, "fuse_unk": True}

_ALL = (
    TokenizerClass("GPT2", BPE, _gpt2, _GPT2),
    TokenizerClass("CodeGen", BPE, _gpt2, _GPT2),
    TokenizerClass("Whisper", BPE, _gpt2, _GPT2, ("", "eos")),
    TokenizerClass("Roberta", BPE, _gpt2, _ROBERTA, ("cls", "sep")),
    TokenizerClass("Qwen2", BPE, _qwen(QWEN2), _QWEN),
    TokenizerClass("Qwen3_5", BPE, _qwen(_QWEN3_5), _QWEN),
    TokenizerClass(
        "GPTNeoX", BPE, lambda c: (_NFC, (_bytes(c),)), _GPT2 | {"pad": "<|padding|>"}, ("", "")
    ),
    TokenizerClass(
        "Cohere", BPE, lambda c: (_NFC, (Digits(True), _bytes(c))), _COHERE, padding_side="left"
    ),
    TokenizerClass(
        "CLIP",
        BPE,
        lambda config: CLIP_STEPS,
        _QWEN | {"bos": "<|startoftext|>"},
        ("bos", "eos"),
        {"end_of_word_suffix": "</w>"},
        decoders=lambda config: _WORD_ENDS,
    ),
    TokenizerClass(
        "Llama",
        BPE,
        _llama,
        _LLAMA,
        options=_FALLBACK,
        decoders=_llama_decoders,
        padding_side="left",
    ),
    TokenizerClass(
        "CodeLlama",
        BPE,
        lambda config: ((), (_metaspace(config, "first", split=False),)),
        _LLAMA,
        options=_FALLBACK | {"unk_token": "<unk>"},
        decoders=lambda config: (*_PIECES, _DUMMY_SPACE),
        padding_side="left",
    ),
    TokenizerClass(
        "Gemma",
        BPE,
        lambda config: ((normalizers.Replace(Pattern.literal(" "), SPACE_MARK),), ()),
        {role: f"<{role}>" for role in ("bos", "eos", "unk", "pad", "mask")},
        options=_FALLBACK | {"unk_token": "<unk>"},
        decoders=lambda config: _PIECES,
        padding_side="left",
    ),
    TokenizerClass(
        "T5",
        Unigram,
        lambda config: ((), (WhitespaceSplit(), Metaspace())),
        {"eos": "</s>", "unk": "<unk>", "pad": "<pad>"},
        ("", "eos"),
        decoders=lambda config: (decoders.Metaspace(),),
    ),
    TokenizerClass(
        "XLMRoberta",
        Unigram,
        lambda config: ((), (WhitespaceSplit(), _metaspace(config, "always", split=True))),
        _ROBERTA,
        ("bos", "eos"),
        decoders=_xlm_decoders,
    ),
    TokenizerClass("Bert", WordPiece, _bert, _BERT, ("cls", "sep"), decoders=_bert_decoders),
    TokenizerClass(
        "MPNet",
        WordPiece,
        _bert,
        _ROBERTA | {"unk": "[UNK]"},
        ("cls", "sep"),
        decoders=_bert_decoders,
    ),
)
CLASSES = {kind.name: kind for kind in _ALL}
