"""The pipeline around a byte-level BPE model whose file stores no more than a split pattern."""

from pathlib import Path

from explorer.engine.stages.dialects import TIKTOKEN
from explorer.engine.stages.patterns import GPT2, NAMED, Pattern
from explorer.engine.stages.pre_tokenizers import Behavior, ByteLevel, Split
from explorer.engine.stages.stage import Stage
from explorer.errors import ExplorerError
from explorer.formats.companions import Companions
from explorer.translation import N_, _, join_list

NO_SPECIAL_TOKENS = N_("Rank files store no special tokens, so this vocabulary has none.")
_ALIASES = {
    **dict.fromkeys(("r50k", "p50k", "whisper", "whisper_v3"), "gpt2"),
    "llama4": "o200k",
    "qwen": "qwen2",
}
_UPPER = r"(?:(?!\p{Han})[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}])"
_LOWER = r"(?:(?!\p{Han})[\p{Ll}\p{Lm}\p{Lo}\p{M}])"
_WORD = r"[^\r\n\p{{L}}\p{{N}}]?{}(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_KIMI = "|".join(
    (
        r"\p{Han}+",
        _WORD.format(f"{_UPPER}*{_LOWER}+"),
        _WORD.format(f"{_UPPER}+{_LOWER}*"),
        r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
    )
)


def pattern_of_model(path: Path) -> str | None:
    """The pattern of a rank file whose config names tokenizer code that we know: Kimi's."""
    code = str(Companions(path.parent).config.values.get("auto_map"))
    return _KIMI if "tokenization_kimi." in code or "tokenization_moonshot." in code else None


def split_by(source: str) -> tuple[Stage, ...]:
    """Take the pattern's matches, as tiktoken does: text between them is dropped."""
    if source == GPT2:
        return (ByteLevel(),)
    if source in NAMED.values():  # these leave no gaps, and read alike in every dialect
        return Split(Pattern(source)), ByteLevel(use_regex=False)
    pattern = Pattern(source, TIKTOKEN).check()
    return Split(pattern, Behavior.REMOVED, invert=True), ByteLevel(use_regex=False)


def chosen_pattern(choice: str) -> str:
    """The source of a pattern that the user named or wrote out."""
    name = (
        choice.lower()
        .removesuffix("_base")
        .removesuffix("_harmony")
        .removesuffix("_edit")
        .replace("-", "")
    )
    if source := NAMED.get(_ALIASES.get(name, name)):
        return source
    if not choice or name.replace("_", "").isalnum():
        raise ExplorerError(
            _(
                "“{choice}” is not a split pattern. Give one of {names}, or a regular expression."
            ).format(choice=choice, names=join_list(NAMED))
        )
    return Pattern(choice, TIKTOKEN).check().source
