"""How llama.cpp splits text for each name that a GGUF file gives as `tokenizer.ggml.pre`."""

from dataclasses import dataclass

from explorer.engine.stages.patterns import DEEPSEEK_V3, GPT2, LLAMA3, O200K, QWEN2, TEKKEN


@dataclass(frozen=True)
class Splits:
    patterns: tuple[str, ...]  # applied in turn, each isolating its matches
    ignore_merges: bool = False
    adds_bos: bool = False


def _either_case(pattern: str) -> str:
    """llama.cpp has no \\p{Lu}: it takes every letter beyond ASCII as both upper and lower case."""
    upper, lower = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
    return pattern.replace(upper, r"[\p{L}&&[^a-z]]").replace(lower, r"[\p{L}&&[^A-Z]]")


def _ascii_contractions(pattern: str) -> str:
    """It also compares the case of 's and 're in ASCII only, so ſ is no s."""
    spelled = "(?:'[sS]|'[tT]|'[rR][eE]|'[vV][eE]|'[mM]|'[lL][lL]|'[dD])"
    return pattern.replace("(?i:'s|'t|'re|'ve|'m|'ll|'d)", spelled)


_GPT2 = GPT2.removesuffix(r"|\s+")
_LLAMA3 = _ascii_contractions(LLAMA3)
# Its ranges never match white space, and its \p{S} leaves out the tilde.
_CJK = r"[\u0800-\u9fa5\uac00-\ud7ff&&\S]+"
_DEEPSEEK_V3 = DEEPSEEK_V3.replace(r"\p{S}", r"[\p{S}&&[^~]]")
_CASED = (
    r"[\p{Lu}\p{Ll}\p{Lt}\u0295&&[^\u0560-\u0588\u10c7-\u10ff\u1c80-\u1c8a\u2d00-\u2d2d"
    r"\ua790-\uab6d\x{10570}-\x{105bc}\x{10d50}-\x{10d85}\x{16e40}-\x{1df96}]]"
)
_WIDE_SIGNS = r"\s?[!-/:-~\uff01-\uff0f\uff1a-\uff5e\u2018-\u201f\u3001\u3002]+"

_QWEN2 = _ascii_contractions(QWEN2)
_QWEN35 = _QWEN2.replace(r"?\p{L}+", r"?[\p{L}\p{M}]+").replace(r"[^\s", r"[^\s\p{M}")

_GROUPS = {
    "gpt-2 phi-2 mpt olmo roberta-bpe jais exaone4 mellum gigachat granite-docling": Splits(
        (_GPT2,)
    ),
    "smollm starcoder refact command-r codeshell exaone minerva-7b": Splits((r"\p{N}", _GPT2)),
    "llama-bpe llama3 llama-v3 falcon3 falcon-h1 pixtral lfm2": Splits(
        (_LLAMA3,), ignore_merges=True, adds_bos=True
    ),
    "dbrx smaug-bpe chatglm-bpe glm4": Splits((_LLAMA3,)),
    "qwen2 deepseek-r1-qwen stablelm2 megrez hunyuan grok-2 solar-open": Splits((_QWEN2,)),
    "qwen35": Splits((_QWEN35,)),
    "tekken": Splits((_either_case(TEKKEN),), ignore_merges=True, adds_bos=True),
    "gpt-4o llama4 minimax-m2": Splits((_ascii_contractions(_either_case(O200K)),)),
    "falcon": Splits((r"[\p{P}$+<=>^~|`]+", _GPT2, "[0-9]{3}")),
    "default": Splits((r"[\p{P}$+<=>^~|]+", _GPT2, r"\p{N}+", "[0-9]{3}")),
    "deepseek-v3 hunyuan-dense": Splits(
        (r"\p{N}{1,3}", r"[\u4e00-\u9fa5\u3040-\u30ff]+", _DEEPSEEK_V3)
    ),
    "deepseek-coder": Splits((r"[\r\n]", r"\s?\p{L}+", r"\s?\p{P}+", _CJK, r"\p{N}")),
    "deepseek-llm": Splits((r"[\r\n]", rf"\s?{_CASED}+", _WIDE_SIGNS, r"\s+$", _CJK, r"\p{N}+")),
}
SPLITS = {name: splits for names, splits in _GROUPS.items() for name in names.split()}
