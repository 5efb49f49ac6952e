"""How llama.cpp splits text for each name that a GGUF file gives as `tokenizer.ggml.pre`.

These are the splits that it really makes, which are not always those of the model's own pattern.
"""

from dataclasses import dataclass

from explorer.engine.stages.patterns import DEEPSEEK_V3, GPT2, LLAMA3, O200K, QWEN2, TEKKEN


@dataclass(frozen=True)
class Splits:
    patterns: tuple[str, ...]  # applied in turn, each isolating its matches
    ignore_merges: bool = False
    adds_bos: bool = False  # unless the file says otherwise
    default_bos: bool = True  # a file that names no BOS has llama.cpp's
    byte_level: bool = True  # or else tokens are characters, with <0xE4> for the missing ones
    marks_spaces: bool = False  # a space is written ▁
    gemma4: bool = False  # BOS is always added, and a run of line breaks is taken whole if it can
    local: bool = True  # an edit changes only the matches near it


def _with_letters(pattern: str, upper: str, lower: str) -> str:
    """llama.cpp cannot tell \\p{Lu} from \\p{Ll}, so it has other classes in their place."""
    pattern = pattern.replace(r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", upper)
    return _ascii_contractions(pattern.replace(r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]", lower))


def _ascii_contractions(pattern: str) -> str:
    """It also compares the case of 's and 're in ASCII only, so ſ is no s."""
    return pattern.replace("(?i:'s|'t|'re|'ve|'m|'ll|'d)", _CONTRACTIONS)


_CONTRACTIONS = "(?:'[sS]|'[tT]|'[rR][eE]|'[vV][eE]|'[mM]|'[lL][lL]|'[dD])"
_GPT2 = GPT2.removesuffix(r"|\s+")
_LLAMA3 = _ascii_contractions(LLAMA3)
_QWEN2 = _ascii_contractions(QWEN2)
_QWEN35 = _QWEN2.replace(r"?\p{L}+", r"?[\p{L}\p{M}]+").replace(r"[^\s", r"[^\s\p{M}")
_SEED_CODER = _QWEN2.replace(r"+[\r\n]*", "+")
_EXAONE_MOE = _QWEN2.replace(r"?\p{L}+", r"?\p{L}(?:[\p{L}\p{M}]| \p{L})*").replace(
    r"+[\r\n]*", r"+[\r\n/]?"
)
_JAIS2 = _LLAMA3.removesuffix(r"\s+(?!\S)|\s+") + "|".join(
    [*(rf"\s{{{2**power}}}(?!\S)" for power in range(9, 1, -1)), r"\s{1,2}(?!\S)|\s"]
)

_EITHER_CASE = r"[\p{L}&&[^a-z]]", r"[\p{L}&&[^A-Z]]"
_GRANITE = _with_letters(O200K, r"[\p{L}\p{M}&&[^a-z]]", r"[\p{L}\p{M}&&[^A-Z]]")
_CASELESS_O200K = _with_letters(O200K, r"[\p{L}\p{M}]", r"[\p{L}\p{M}]")

_HAN = (
    r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\x{20000}-\x{2a6df}\x{2a700}-\x{2ebef}"
    r"\x{2f800}-\x{2fa1f}"
)
_KIMI = f"[{_HAN}]+|" + _LLAMA3.removeprefix(f"{_CONTRACTIONS}|").replace(
    r"?\p{L}+", rf"?[\p{{L}}&&[^{_HAN}]]+{_CONTRACTIONS}?"
)
_CJK = r"[\u0800-\u9fa5\uac00-\ud7ff&&\S]+"  # its ranges never match white space
_HAN_AND_KANA = r"[\u4e00-\u9fa5\u3040-\u30ff]+"
_YOUTU_SCRIPTS = (
    r"[\uac00-\ud7a3\u3131-\u318e]+|[\u3105-\u312f]+|[\u2014\u2018\u2019\u201c\u201d\u2026"
    rf"\u3001-\u303f\ufe30-\ufe4f\uff01\uff0c\uff1a\uff1b]+|{_HAN_AND_KANA}"
)
# The last wide range starts at U+8C48 in llama.cpp, where the model's own starts at U+F900.
_AFMOE_SCRIPTS = (
    r"[\u0e40-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2f00-\u2fdf\u3040-\u30ff"
    r"\u3400-\u4dbf\u4e00-\u9fff\u8c48-\ufaff\uff65-\uff9f]+"
)
_CASED = (
    r"[\p{Lu}\p{Ll}\p{Lt}\u0295&&[^\u0560-\u0588\u10c7-\u10ff\u1c80-\u1c8a\u2d00-\u2d2d"
    r"\ua790-\uab6d\x{10570}-\x{105bc}\x{10d50}-\x{10d85}\x{16e40}-\x{1df96}]]"
)
_WIDE_SIGNS = r"\s?[!-/:-~\uff01-\uff0f\uff1a-\uff5e\u2018-\u201f\u3001\u3002]+"
_BLOOM = r" ?[^\s!(),.?|\u060c\u06d4\u0964\u2026\u3001\u3002\uff0c]+"
_SPARK = DEEPSEEK_V3.replace(r"[\r\n]*|\s*[\r\n]+", r"|[\r\n]")
_CHAMELEON = ("<sentinel:[0-9]+>", "IMGIMG[A-I]{1,4}Z", r"[\t\n]| {4}| {2}", r"\p{N}")
_LINES = r"[^\n]+|\n+"
# A cut after each group of three digits, counted from the right, and none before the first.
_THOUSANDS = r"(?<=\p{N})(?=(?:\p{N}{3})*+(?!\p{N}))"

_GROUPS = {
    "gpt-2 phi-2 mpt olmo roberta-bpe jais exaone4 mellum gigachat granite-docling trillion "
    "a.x-4.0 modern-bert jina-es jina-de jina-v1-en jina-v2-es jina-v2-de jina-v2-code": Splits(
        (_GPT2,)
    ),
    "smollm starcoder refact command-r codeshell exaone minerva-7b mellum2": Splits(
        (r"\p{N}", _GPT2)
    ),
    "falcon": Splits((r"[\p{P}$+<=>^~|`]+", _GPT2, "[0-9]{3}")),
    "default": Splits((r"[\p{P}$+<=>^~|]+", _GPT2, r"\p{N}+", "[0-9]{3}")),
    "chameleon": Splits((*_CHAMELEON, r"[\p{P}$+<=>^~|`]", _GPT2), adds_bos=True, local=False),
    "llama-bpe llama3 llama-v3 falcon3 falcon-h1 pixtral lfm2 midm-2.0 jina-v5-nano": Splits(
        (_LLAMA3,), ignore_merges=True, adds_bos=True
    ),
    "dbrx smaug-bpe": Splits((_LLAMA3,)),
    "chatglm-bpe": Splits((_LLAMA3,), default_bos=False),
    "glm4 glm5": Splits((_LLAMA3,), ignore_merges=True, default_bos=False),
    "jais-2": Splits((_JAIS2,), local=False),
    "minicpm5": Splits((r"\p{N}{1,3}", _LLAMA3), ignore_merges=True),
    "kimi-k2": Splits((_KIMI,)),
    "qwen2 deepseek-r1-qwen stablelm2 megrez hunyuan grok-2 solar-open kormo f2llmv2 "
    "bailingmoe bailingmoe2 llada-moe": Splits((_QWEN2,)),
    "qwen35": Splits((_QWEN35,)),
    "seed-coder": Splits((_SEED_CODER,)),
    "ufakzeka": Splits((_QWEN2.removeprefix(f"{_CONTRACTIONS}|"),)),
    "laguna": Splits((_LINES, _QWEN2)),
    "exaone-moe": Splits((_EXAONE_MOE,)),
    "tekken": Splits((_with_letters(TEKKEN, *_EITHER_CASE),), ignore_merges=True, adds_bos=True),
    "gpt-4o llama4 minimax-m2 kanana2 talkie": Splits((_with_letters(O200K, *_EITHER_CASE),)),
    "granite-embed-multi-97m": Splits((_GRANITE,), ignore_merges=True),
    "youtu": Splits((_YOUTU_SCRIPTS, _CASELESS_O200K.replace("{1,3}", "")), ignore_merges=True),
    "tiny_aya cohere2moe": Splits((_THOUSANDS, _CASELESS_O200K), local=False),
    "deepseek-v3 hunyuan-dense hy_v4 joyai-llm": Splits(
        (r"\p{N}{1,3}", _HAN_AND_KANA, DEEPSEEK_V3)
    ),
    "spark2_5": Splits((r"\p{N}{1,3}", _HAN_AND_KANA, _SPARK, r"\p{N}")),
    "afmoe": Splits((_THOUSANDS, _AFMOE_SCRIPTS, DEEPSEEK_V3), local=False),
    "deepseek-coder": Splits((r"[\r\n]", r"\s?\p{L}+", r"\s?\p{P}+", _CJK, r"\p{N}")),
    "deepseek-llm": Splits((r"[\r\n]", rf"\s?{_CASED}+", _WIDE_SIGNS, r"\s+$", _CJK, r"\p{N}+")),
    "bloom poro-chat gpt3-finnish": Splits((_BLOOM,)),
    "viking": Splits((_BLOOM, r"\p{N}")),
    "superbpe": Splits((r"\p{N}+", "(?=(?:[0-9]{3})++(?![0-9]))"), local=False),
    "gemma4 granite-embed-multi-311m": Splits(
        (_LINES,), byte_level=False, marks_spaces=True, gemma4=True
    ),
    "sarvam-moe": Splits((_LINES,), byte_level=False, marks_spaces=True),
    "whitespace": Splits((r"\S+",), byte_level=False),
}
SPLITS = {name: splits for names, splits in _GROUPS.items() for name in names.split()}
